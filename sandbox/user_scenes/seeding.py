"""Makes `random`, `np.random` and the order of a set of objects follow from the run's seed."""

import random
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from threading import RLock
from typing import Any

import numpy as np
from numpy.random import Generator, RandomState

PYTHON = vars(random)["_inst"]
GLOBAL_GENERATORS = PYTHON, vars(np.random.mtrand)["_rand"]
SEED_PYTHON = random.Random.seed
SEED_SOURCES = (np.random.bit_generator, "randbits"), (random.Random, "seed"), (random, "seed")
SPARE = np.random.MT19937()  # stands in for numpy's own meanwhile

_lock = RLock()  # a cluster's worker may run files on several threads
_serials: dict[int, int] = {}  # by the `id` of each object that has one
_new_serials = count()


@contextmanager
def seeded(seed: int, own: Iterable[object] = ()) -> Iterator[None]:
    """Seed the global generators and a file's `own`. A notebook gets its generators back after.

    A generator that is made meanwhile with no seed, as a Mesa model's is, takes one from those.
    """
    global _new_serials
    module: Any = np.random
    with _lock:
        python = random.getstate()
        numpy = module.get_bit_generator()
        usual = [getattr(owner, name) for owner, name in SEED_SOURCES]
        try:
            module.set_bit_generator(SPARE)
            _replace_seed_sources([_new_seed, _seed_python, partial(_seed_python, PYTHON)])
            _new_serials = count(seed % 2**30)
            random.seed(seed)
            for generator in np.random, *own:
                _reseed(generator, random.getrandbits(32))
            yield
        finally:
            _replace_seed_sources(usual)
            module.set_bit_generator(numpy)
            random.setstate(python)


def _replace_seed_sources(functions: Iterable[object]) -> None:
    for (owner, name), function in zip(SEED_SOURCES, functions, strict=True):
        setattr(owner, name, function)


def _new_seed(bits: int = 64) -> int:
    return random.getrandbits(64)


def _seed_python(generator: random.Random, a: Any = None, version: int = 2) -> None:
    SEED_PYTHON(generator, _new_seed() if a is None else a, version)


def is_generator(value: object) -> bool:
    return isinstance(value, Generator | RandomState | random.Random)


def _reseed(generator: Any, seed: int) -> None:
    if isinstance(generator, Generator):
        bits: Any = generator.bit_generator
        bits.state = type(bits)(seed).state
    else:
        generator.seed(seed)


def hash_by_serial(kind: Any) -> Any:
    """A class decorator. Python would hash an object by its address, which differs in each run."""
    if kind.__hash__ is object.__hash__ and hasattr(kind, "__weakref__"):
        kind.__hash__ = serial_hash
    return kind


def serial_hash(instance: object) -> int:
    if id(instance) not in _serials:
        _set_serial(instance, next(_new_serials))
    return _serials[id(instance)]


def with_serial(serial: int, make: Callable[..., object], args: tuple[Any, ...]) -> object:
    """Makes the copy of an object, which keeps the serial number of the original."""
    _set_serial(instance := make(*args), serial)
    return instance


def _set_serial(instance: object, serial: int) -> None:
    _serials[id(instance)] = serial
    weakref.finalize(instance, _serials.pop, id(instance), None)
