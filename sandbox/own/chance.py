"""Makes `random` and `np.random` follow from the run's seed, so that rewinding stays exact."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

import numpy as np
from numpy.random import Generator, RandomState, default_rng

TURN = RLock()  # the global generators serve one thread at a time
SPARE = np.random.MT19937()  # stands in for numpy's own meanwhile
PATIENCE = 1.0  # seconds; a step that has held them for longer may never let go


def _default_rng(seed: Any = None) -> Generator:
    return default_rng(random.getrandbits(64) if seed is None else seed)


@contextmanager
def seeded(seed: int, own: Iterable[object] = ()) -> Iterator[None]:
    """Seed the global generators and a file's `own`. A notebook gets its globals back after."""
    held = TURN.acquire(timeout=PATIENCE)
    python = random.getstate()
    numpy = np.random.get_bit_generator()  # type: ignore[attr-defined]
    maker = np.random.default_rng
    try:
        random.seed(seed)
        np.random.set_bit_generator(SPARE)  # type: ignore[attr-defined]
        np.random.seed(random.getrandbits(32))  # noqa: NPY002
        np.random.default_rng = _default_rng
        for generator in own:
            _reseed(generator, random.getrandbits(32))
        yield
    finally:
        np.random.default_rng = maker
        np.random.set_bit_generator(numpy)  # type: ignore[attr-defined]
        random.setstate(python)
        if held:
            TURN.release()


def is_generator(value: object) -> bool:
    return isinstance(value, Generator | RandomState | random.Random)


def _reseed(generator: Any, seed: int) -> None:
    if isinstance(generator, Generator):
        bits: Any = generator.bit_generator
        bits.state = type(bits)(seed).state
    else:
        generator.seed(seed)
