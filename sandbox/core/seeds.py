"""Each step and edit has its own generator, so none is saved and no edit affects later ones."""

import secrets

import numpy as np
from numpy.random import PCG64, Generator, SeedSequence

from sandbox.core.errors import InputError

INIT, STEP, EDIT = range(3)
HIGHEST_SEED = 2**53  # the largest that JSON readers and spreadsheets keep exact


def generator(seed: int, *key: int) -> Generator:
    """The generator of `SeedSequence(seed, spawn_key=key)`, which is slower to make."""
    high, low = divmod(int(seed), 2**32)
    return Generator(PCG64(SeedSequence(np.array([low, high, 0, 0, *key], np.uint32))))


def fresh_seed() -> int:
    """A seed that is short enough for a student to copy from the screen."""
    return secrets.randbelow(10_000)


def check_seed(seed: object) -> int:
    seed = int(seed) if isinstance(seed, np.integer) else seed
    if type(seed) is not int or not 0 <= seed <= HIGHEST_SEED:
        raise InputError(f"seed must be a whole number from 0 to {HIGHEST_SEED}, not {seed!r:.40}.")
    return seed


def typed_seed(text: str) -> int:
    return check_seed(int(text) if text.strip().isdecimal() else text)
