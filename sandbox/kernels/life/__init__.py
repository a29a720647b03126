"""The life kernel. Its algorithm is in `automaton.py`."""

from sandbox.kernels.life.automaton import (
    State,
    done,
    init,
    metrics,
    result,
    scatter,
    step,
    tally,
    with_rule,
)
from sandbox.kernels.life.edits import LONGEST_STROKE, WIDEST_BRUSH, clear, draw, place
from sandbox.kernels.life.params import Params

__all__ = [
    "LONGEST_STROKE",
    "WIDEST_BRUSH",
    "Params",
    "State",
    "clear",
    "done",
    "draw",
    "init",
    "metrics",
    "place",
    "result",
    "scatter",
    "step",
    "tally",
    "with_rule",
]
