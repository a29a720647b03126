"""The swarm kernel. Its algorithm is in `flight.py`."""

from sandbox.kernels.swarm.flight import (
    FOOTPRINTS,
    TRACKED,
    State,
    Update,
    carry,
    done,
    fly,
    init,
    metrics,
    result,
    settles,
    step,
)
from sandbox.kernels.swarm.params import GOALS, MOST_DIMENSIONS, MOST_IN_TURN, RIM, SIDE, Params

__all__ = [
    "FOOTPRINTS",
    "GOALS",
    "MOST_DIMENSIONS",
    "MOST_IN_TURN",
    "RIM",
    "SIDE",
    "TRACKED",
    "Params",
    "State",
    "Update",
    "carry",
    "done",
    "fly",
    "init",
    "metrics",
    "result",
    "settles",
    "step",
]
