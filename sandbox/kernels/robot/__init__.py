"""The robot kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.robot.evolution import (
    HALL,
    Params,
    State,
    build,
    champion,
    done,
    init,
    metrics,
    record_champion,
    result,
    smallest_of_each,
    step,
    trial,
)

__all__ = [
    "HALL",
    "Params",
    "State",
    "build",
    "champion",
    "done",
    "init",
    "metrics",
    "record_champion",
    "result",
    "smallest_of_each",
    "step",
    "trial",
]
