"""A file's `init` and `step`, made as pure as the kernel contract asks."""

import json
from collections.abc import Iterator, Mapping, Sized
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import partial, update_wrapper
from numbers import Real
from typing import Any

import numpy as np
from numpy.random import Generator

from sandbox.core.actions import FARTHEST
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters
from sandbox.core.states import Stored, digest
from sandbox.user_scenes.copies import Pickled, is_simple, pickled
from sandbox.user_scenes.guess import numbers
from sandbox.user_scenes.script import Function, Script

NEEDS = "A scene needs init(params, rng) and step(state, params, rng), or a genome and fitness."
LARGEST = 1e300  # that a chart can show
CALLED = ("init", "step", "draw", "metrics", "done", "result", "narrate", "click")
MISNAMED = {"setup": "init", "update": "step", "render": "draw", "metric": "metrics"}
UNORDERED = "A set of objects that refer to each other has no fixed order. Use a list."


class FileKernel:
    """Each of the file's functions is handed a copy of the state, so it may change it in place."""

    def __init__(self, script: Script) -> None:
        self.script = script
        script.refuse_idle({k: f"Call it {v}." for k, v in MISNAMED.items() if not script.get(v)})
        script.refuse_misspelt(CALLED)
        self._init = _needed(script, "init", "params", "rng")
        self._step = _needed(script, "step", "state", "params", "rng")
        self._click = script.function("click", "state", "params", "rng", "x", "y")
        self._metrics = script.function("metrics", "state", "params")
        self._done = script.function("done", "state", "params")
        self._result = script.function_for_us("result", "state", "params")
        self._names: dict[tuple[object, ...], list[str]] = {}  # of the metrics, for each start
        self._spare: dict[Pickled, Any] = {}  # the last state that was pickled, as it was before
        self.step = update_wrapper(partial(self._stepped), script.get("step"))  # for its source

    def init(self, params: Parameters, rng: Generator) -> Any:
        with self.script.variables.restored(), self.script.running("init", rng):
            state = self._init(params, rng)
            if state is None:
                raise InputError("init must return the first state.")
            kept = self._kept(state)
            try:
                digest(kept)
            except RecursionError as error:
                raise InputError(UNORDERED) from error
            return kept

    def _stepped(self, state: Any, params: Parameters, rng: Generator) -> Any:
        with self.script.variables.restored(), self.script.running("step", rng):
            return self._changed("step", self._step, state, params, rng)

    def click(self, state: Any, params: Parameters, rng: Generator, x: float, y: float) -> Any:
        assert self._click
        script = self.script
        with script.showing("click"), script.variables.restored(), script.running("click", rng):
            return self._changed("click", self._click, state, params, rng, x, y)

    def _changed(self, name: str, function: Function, state: Any, *rest: object) -> Any:
        """What the function returns or, if it only worked in place, what it worked on."""
        given = self._copy(state)
        returned = function(given, *rest)
        if returned is None and _is_immutable(given):
            raise InputError(f"{name} must return the new state.")
        kept = self._kept(given if returned is None else returned)
        if isinstance(kept, Pickled) and (returned is None or returned is given):
            self._spare = {kept: given}
        return kept

    def _kept(self, state: Any) -> Any:
        """A copy that nothing can change, with the file's global variables if it has any."""
        variables = self.script.variables
        try:
            if variables:
                return WithVariables(pickled((state, variables.values())))
            return copy(state) if is_simple(state) else pickled(state)
        except TypeError as error:
            variables.saved()  # which names the variable, if one is at fault
            raise InputError(f"The state cannot be copied for rewinding: {error}.") from error
        except RecursionError as error:
            raise InputError("The state is nested too deeply to be copied.") from error

    def _copy(self, state: Any, assign: bool = True) -> Any:
        if not isinstance(state, WithVariables):
            return state.value() if isinstance(state, Pickled) else copy(state)
        value, variables = state.both.value()
        if assign:
            self.script.variables.assign(variables)
        return value

    @contextmanager
    def reading(self, state: Any) -> Iterator[Any]:
        """A copy of the state, for a function that does not move the run on."""
        with self.script.variables.restored():
            spare = self._spare.pop(state, None) if isinstance(state, Pickled) else None
            yield self._copy(state) if spare is None else spare

    @contextmanager
    def shown(self, state: Any) -> Iterator[Any]:
        """As `reading`, but it never waits long for a step."""
        with self.script.variables.shown() as ours:
            yield self._copy(state, assign=ours)

    def metrics(self, state: Any, params: Parameters) -> Metrics:
        names = self._names.setdefault(params.fixed(), [])
        with self.script.attribute_errors("metrics"), self.reading(state) as value:
            if self._metrics:
                return checked_metrics(self._metrics(value, params), names)
            values = checked_metrics(_evident(value), [])
        names[:] = names or (["mean"] if "mean" in values else values)
        return {name: values.get(name) for name in names}

    def done(self, state: Any, params: Parameters) -> bool:
        if not self._done:
            return False
        with self.script.attribute_errors("done"), self.reading(state) as value:
            return bool(self._done(value, params))

    def result(self, state: Any, params: Parameters) -> Result:
        if not self._result:
            return {}
        with self.script.attribute_errors("result"), self.reading(state) as value:
            found = json.loads(json.dumps(self._result(value, params), default=_as_json))
        return found if isinstance(found, dict) else {"value": found}


@dataclass(frozen=True, eq=False)
class WithVariables(Stored):
    both: Pickled  # the state and the variables, which may share objects

    def value(self) -> Any:
        return self.both.value()[0]

    def footprint(self) -> int:
        return self.both.footprint()


def checked_metrics(found: object, names: list[str]) -> Metrics:
    """`names` are those that were given before. It is filled in, if this is the first time."""
    if isinstance(found, Real):
        found = {"value": found}
    if not (isinstance(found, Mapping) and found):
        raise InputError('metrics must return a dict, such as {"alive": 3}.')
    values = {str(name): _number(name, value) for name, value in found.items()}
    names[:] = names or values
    if odd := values.keys() ^ names:
        raise InputError(
            f"metrics must return {min(odd)} at every step. Use None when it has no value."
        )
    return {name: values[name] for name in names}


def _needed(script: Script, name: str, *roles: str) -> Function:
    if function := script.function(name, *roles):
        return function
    raise script.user_error(f"There is no {name}. {NEEDS}")


def _is_immutable(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_immutable, value))
    return is_simple(value) and not isinstance(value, np.ndarray)


def _as_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise InputError(f"result may hold numbers, text, lists and dicts, not {type(value).__name__}.")


def _number(name: object, value: Any) -> float | None:
    if isinstance(value, np.generic | np.ndarray) and np.size(value) == 1:
        value = value.item()
    if not isinstance(value, int | float | None):
        raise InputError(f"The metric {name} must be one number, not {type(value).__name__}.")
    if value is None or not abs(value) < LARGEST:  # NaN too
        return None
    return int(value) if isinstance(value, int) and abs(value) <= FARTHEST else float(value)


def _evident(state: Any) -> dict[str, object]:
    """What a file with no metrics might chart. A list that begins empty keeps to its length."""
    if isinstance(state, Real):
        return {"value": state}
    parts = state if isinstance(state, Mapping) else getattr(state, "__dict__", {})
    if own := {k: v for k, v in parts.items() if isinstance(k, str) and isinstance(v, Real)}:
        return {**own}
    length = {"length": len(state) if isinstance(state, Sized) else None}
    array = numbers(state) if isinstance(state, np.ndarray | list) else None
    return {**length} if array is None else {"mean": array.mean(), **length}
