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
TIMEOUT = 1.0  # seconds; a step that has held them for longer may never let go


def _default_rng(seed: Any = None) -> Generator:
    return default_rng(random.getrandbits(64) if seed is None else seed)


@contextmanager
def seeded(seed: int, own: Iterable[object] = ()) -> Iterator[None]:
    """Seed the global generators, and those that a file made for itself."""
    with _borrowed():
        random.seed(seed)
        for generator in np.random, *own:
            _reseed(generator, random.getrandbits(32))
        yield


@contextmanager
def _borrowed() -> Iterator[None]:
    """A notebook gets its generators back as they were."""
    if not TURN.acquire(timeout=TIMEOUT):
        yield
        return
    module: Any = np.random
    try:
        python = random.getstate()
        numpy = module.get_bit_generator()
        maker = module.default_rng
        try:
            module.set_bit_generator(SPARE)
            module.default_rng = _default_rng
            yield
        finally:
            module.default_rng = maker
            module.set_bit_generator(numpy)
            random.setstate(python)
    finally:
        TURN.release()


def is_generator(value: object) -> bool:
    return isinstance(value, Generator | RandomState | random.Random)


def _reseed(generator: Any, seed: int) -> None:
    if isinstance(generator, Generator):
        bits: Any = generator.bit_generator
        bits.state = type(bits)(seed).state
    else:
        generator.seed(seed)
