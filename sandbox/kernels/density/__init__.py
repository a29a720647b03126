"""The density kernel. Its algorithm is in `evolution.py`, and its automaton in `automaton.py`."""

from sandbox.kernels.density.evolution import (
    KERNEL,
    done,
    init,
    judge,
    metrics,
    result,
    step,
    toggle,
)
from sandbox.kernels.density.params import Params
from sandbox.kernels.evolution import State

__all__ = [
    "KERNEL",
    "Params",
    "State",
    "done",
    "init",
    "judge",
    "metrics",
    "result",
    "step",
    "toggle",
]
