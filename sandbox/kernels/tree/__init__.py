"""The tree kernel. Its algorithm is in `id3.py`."""

from sandbox.kernels.tree.id3 import (
    done,
    found_bag,
    init,
    learnt_extent,
    make_table,
    metrics,
    result,
    step,
)
from sandbox.kernels.tree.params import Params
from sandbox.kernels.tree.state import Forest, State

__all__ = [
    "Forest",
    "Params",
    "State",
    "done",
    "found_bag",
    "init",
    "learnt_extent",
    "make_table",
    "metrics",
    "result",
    "step",
]
