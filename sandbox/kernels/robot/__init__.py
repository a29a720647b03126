"""The robot kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.robot.evolution import (
    HALL,
    Params,
    State,
    build,
    champion,
    crown,
    done,
    init,
    metrics,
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
    "crown",
    "done",
    "init",
    "metrics",
    "result",
    "smallest_of_each",
    "step",
    "trial",
]
