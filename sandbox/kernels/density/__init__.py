"""The density kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.density.evolution import (
    Params,
    done,
    genome,
    goal,
    init,
    judge,
    metrics,
    random_rows,
    result,
    score,
    step,
    toggle,
)
from sandbox.kernels.evolution import State

__all__ = [
    "Params",
    "State",
    "done",
    "genome",
    "goal",
    "init",
    "judge",
    "metrics",
    "random_rows",
    "result",
    "score",
    "step",
    "toggle",
]
