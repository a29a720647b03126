"""The kernel contract: an algorithm as a module of pure functions."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from numpy.random import Generator

from sandbox.core.params import Parameters

P = TypeVar("P", bound=Parameters)
P_contra = TypeVar("P_contra", bound=Parameters, contravariant=True)
S = TypeVar("S")

Metrics = Mapping[str, float | None]  # the same names at every step; None is "no value yet"
Result = Mapping[str, Any]  # JSON values


class Kernel(Protocol[P_contra, S]):
    """No function changes its arguments, so a snapshot of a run is a reference to its state."""

    def init(self, params: P_contra, rng: Generator, /) -> S: ...

    def step(self, state: S, params: P_contra, rng: Generator, /) -> S: ...

    def metrics(self, state: S, params: P_contra, /) -> Metrics: ...

    def done(self, state: S, params: P_contra, /) -> bool: ...

    def result(self, state: S, params: P_contra, /) -> Result: ...
