"""The global variables that a file's functions change. Each run keeps its own, with its state."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from inspect import isroutine
from threading import RLock
from types import FunctionType, ModuleType
from typing import Any

from sandbox.core.errors import InputError
from sandbox.user_scenes.chance import is_generator
from sandbox.user_scenes.copies import Pickled, is_simple, pickled

CHANGERS = {  # the methods by which a list, dict, set, deque or array changes
    *("append", "appendleft", "extend", "insert", "pop", "popleft", "popitem", "remove"),
    *("clear", "add", "discard", "update", "setdefault", "sort", "reverse", "fill", "rotate"),
}
PATIENCE = 0.1  # seconds for which a picture waits for a step to end
Place = tuple[Any, str]  # a module, class or function, and the name of one of its attributes


class Variables:
    def __init__(self, modules: Iterable[tuple[ModuleType, ast.Module]]) -> None:
        trees = dict(modules)
        places = [place for module in trees for place in _changed(module, trees)]
        self._places = list(dict.fromkeys([*places, *_aliases(places, trees)]))
        self._turn = RLock()
        self._first: Pickled | None = None
        with suppress(InputError):
            self._first = self.saved()
        if self._places and not self._first:  # such as an open file, which is left as it is
            self._places = [place for place in self._places if _can_be_copied(place)]
            self._first = self.saved()

    def __bool__(self) -> bool:
        return bool(self._places)

    def values(self) -> dict[int, Any]:
        places = enumerate(self._places)
        return {index: vars(owner)[name] for index, (owner, name) in places if name in vars(owner)}

    def assign(self, values: dict[int, Any]) -> None:
        for index, (owner, name) in enumerate(self._places):
            if index in values:
                setattr(owner, name, values[index])
            elif name in vars(owner):
                delattr(owner, name)

    def saved(self) -> Pickled | None:
        try:
            return pickled(self.values()) if self._places else None
        except TypeError as error:
            name = next(place[1] for place in self._places if not _can_be_copied(place))
            raise InputError(f"The global variable {name} cannot be rewound: {error}.") from error

    @contextmanager
    def restored(self, saved: Pickled | None = None, undo: bool = False) -> Iterator[None]:
        """As they were saved, or else as the file first set them. Other threads wait."""
        if not self._first:
            yield
            return
        while not self._turn.acquire(timeout=PATIENCE):  # so that the wait can be interrupted
            pass
        try:
            before = self.values()
            self.assign((saved or self._first).value())
            yield
            if undo:
                self.assign(before)
        finally:
            self._turn.release()

    @contextmanager
    def shown(self, saved: Pickled | None = None) -> Iterator[bool]:
        """For a picture, which takes them as they are while a long step has them."""
        if not (self._first and self._turn.acquire(timeout=PATIENCE)):
            yield False
            return
        try:
            with self.restored(saved):
                yield True
        finally:
            self._turn.release()


def _changed(module: ModuleType, trees: dict[ModuleType, ast.Module]) -> Iterator[Place]:
    functions = (n for n in ast.walk(trees[module]) if isinstance(n, ast.FunctionDef | ast.Lambda))
    for function in functions:
        nodes = list(ast.walk(function))
        declared = [name for n in nodes if isinstance(n, ast.Global) for name in n.names]
        yield from ((module, name) for name in declared)
        local = {n.arg for n in nodes if isinstance(n, ast.arg)}
        local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for node in nodes:
            path, method = _target(node)
            if path and path[0] not in local and (place := _place(module, path, method, trees)):
                yield place


def _target(node: ast.AST) -> tuple[list[str], str]:
    """The dotted name that a statement may change, and the method by which, if it is a call."""
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            return _dotted(node), ""
        case ast.Call(ast.Name("next") | ast.Attribute(attr="shuffle"), [argument, *_]):
            return _dotted(argument), ""
        case ast.Call(ast.Attribute(owner, method)):
            return _dotted(owner), method
    return [], ""


def _dotted(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(owner, name):
            return [*path, name] if (path := _dotted(owner)) else []
        case ast.Subscript(owner):
            return _dotted(owner)
    return []


def _place(
    module: ModuleType, path: list[str], method: str, trees: dict[ModuleType, ast.Module]
) -> Place | None:
    """Where the data at the head of a dotted name is kept, if it is the user's and may change."""
    homes = {own.__name__ for own in trees}
    owner: Any = module
    for name in path:
        value = vars(owner).get(name)
        if isinstance(value, ModuleType | type | FunctionType):
            home = value.__name__ if isinstance(value, ModuleType) else value.__module__
            if home not in homes:
                return None
            owner = value
        elif is_generator(value) or isroutine(value):  # a generator is seeded for each step
            return None
        elif not method or method in CHANGERS or type(value).__module__ in homes:
            return owner, name
        else:
            return None
    return None


def _aliases(places: list[Place], modules: Iterable[ModuleType]) -> list[Place]:
    """Other names for the same objects, as `from helper import history` makes."""
    values = [vars(owner).get(name) for owner, name in places]
    shared = {
        id(value)
        for value in values
        if value is not None and (hasattr(value, "__setitem__") or not is_simple(value))
    }
    return [(own, name) for own in modules for name, v in vars(own).items() if id(v) in shared]


def _can_be_copied(place: Place) -> bool:
    owner, name = place
    with suppress(TypeError):
        return bool(pickled(vars(owner).get(name)))
    return False
