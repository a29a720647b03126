"""What can be said of any kernel's state: its digest and its weight.

A kernel's dataclass declares its `IDENTITY`: the names of the fields that make up the run, in
the order in which they are hashed. Stored runs depend on it, so it never changes. Any other field
is only for the picture. A dataclass that declares nothing is identified by all of its fields.

A value whose parts are shared, such as a quadtree, gives its own: `fingerprint()` returns bytes
that stand for it, and `footprint()` the number of bytes that it keeps alive.
"""

import hashlib
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

import numpy as np

OVERHEAD = 120  # bytes that Python spends on any object
SAMPLE = 8
Met = dict[int, int]  # the objects that a walk has come to: their order, by identity


def digest(state: object, *, widen: bool = True) -> str:
    """Equal states have equal digests, in any process.

    numpy's usual integer has 32 bits on some systems, so those are hashed as if they had 64.
    Formats 1 and 2 did not `widen` them.
    """
    sha = hashlib.sha256()
    for chunk in _chunks(state, {}, widen):
        sha.update(chunk)
    return sha.hexdigest()


def weight(state: object) -> int:
    """About how many bytes a state keeps alive. Long sequences are sampled."""
    return _weight(state, {})


def _weight(value: object, met: Met) -> int:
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
    return _holds_floats(state, {})


def _holds_floats(value: object, met: Met) -> bool:
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype.kind in "fc"
    if hasattr(value, "fingerprint") or _met_before(value, met):
        return False
    parts = _identity(value) or ()
    return isinstance(value, float | np.inexact) or any(_holds_floats(part, met) for part in parts)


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
    if is_dataclass(value):
        return [getattr(value, item.name) for item in fields(value) if item.compare]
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


def _identity(value: Any) -> list[Any] | tuple[Any, ...] | None:
    if is_dataclass(value) and (names := getattr(value, "IDENTITY", "")):
        return [getattr(value, name) for name in names.split()]
    return _parts(value)


def _chunks(value: Any, met: Met, widen: bool) -> Iterator[bytes]:
    if isinstance(value, np.ndarray) and value.dtype != object:
        if widen and value.dtype in (np.int32, np.uint32):
            value = value.astype(np.int64 if value.dtype == np.int32 else np.uint64)
        yield f"{value.dtype.str}{value.shape}".encode()
        yield value.tobytes()
    elif fingerprint := getattr(value, "fingerprint", None):
        yield fingerprint()
    elif _met_before(value, met):
        yield f"@{met[id(value)]}".encode()
    elif (parts := _identity(value)) is not None:
        yield f"[{len(parts)}".encode()
        for part in parts:
            yield from _chunks(part, met, widen)
    elif value is None or isinstance(value, int | float | complex | str | bytes | np.generic):
        yield f"{value.item() if isinstance(value, np.generic) else value!r},".encode()
    else:
        raise TypeError(f"A state cannot hold a {type(value).__name__}.")
