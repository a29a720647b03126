"""The salesman kernel. Its algorithm is in `search.py`."""

from sandbox.kernels.salesman.params import Params
from sandbox.kernels.salesman.search import (
    FEWEST,
    Search,
    State,
    add,
    begin,
    done,
    init,
    metrics,
    move,
    random_cities,
    remove,
    result,
    step,
)

__all__ = [
    "FEWEST",
    "Params",
    "Search",
    "State",
    "add",
    "begin",
    "done",
    "init",
    "metrics",
    "move",
    "random_cities",
    "remove",
    "result",
    "step",
]
