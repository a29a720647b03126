"""How values travel between Paper Bag and the process of a user's file."""

import marshal
import pickle
import sys
from collections.abc import Callable
from functools import lru_cache, reduce
from importlib import import_module
from io import BytesIO
from types import CellType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from sandbox.core.canvas import Figure
from sandbox.paint.theme import THEMES, Theme
from sandbox.user_scenes.copies import pickled
from sandbox.user_scenes.modules import PREFIX

PLAIN = {int, float, str, bytes, bool, tuple, list, dict, type(None)}
Reference = tuple[Any, ...]  # the name of one of the reader's methods, and its arguments


def write_message(value: object, refer: Callable[[Any], Reference | None]) -> bytes:
    """`refer` gives a reference for each thing that has another form on the other side."""
    _Writer(file := BytesIO(), refer).dump(value)
    return file.getvalue()


def read_message(message: bytes, references: object) -> Any:
    return _Reader(message, references).load()


def write_state(state: object, with_classes: bool = False) -> bytes:
    """For another process that has run the same file or, `with_classes`, for any process."""
    writer = cloudpickle.Pickler if with_classes else _StateWriter
    writer(file := BytesIO(), pickle.HIGHEST_PROTOCOL).dump(pickled(state))
    return file.getvalue()


def read_state(data: bytes) -> Any:
    return pickle.loads(data).value()


def is_users(value: object) -> bool:
    """Whether a class or function comes from a user's file."""
    return str(getattr(value, "__module__", "")).startswith(PREFIX)


def find(module: str, name: str) -> Any:
    """What a module has under a dotted name, or None."""
    parts = name.split(".")
    return reduce(lambda owner, part: getattr(owner, part, None), parts, sys.modules.get(module))


class _Writer(pickle.Pickler):
    """The devices' caches know a theme or a figure by its identity, so that must stay the same."""

    def __init__(self, file: BytesIO, refer: Callable[[Any], Reference | None]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._refer = refer
        self._referred: dict[int, tuple[Any, Reference | None]] = {}  # kept alive, by their `id`

    def persistent_id(self, value: Any) -> Reference | None:
        """Each step of a batch has the same parameters, and so they are written only once."""
        if type(value) in PLAIN:
            return None
        if id(value) not in self._referred:
            self._referred[id(value)] = value, self._refer(value)
        return self._referred[id(value)][1]

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Theme):
            return _theme, (value.name,)
        if isinstance(value, Figure):
            parts = ((tuple(map(tuple, points)), colour) for points, colour in value.parts)
            return _figure, (tuple(parts),)
        return NotImplemented


class _Reader(pickle.Unpickler):
    def __init__(self, message: bytes, references: object) -> None:
        super().__init__(BytesIO(message))
        self._references = references
        self._loaded: dict[int, tuple[Reference, Any]] = {}  # kept alive, by their `id`

    def persistent_load(self, reference: Reference) -> Any:
        if id(reference) not in self._loaded:
            name, *args = reference
            self._loaded[id(reference)] = reference, getattr(self._references, name)(*args)
        return self._loaded[id(reference)][1]


class _StateWriter(cloudpickle.Pickler):  # type: ignore[misc]
    """It leaves to cloudpickle only the classes that were made inside a function."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return import_module, (value.__name__,)
        if not (isinstance(value, type | FunctionType) and is_users(value)):
            return super().reducer_override(value)
        if find(value.__module__, value.__qualname__) is value:
            return NotImplemented
        if isinstance(value, FunctionType) and all(
            c == CellType() for c in value.__closure__ or ()
        ):
            facts = marshal.dumps(value.__code__), value.__module__, value.__defaults__
            return make_function, (*facts, value.__kwdefaults__), vars(value)
        return super().reducer_override(value)


def make_function(code: bytes, module: str, defaults: Any = None, keywords: Any = None) -> Any:
    """With the global variables of that module, and with an empty closure."""
    loaded = marshal.loads(code)
    names = vars(sys.modules[module]) if module else {}
    cells = tuple(CellType() for _ in loaded.co_freevars)
    function = FunctionType(loaded, names, None, defaults, cells)
    function.__kwdefaults__ = keywords
    return function


def _theme(name: str) -> Theme:
    return THEMES[name]


@lru_cache(256)
def _figure(parts: Any) -> Figure:
    return Figure(parts)
