"""The boundary kernel. Its algorithm is in `regression.py`."""

from sandbox.kernels.boundary.data import BAG
from sandbox.kernels.boundary.regression import (
    Params,
    State,
    Update,
    add,
    done,
    gradient,
    init,
    loss,
    metrics,
    result,
    score,
    sigmoid,
    step,
    wrong,
)

__all__ = [
    "BAG",
    "Params",
    "State",
    "Update",
    "add",
    "done",
    "gradient",
    "init",
    "loss",
    "metrics",
    "result",
    "score",
    "sigmoid",
    "step",
    "wrong",
]
