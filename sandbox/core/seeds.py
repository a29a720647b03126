"""Each step and edit has a generator of its own, so none is saved and no edit shifts a draw."""

import secrets

import numpy as np
from numpy.random import Generator, SeedSequence, default_rng

from sandbox.core.errors import InputError

INIT, STEP, EDIT = range(3)
HIGHEST_SEED = 2**53  # the last that JSON readers and spreadsheets keep exact


def generator(seed: int, *key: int) -> Generator:
    return default_rng(SeedSequence(seed, spawn_key=key))


def fresh_seed() -> int:
    """Short enough to copy from the back row."""
    return secrets.randbelow(10_000)


def check_seed(seed: object) -> int:
    seed = int(seed) if isinstance(seed, np.integer) else seed
    if type(seed) is not int or not 0 <= seed <= HIGHEST_SEED:
        raise InputError(f"seed must be a whole number from 0 to {HIGHEST_SEED}, not {seed!r:.40}.")
    return seed
