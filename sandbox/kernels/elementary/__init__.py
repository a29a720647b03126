"""The elementary kernel. Its algorithm is in `automaton.py`."""

from sandbox.kernels.elementary.automaton import (
    KEPT,
    Params,
    State,
    bordered,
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
)

__all__ = [
    "KEPT",
    "Params",
    "State",
    "bordered",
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
]
