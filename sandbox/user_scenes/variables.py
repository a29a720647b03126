"""The global variables that a file's functions change. Each run keeps its own, with its state.

Those that the file's text shows to be changed are always kept. Any other is kept once it is seen
to differ from its first value, which finds a change that is made under another name.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from inspect import isroutine
from types import FunctionType, ModuleType
from typing import Any

from sandbox.core.errors import InputError
from sandbox.kernels.evolution import Genome
from sandbox.user_scenes.copies import Pickled, pickled, pickled_with_parts
from sandbox.user_scenes.seeding import GLOBAL_GENERATORS, is_generator
from sandbox.user_scenes.syntax import changed_globals

LARGEST_WATCHED = 32 << 10  # bytes; a larger value would take too long to compare at every step
MISSING = object()
Place = tuple[int, str]  # the number of a module, class, function or cell, and a name in it


class Variables:
    def __init__(
        self, modules: Sequence[ModuleType], trees: Sequence[ast.Module], generators: list[Any]
    ) -> None:
        self._owners = _owners(modules)
        functions = [owner for owner in self._owners if isinstance(owner, FunctionType)]
        self._cells = [cell for function in functions for cell in function.__closure__ or ()]
        self._first = self._current()
        copies = dict(_copies(self._first))
        self._parts = {place: parts for place, (_, parts) in copies.items()}

        names = {name for tree in trees for name in changed_globals(tree)}
        changed = {id(self._first[place]) for place in copies if place[1] in names}
        self._always = {place for place in copies if not changed.isdisjoint(self._parts[place])}
        self._kept = set(self._always)

        self._seeded = set(map(id, [*generators, *GLOBAL_GENERATORS]))  # anew for every step
        self._watched = {
            place: copy.data
            for place, (copy, parts) in copies.items()
            if place not in self._always and len(copy.data) <= LARGEST_WATCHED
            if self._seeded.isdisjoint(parts)
        }
        self._start = pickled({p: self._first[p] for p in [*self._always, *self._watched]})

    def values(self) -> dict[Place, Any]:
        current = self._current()
        self._kept.update(self._changed(current))
        return {place: current[place] for place in sorted(self._kept) if place in current}

    def saved(self) -> Pickled | None:
        values = self.values()
        try:
            return pickled(values) if values else None
        except TypeError as error:
            name = next(place[1] for place, value in values.items() if _data(value) is None)
            raise InputError(f"The global variable {name} cannot be rewound: {error}.") from error

    def restore(self, saved: Pickled | None = None) -> None:
        """As they were saved, or else as the file first set them."""
        self.assign(saved.value() if saved else {})

    def assign(self, values: Mapping[Place, Any]) -> None:
        others = {*self._kept, *self._changed(self._current())} - values.keys()
        start = self._start.value() if others else {}
        for place in others:
            if place in start:
                self._first[place] = start[place]
            if place in self._watched:
                copy, self._parts[place] = pickled_with_parts(start[place])
                self._watched[place] = copy.data
            self._set(place, self._first.get(place, MISSING))
        for place, value in values.items():
            self._set(place, value)
        self._kept = self._always | values.keys()

    def may_share(self, parts: Mapping[int, Any]) -> bool:
        """Whether a variable that is not kept holds any of these objects, or may have held one."""
        if any(self._is_changed_in_place(place) for place in self._kept & self._watched.keys()):
            return True
        others = (own.keys() for place, own in self._parts.items() if place not in self._kept)
        return not all(parts.keys().isdisjoint(own) for own in [self._seeded, *others])

    def _is_changed_in_place(self, place: Place) -> bool:
        return place in self._watched and _data(self._first[place]) != self._watched[place]

    def _changed(self, current: Mapping[Place, Any]) -> Iterator[Place]:
        for place, value in current.items():
            is_replaced = value is not self._first.get(place, MISSING)
            if place not in self._kept and (is_replaced or self._is_changed_in_place(place)):
                yield place

    def _current(self) -> dict[Place, Any]:
        values: dict[Place, Any] = {}
        for number, owner in enumerate(self._owners):
            values |= {(number, name): v for name, v in vars(owner).items() if name[:2] != "__"}
            if isinstance(owner, FunctionType) and owner.__defaults__:
                values[number, "__defaults__"] = owner.__defaults__
        for number, cell in enumerate(self._cells, len(self._owners)):
            with suppress(ValueError):  # it is empty
                values[number, "cell_contents"] = cell.cell_contents
        return values

    def _set(self, place: Place, value: object) -> None:
        number, name = place
        owner = [*self._owners, *self._cells][number]
        if value is not MISSING:
            setattr(owner, name, value)
        else:
            with suppress(AttributeError):
                delattr(owner, name)


def _owners(modules: Sequence[ModuleType]) -> list[Any]:
    """The user's modules, the classes and functions in them, and the methods of those classes."""
    homes = {module.__name__ for module in modules}
    owners: list[Any] = list(modules)
    for owner in owners:
        for value in vars(owner).values():
            is_own = isinstance(value, type | FunctionType) and value.__module__ in homes
            if is_own and value not in owners and value.__name__[:2] != "__":
                owners.append(value)
    return owners


def _copies(values: Mapping[Place, Any]) -> Iterator[tuple[Place, tuple[Pickled, dict[int, Any]]]]:
    """Of those that could be changed in place."""
    for place, value in values.items():
        if not (isroutine(value) or is_generator(value) or isinstance(value, Genome)):
            with suppress(Exception):  # such as an open file, which is left as it is
                copy, parts = pickled_with_parts(value)
                if parts:
                    yield place, (copy, parts)


def _data(value: object) -> bytes | None:
    with suppress(TypeError):
        return pickled(value).data
    return None
