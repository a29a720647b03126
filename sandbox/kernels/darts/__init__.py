"""The darts kernel. Its algorithm is in `monte_carlo.py`."""

from sandbox.kernels.darts.monte_carlo import (
    BATCHES,
    BOARD,
    KEPT,
    Z95,
    Params,
    State,
    done,
    init,
    inside,
    interval,
    metrics,
    result,
    step,
)

__all__ = [
    "BATCHES",
    "BOARD",
    "KEPT",
    "Z95",
    "Params",
    "State",
    "done",
    "init",
    "inside",
    "interval",
    "metrics",
    "result",
    "step",
]
