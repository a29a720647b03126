"""A six-legged robot evolves a gait."""

from sandbox.kernels.evolution import State
from sandbox.kernels.walker.algorithm import Params, Walker, retime

__all__ = ["Params", "State", "Walker", "retime"]
