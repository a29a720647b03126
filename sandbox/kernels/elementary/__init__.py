"""The elementary kernel. Its algorithm is in `automaton.py`."""

from sandbox.kernels.elementary.automaton import (
    KEPT,
    Params,
    State,
    cases,
    done,
    edges_param,
    flip,
    grow,
    init,
    metrics,
    period,
    result,
    step,
    update,
    with_border,
)

__all__ = [
    "KEPT",
    "Params",
    "State",
    "cases",
    "done",
    "edges_param",
    "flip",
    "grow",
    "init",
    "metrics",
    "period",
    "result",
    "step",
    "update",
    "with_border",
]
