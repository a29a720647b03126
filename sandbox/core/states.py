"""What can be said of any kernel's state: its digest and its weight.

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


def digest(state: object) -> str:
    """Equal states have equal digests, in any process."""
    sha = hashlib.sha256()
    for chunk in _chunks(state):
        sha.update(chunk)
    return sha.hexdigest()


def weight(value: object) -> int:
    """About how many bytes a state keeps alive. Long sequences are sampled."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        whole = value.base.nbytes if isinstance(value.base, np.ndarray) else 0
        return OVERHEAD + max(whole, value.nbytes)
    if isinstance(value, str | bytes):
        return OVERHEAD + len(value)
    if footprint := getattr(value, "footprint", None):
        return int(footprint())
    parts = _parts(value)
    if not parts:
        return OVERHEAD // 4
    sample = parts if is_dataclass(value) else parts[:: max(1, len(parts) // SAMPLE)]
    return OVERHEAD + sum(map(weight, sample)) * len(parts) // len(sample)


def holds_floats(value: object) -> bool:
    """A state with none is the same on every processor, to the last bit."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype.kind in "fc"
    if hasattr(value, "fingerprint"):
        return False
    return isinstance(value, float | np.inexact) or any(map(holds_floats, _parts(value) or ()))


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


def _chunks(value: Any) -> Iterator[bytes]:
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield f"{value.dtype.str}{value.shape}".encode()
        yield value.tobytes()
    elif fingerprint := getattr(value, "fingerprint", None):
        yield fingerprint()
    elif (parts := _parts(value)) is not None:
        yield f"[{len(parts)}".encode()
        for part in parts:
            yield from _chunks(part)
    elif value is None or isinstance(value, int | float | complex | str | bytes | np.generic):
        yield f"{value.item() if isinstance(value, np.generic) else value!r},".encode()
    else:
        raise TypeError(f"A state cannot hold a {type(value).__name__}.")
