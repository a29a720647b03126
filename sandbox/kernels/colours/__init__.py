"""The colours kernel. Its algorithm is in `automaton.py`."""

from sandbox.kernels.colours.automaton import (
    OFFSETS,
    Params,
    State,
    done,
    init,
    metrics,
    paint,
    result,
    shares,
    step,
    update,
)

__all__ = [
    "OFFSETS",
    "Params",
    "State",
    "done",
    "init",
    "metrics",
    "paint",
    "result",
    "shares",
    "step",
    "update",
]
