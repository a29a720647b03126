"""The stocks kernel. Its algorithm is in `market.py`."""

from sandbox.kernels.stocks.market import (
    FAN,
    ROWS,
    SAMPLED,
    SHOWN,
    State,
    done,
    expected,
    init,
    metrics,
    result,
    settled,
    step,
)
from sandbox.kernels.stocks.params import Params

__all__ = [
    "FAN",
    "ROWS",
    "SAMPLED",
    "SHOWN",
    "Params",
    "State",
    "done",
    "expected",
    "init",
    "metrics",
    "result",
    "settled",
    "step",
]
