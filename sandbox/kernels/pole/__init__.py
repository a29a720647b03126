"""The pole balancer's kernel. Its algorithm is in `evolution.py`."""

from sandbox.kernels.pole.evolution import (
    Params,
    State,
    done,
    fitness,
    init,
    metrics,
    result,
    solved,
    step,
)

__all__ = ["Params", "State", "done", "fitness", "init", "metrics", "result", "solved", "step"]
