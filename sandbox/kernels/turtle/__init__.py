"""The turtle kernel. Its algorithm is in `walk.py`."""

from sandbox.kernels.turtle.params import SPAN, Params, direction
from sandbox.kernels.turtle.walk import (
    EDGE,
    STRIDES,
    State,
    done,
    init,
    metrics,
    orders,
    outside,
    release,
    result,
    segments,
    step,
    walking,
)

__all__ = [
    "EDGE",
    "SPAN",
    "STRIDES",
    "Params",
    "State",
    "direction",
    "done",
    "init",
    "metrics",
    "orders",
    "outside",
    "release",
    "result",
    "segments",
    "step",
    "walking",
]
