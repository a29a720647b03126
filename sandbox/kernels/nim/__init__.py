"""The NIM kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.nim.evolution import (
    Params,
    State,
    champion,
    done,
    fitness,
    init,
    metrics,
    result,
    rethink,
    right_moves,
    scored,
    share_right,
)
from sandbox.kernels.nim.worked import pose_example, step

__all__ = [
    "Params",
    "State",
    "champion",
    "done",
    "fitness",
    "init",
    "metrics",
    "pose_example",
    "result",
    "rethink",
    "right_moves",
    "scored",
    "share_right",
    "step",
]
