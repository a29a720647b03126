"""The density kernel. Its algorithm is in `evolution.py`, and its automaton in `automaton.py`."""

from sandbox.kernels.density.evolution import KERNEL, State, judge, toggle
from sandbox.kernels.density.params import Params

__all__ = ["KERNEL", "Params", "State", "judge", "toggle"]
