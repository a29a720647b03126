"""The walker's kernel. Its algorithm is in `evolution.py`, and its legs in `walking.py`."""

from sandbox.kernels.evolution import State
from sandbox.kernels.walker.evolution import KERNEL, Params, done, init, metrics, put, result, step

__all__ = ["KERNEL", "Params", "State", "done", "init", "metrics", "put", "result", "step"]
