"""The density kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.density.evolution import (
    Params,
    classifies,
    done,
    genome,
    goal,
    init,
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
    "classifies",
    "done",
    "genome",
    "goal",
    "init",
    "metrics",
    "random_rows",
    "result",
    "score",
    "step",
    "toggle",
]
