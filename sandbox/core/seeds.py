"""Each step and edit has a generator of its own, so none is saved and no edit shifts a draw."""

import secrets
from functools import cached_property
from typing import Any, cast

from numpy.random import Generator, SeedSequence, default_rng

from sandbox.core.errors import InputError

INIT, STEP, EDIT = range(3)
HIGHEST_SEED = 2**53  # the last that JSON readers and spreadsheets keep exact


class _OnDemand:
    """Derives the generator at its first draw: a Life step would take less time than that."""

    def __init__(self, seed: int, key: tuple[int, ...]) -> None:
        self._seed, self._key = seed, key

    @cached_property
    def _generator(self) -> Generator:
        return default_rng(SeedSequence(self._seed, spawn_key=self._key))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, name)


def generator(seed: int, *key: int) -> Generator:
    return cast(Generator, _OnDemand(seed, key))


def fresh_seed() -> int:
    """Short enough to copy from the back row."""
    return secrets.randbelow(10_000)


def check_seed(seed: object) -> int:
    if type(seed) is not int or not 0 <= seed <= HIGHEST_SEED:
        raise InputError(f"seed must be a whole number from 0 to {HIGHEST_SEED}, not {seed!r:.40}.")
    return seed
