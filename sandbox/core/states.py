"""The digest of any kernel's state, and its size in memory.

A kernel's dataclass declares its `IDENTITY`: the names of the fields that make up the run, in
the order in which they are hashed. Stored runs depend on it, so it never changes. Any other field
is only for the picture. A dataclass that declares nothing is identified by all of its fields.

A value whose parts are shared, such as a quadtree, gives its own: `fingerprint()` returns bytes
that stand for it, and `footprint()` the number of bytes that it keeps alive.
"""

import hashlib
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import numpy as np

T = TypeVar("T")

OVERHEAD = 120  # bytes that Python spends on any object
SAMPLE = 8
SCALARS = {int, float, bool, type(None), np.float64, np.int64}
Met = dict[int, int]  # the objects that a walk has come to: their order, by identity


class Stored(ABC):
    """A state in a form that nothing can change. It is identified by its value."""

    @abstractmethod
    def value(self) -> Any:
        """A new copy."""

    @abstractmethod
    def footprint(self) -> int: ...

    def inspect(self, function: Callable[[Any], T]) -> T:
        """What the function gives for its value."""
        return function(self.value())


class _RingError(Exception):
    """A list or dict holds itself."""


def unpacked(state: Any) -> Any:
    return state.value() if isinstance(state, Stored) else state


def digest(state: object, *, widen: bool = True) -> str:
    """Equal states have equal digests, in any process.

    numpy's usual integer has 32 bits on some systems, so those are hashed as if they had 64.
    Formats 1 and 2 did not `widen` them.
    """
    if isinstance(state, Stored):
        return state.inspect(partial(digest, widen=widen))
    sha = hashlib.sha256()
    try:
        for leaf in _leaves(state, rings=False):
            sha.update(_chunk(leaf, widen))
    except _RingError:
        sha = hashlib.sha256()
        for leaf in _leaves(state, rings=True):
            sha.update(_chunk(leaf, widen))
    return sha.hexdigest()


def weight(state: object) -> int:
    """About how many bytes a state keeps alive. Long sequences are sampled."""
    return _weight(state, {})


def _weight(value: object, met: Met) -> int:
    if type(value) in SCALARS:
        return OVERHEAD // 4
    if isinstance(value, np.ndarray) and value.dtype != object:
        whole = value.base.nbytes if isinstance(value.base, np.ndarray) else 0
        return OVERHEAD + max(whole, value.nbytes)
    if isinstance(value, str | bytes):
        return OVERHEAD + len(value)
    if footprint := getattr(value, "footprint", None):
        return int(footprint())
    parts = _parts(value)
    if not parts or _met_before(value, met):
        return OVERHEAD // 4
    sample = parts if is_dataclass(value) else parts[:: max(1, len(parts) // SAMPLE)]
    return OVERHEAD + sum(_weight(part, met) for part in sample) * len(parts) // len(sample)


def holds_floats(state: object) -> bool:
    """A state with none is the same on every processor, to the last bit."""
    if isinstance(state, Stored):
        return state.inspect(holds_floats)
    return any(map(_is_float, _leaves(state, rings=True)))


def _is_float(leaf: object) -> bool:
    if isinstance(leaf, np.ndarray):
        return leaf.dtype.kind in "fc"
    return isinstance(leaf, float | np.inexact)


def _met_before(value: object, met: Met) -> bool:
    """Objects that can change, such as a user's agents, may refer to each other in a ring."""
    frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    if frozen or not hasattr(value, "__dict__"):
        return False
    before = id(value) in met
    met.setdefault(id(value), len(met))
    return before


def _parts(value: Any) -> list[Any] | tuple[Any, ...] | None:
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, type | ModuleType):
        return [value.__name__]
    if is_dataclass(kind := type(value)):
        return [getattr(value, name) for name in _compared_fields(kind)]
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, set):
        return sorted(value, key=digest)
    if isinstance(value, deque | range):
        return list(value)
    if isinstance(value, Enum):
        return [value.name]
    if isinstance(value, np.ndarray):
        return list(value.flat)
    return list(vars(value).items()) if hasattr(value, "__dict__") else None


@lru_cache(256)
def _compared_fields(kind: Any) -> list[str]:
    return [item.name for item in fields(kind) if item.compare]


def _identity(value: Any) -> list[Any] | tuple[Any, ...] | None:
    if is_dataclass(value) and (names := getattr(value, "IDENTITY", "")):
        return [getattr(value, name) for name in names.split()]
    return _parts(value)


class _Mark(NamedTuple):
    """Stands for the start of a value that has parts, or for one that was met before."""

    text: str


def _leaves(state: object, rings: bool) -> Iterator[Any]:
    """Depth first, without recursion, since a user's objects may make a chain of any length.

    With `rings`, a list or dict is also entered only once.
    """
    met: Met = {}
    entered: list[object] = []  # kept alive, so that no other object gets their identities
    path: dict[int, Iterator[Any]] = {0: iter([state])}
    while path:
        for value in path[next(reversed(path))]:
            if _is_leaf(value):
                yield value
            elif _met_before(value, met) or (rings and id(value) in met):
                yield _Mark(f"@{met[id(value)]}")
            elif id(value) in path and not rings:
                raise _RingError
            else:
                entered.append(value)
                if rings and isinstance(value, list | dict):
                    met.setdefault(id(value), len(met))
                parts = _identity(value)
                parts = _reduction(value) if parts is None else parts
                yield _Mark(f"[{len(parts)}")
                path[-len(entered) if id(value) in path else id(value)] = iter(parts)
                break
        else:
            path.popitem()


def _is_leaf(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.dtype != object)
    if value is None or isinstance(value, int | float | complex | str | bytes | np.generic):
        return not hasattr(value, "__dict__")
    return hasattr(value, "fingerprint") and not isinstance(value, type)


def _reduction(value: Any) -> list[Any]:
    """The parts of any other object, such as a generator of random numbers."""
    if isinstance(value, np.random.Generator):
        return [value.bit_generator.state]
    if callable(value):
        return [getattr(value, "__name__", type(value).__name__)]
    return [list(p) if isinstance(p, Iterator) else p for p in value.__reduce_ex__(2)[1:]]


def _chunk(leaf: Any, widen: bool) -> bytes:
    if isinstance(leaf, _Mark):
        return leaf.text.encode()
    if isinstance(leaf, np.ndarray):
        if widen and leaf.dtype in (np.int32, np.uint32):
            leaf = leaf.astype(np.int64 if leaf.dtype == np.int32 else np.uint64)
        return f"{leaf.dtype.str}{leaf.shape}".encode() + bytes(leaf.tobytes())
    if hasattr(leaf, "fingerprint"):
        return bytes(leaf.fingerprint())
    return f"{leaf.item() if isinstance(leaf, np.generic) else leaf!r},".encode()
