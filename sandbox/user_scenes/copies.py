"""Copies of a user's values, kept as pickles, which are far quicker than `deepcopy`.

A copy shares its classes and plain functions with the original.
"""

import pickle
import sys
from dataclasses import dataclass
from enum import Enum
from io import BytesIO
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sandbox.core.states import Stored
from sandbox.user_scenes.seeding import serial_hash, with_serial

SHARED = (type, FunctionType, ModuleType, CodeType, Enum)
CONSTANT = (*SHARED, BuiltinFunctionType, str, bytes, tuple, np.dtype)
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
    return _written(value).result()


def pickled_with_parts(value: object) -> tuple[Pickled, dict[int, Any]]:
    """With each object inside it that could be changed, by its `id`."""
    writer = _written(value)
    parts = (part for _, part in writer.memo.copy().values())
    return writer.result(), {id(part): part for part in parts if not isinstance(part, CONSTANT)}


def _written(value: object) -> "_Writer":
    try:
        return _Writer(flat=False).write(value)
    except RecursionError:
        return _Writer(flat=True).write(value)


def keep_mesa_ids_in_models() -> None:
    """Mesa 3.0 to 3.3 counts a model's agents outside it, so a copy would count from 1 again."""
    agent: Any = getattr(sys.modules.get("mesa"), "Agent", None)
    if isinstance(getattr(agent, "_ids", None), dict):
        agent._ids = _MesaIds()


class _MesaIds:
    def __getitem__(self, model: object) -> Any:
        vars(model)["_last_id"] = number = vars(model).get("_last_id", 0) + 1
        return iter([number])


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

    def write(self, value: object) -> "_Writer":
        self.dump(value)
        while postponed := self._postponed:
            self._postponed = []
            self.dump(postponed)
        self.dump(None)
        return self

    def result(self) -> Pickled:
        return Pickled(self._file.getvalue(), self._shared)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, SHARED):
            return NotImplemented if value is _shared else self._share(value)
        kind: Any = type(value)
        if self._flat and _is_plain(kind) and hasattr(value, "__dict__"):
            self._postponed.append((value, vars(value)))
            reduction = _instance, (kind,)
        elif kind.__hash__ is serial_hash:
            reduction = value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        else:
            return NotImplemented
        if kind.__hash__ is serial_hash:
            return with_serial, (hash(value), *reduction[:2]), *reduction[2:]
        return reduction

    def _share(self, value: Any) -> tuple[Any, ...]:
        reference = _shared, (len(self._shared),)
        cells = value.__closure__ if isinstance(value, FunctionType) else None
        if not cells or CellType() in cells:
            self._shared.append(value)
            return reference
        self._shared.append(_empty_closure(value))
        contents = [cell.cell_contents for cell in cells]
        return _empty_closure, (_Reduced(reference),), contents, None, None, _fill_closure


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
    hashes = object.__hash__, serial_hash, None
    return usual and kind.__hash__ in hashes and not hasattr(kind, "__slots__")
