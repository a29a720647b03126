"""The pole balancer's kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.evolution import State
from sandbox.kernels.pole.evolution import (
    FRESH,
    KERNEL,
    SCORED,
    Params,
    done,
    init,
    metrics,
    result,
    step,
)

__all__ = [
    "FRESH",
    "KERNEL",
    "SCORED",
    "Params",
    "State",
    "done",
    "init",
    "metrics",
    "result",
    "step",
]
