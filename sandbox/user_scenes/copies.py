"""Copies of a user's values, kept as pickles, which are far quicker than `deepcopy`.

The bytes never leave the process, so they only refer to classes and plain functions.
"""

import pickle
from dataclasses import dataclass
from enum import Enum
from io import BytesIO
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sandbox.core.states import Stored

SHARED = (type, FunctionType, ModuleType, CodeType, Enum)
HOOKS = ("__reduce_ex__", "__reduce__", "__getstate__", "__setstate__", "__new__")


@dataclass(frozen=True, eq=False)
class Pickled(Stored):
    data: bytes
    shared: list[Any]

    def value(self) -> Any:
        reader = _Reader(BytesIO(self.data), self.shared)
        value = reader.load()
        while postponed := reader.load():
            for instance, attributes in postponed:
                vars(instance).update(attributes)
        return value

    def footprint(self) -> int:
        return len(self.data)


def pickled(value: object) -> Pickled:
    try:
        return _Writer(flat=False).write(value)
    except RecursionError:
        return _Writer(flat=True).write(value)


def is_simple(value: object) -> bool:
    """Whether it holds no other objects."""
    if type(value) is np.ndarray:
        return bool(value.dtype != object)
    return isinstance(value, int | float | complex | str | bytes | np.generic)


class _Writer(pickle.Pickler):
    """If `flat`, objects are written before their attributes, so a chain of any length fits."""

    def __init__(self, flat: bool) -> None:
        self._file = BytesIO()
        super().__init__(self._file, pickle.HIGHEST_PROTOCOL)
        self._flat = flat
        self._shared: list[Any] = []
        self._postponed: list[tuple[object, dict[str, Any]]] = []

    def write(self, value: object) -> Pickled:
        self.dump(value)
        while postponed := self._postponed:
            self._postponed = []
            self.dump(postponed)
        self.dump(None)
        return Pickled(self._file.getvalue(), self._shared)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, SHARED):
            if value is _shared:
                return NotImplemented
            self._shared.append(value)
            reference = _shared, (len(self._shared) - 1,)
            if not (isinstance(value, FunctionType) and value.__closure__):
                return reference
            contents = [cell.cell_contents for cell in value.__closure__]
            return _empty_closure, (_Reduced(reference),), contents, None, None, _fill_closure
        if self._flat and _is_plain(type(value)) and hasattr(value, "__dict__"):
            self._postponed.append((value, vars(value)))
            return _instance, (type(value),)
        return NotImplemented


class _Reader(pickle.Unpickler):
    def __init__(self, file: BytesIO, shared: list[Any]) -> None:
        super().__init__(file)
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _shared.__name__):
            return self._shared.__getitem__
        return super().find_class(module, name)


@dataclass
class _Reduced:
    reduction: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.reduction


def _shared(index: int) -> Any:
    raise AssertionError("a reader puts its own list in place of this")


def _instance(kind: type) -> object:
    return object.__new__(kind)


def _empty_closure(model: FunctionType) -> FunctionType:
    """A copy of a function must refer to the copies of the objects that it closes over."""
    cells = tuple(CellType() for _ in model.__code__.co_freevars)
    copy = FunctionType(model.__code__, model.__globals__, None, model.__defaults__, cells)
    copy.__kwdefaults__ = model.__kwdefaults__
    vars(copy).update(vars(model))
    return copy


def _fill_closure(function: FunctionType, contents: list[Any]) -> None:
    for cell, content in zip(function.__closure__ or (), contents, strict=True):
        cell.cell_contents = content


def _is_plain(kind: Any) -> bool:
    """Whether an instance is no more than its attributes, and can be hashed without them."""
    usual = all(getattr(kind, hook, None) is getattr(object, hook, None) for hook in HOOKS)
    return usual and kind.__hash__ in (object.__hash__, None) and not hasattr(kind, "__slots__")
