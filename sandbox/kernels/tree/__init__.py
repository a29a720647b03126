"""The tree kernel. Its algorithm is in `id3.py`."""

from sandbox.kernels.tree.id3 import (
    State,
    deepen,
    done,
    found_bag,
    init,
    make_table,
    metrics,
    result,
    step,
)
from sandbox.kernels.tree.params import Params

__all__ = [
    "Params",
    "State",
    "deepen",
    "done",
    "found_bag",
    "init",
    "make_table",
    "metrics",
    "result",
    "step",
]
