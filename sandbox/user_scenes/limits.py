"""What is allowed to the process of a user's file while it carries out one call."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple

from sandbox.core.arrays import Array

TIME_LIMIT = 5.0  # seconds, for a picture or for work that nobody is waiting to cancel


class Limits(NamedTuple):
    seconds: float | None = None
    per_fitness: bool = False  # the time starts again at each call of `fitness`
    marking: bool = False  # the file runs in its own folder, and what it prints is discarded


class Timer:
    """Ends this process, and writes where it was. It works even in the middle of a call into C."""

    def __init__(self) -> None:
        self.descriptor = 2  # of the file that it writes to
        self._limits = Limits()
        self._started = 0.0

    def start(self, limits: Limits) -> None:
        self._limits = limits
        self._started = monotonic()
        if limits.seconds:
            faulthandler.dump_traceback_later(limits.seconds, exit=True, file=self.descriptor)

    def stop(self) -> None:
        self._limits = Limits()
        faulthandler.cancel_dump_traceback_later()

    def each_evaluation(self, genomes: Array) -> Iterator[Array]:
        """The genomes, with the time started again for each if the limits say so."""
        seconds, per_fitness, _ = self._limits
        return self._restarting(genomes, seconds) if per_fitness and seconds else iter(genomes)

    def _restarting(self, genomes: Array, seconds: float) -> Iterator[Array]:
        """Starting takes a while, so it is not done again for every quick one."""
        for genes in genomes:
            if monotonic() - self._started > seconds / 100:
                self.start(self._limits)
            yield genes


TIMER = Timer()
_limits: ContextVar[Limits | None] = ContextVar("limits", default=None)


@contextmanager
def time_limit(
    seconds: float | None = None, *, per_fitness: bool = False, marking: bool = False
) -> Iterator[None]:
    """For each call to a user's file meanwhile. An outer limit wins. Inline files have none."""
    token = _limits.set(_limits.get() or Limits(seconds or TIME_LIMIT, per_fitness, marking))
    try:
        yield
    finally:
        _limits.reset(token)


def current_limits() -> Limits:
    return _limits.get() or Limits()
