"""The kernel of a file that has `init` and `step`. It makes them pure functions."""

import json
from collections.abc import Mapping, Sized
from dataclasses import dataclass
from functools import partial, update_wrapper
from numbers import Real
from time import perf_counter
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng

from sandbox.core.actions import FARTHEST
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters
from sandbox.core.states import Stored, digest
from sandbox.user_scenes.copies import Pickled, is_simple, pickled_with_parts
from sandbox.user_scenes.guess import numbers
from sandbox.user_scenes.script import Function, Script
from sandbox.user_scenes.syntax import only_reads, uses_sets

NEEDS = "A scene needs init(params, rng) and step(state, params, rng), or a genome and fitness."
LARGEST = 1e300  # that a chart can show
CALLED = ("init", "step", "draw", "metrics", "done", "result", "narrate", "click")
MISNAMED = {"setup": "init", "update": "step", "render": "draw", "metric": "metrics"}
UNORDERED = "A set of objects that refer to each other has no fixed order. Use a list."
STEPPING_PER_COPY = 8  # a state is copied once its steps have taken so many times as long
QUICKEST_COPY = 0.0005  # seconds that a copy counts as at least; nobody notices a shorter replay
MOST_STEPS_PER_COPY = 1000


@dataclass(frozen=True, eq=False)
class Copy(Stored):
    pair: Pickled  # the state and the global variables, which may share objects
    seconds: float  # that it took to make
    metric_names: list[str]  # one list for the whole run, filled in when it is first measured

    def value(self) -> Any:
        return self.pair.value()[0]

    def footprint(self) -> int:
        return self.pair.footprint()


@dataclass(eq=False)
class Continuation(Stored):
    """A state that was not copied: it is some steps on from one that was."""

    kernel: "FileKernel"
    start: Copy
    steps: tuple[tuple[Parameters, Any], ...]  # the parameters and the seed of each
    seconds: float  # that they took
    copy: Copy | None = None  # once one has been needed

    @property
    def metric_names(self) -> list[str]:
        return self.start.metric_names

    def value(self) -> Any:
        return self.kernel.copied(self).value()

    def footprint(self) -> int:
        return self.start.footprint()

    def __reduce__(self) -> tuple[Any, ...]:
        copy = self.kernel.copied(self)
        return Copy, (copy.pair, copy.seconds, copy.metric_names)


State = Copy | Continuation


class FileKernel:
    """Each of the file's functions may change the state in place, as if it had a copy.

    Copying can take far longer than a step. So one working state goes from step to step, and is
    copied only now and then, unless the file could tell the difference.
    """

    def __init__(self, script: Script) -> None:
        self.script = script
        script.refuse_unused({k: f"Call it {v}." for k, v in MISNAMED.items() if not script.get(v)})
        script.refuse_misspelt(CALLED)
        self._init = _needed(script, "init", "params", "rng")
        self._step = _needed(script, "step", "state", "params", "rng")
        self._click = script.function("click", "state", "params", "rng", "x", "y")
        self._metrics = script.function("metrics", "state", "params")
        self._done = script.function("done", "state", "params")
        self._result = script.unused_function("result", "state", "params")
        self._working: tuple[State, Any] | None = None  # a state, and its value
        self._always_copies = any(map(uses_sets, script.trees)) or not all(
            only_reads(name, script.trees) for name in ("metrics", "done") if script.get(name)
        )
        self.step = update_wrapper(partial(self._stepped), script.get("step"))  # for its source

    def init(self, params: Parameters, rng: Generator) -> Copy:
        self._working = None
        self.script.variables.restore()
        with self.script.running("init", rng):
            value = self._init(params, rng)
            if value is None:
                raise InputError("init must return the first state.")
            state = self._copy(value, [])
            if self._always_copies:  # as it does whenever the state has a set
                _check_order(state)
        return state

    def _stepped(self, state: State, params: Parameters, rng: Generator) -> State:
        step = params, rng.bit_generator.seed_seq
        state = _nearest(state)
        began = perf_counter()
        value = self._take(state)
        with self.script.running("step", rng):
            value = _changed("step", self._step, value, params, rng)
            if self._always_copies:
                return self._copy(value, state.metric_names)
        seconds = perf_counter() - began
        if isinstance(state, Copy):
            after = Continuation(self, state, (step,), seconds)
        else:
            after = Continuation(self, state.start, (*state.steps, step), state.seconds + seconds)
        self._working = after, value
        is_due = after.seconds > STEPPING_PER_COPY * max(after.start.seconds, QUICKEST_COPY)
        return self.copied(after) if is_due or len(after.steps) == MOST_STEPS_PER_COPY else after

    def click(self, state: State, params: Parameters, rng: Generator, x: float, y: float) -> Copy:
        assert self._click
        value = self.copy_of(state)
        with self.script.running("click", rng):
            value = _changed("click", self._click, value, params, rng, x, y)
            return self._copy(value, state.metric_names)

    def copied(self, state: State) -> Copy:
        if isinstance(state, Copy):
            return state
        state.copy = state.copy or self._catch_up(state)
        return state.copy

    def _catch_up(self, state: Continuation) -> Copy:
        if not self._always_copies:
            value = self._take(state)
            with self.script.attribute_errors("step"):
                copy = self._copy(value, state.metric_names)
            if not self._always_copies:
                self._working = copy, value
                return copy
        again: State = state.start  # a copy has shown that each of these steps needed one
        for params, seed in state.steps:
            again = self._stepped(again, params, default_rng(seed))
        return self.copied(again)

    def copy_of(self, state: State) -> Any:
        """Its value, for a function that may change it. The global variables are set to match."""
        value, variables = self.copied(state).pair.value()
        self._working = None
        self.script.variables.assign(variables)
        return value

    def _take(self, state: State) -> Any:
        """As `copy_of`, but it uses up the working state if that is the one."""
        state = _nearest(state)
        working, self._working = self._working, None
        if working and working[0] is state:
            return working[1]
        if isinstance(state, Copy) or self._always_copies:
            return self.copy_of(state)
        value = self.copy_of(state.start)
        for params, seed in state.steps:
            with self.script.running("step", rng := default_rng(seed)):
                value = _changed("step", self._step, value, params, rng)
        return value

    def _read(self, state: State) -> Any:
        """Its value, for `metrics` or `done`."""
        value = self._take(state)
        if not self._always_copies:
            self._working = _nearest(state), value
        return value

    def _copy(self, value: Any, metric_names: list[str]) -> Copy:
        variables = self.script.variables
        began = perf_counter()
        try:
            pair, parts = pickled_with_parts((value, variables.values()))
        except TypeError as error:
            variables.saved()  # which names the variable, if one is at fault
            raise InputError(f"The state cannot be copied for rewinding: {error}.") from error
        except RecursionError as error:
            raise InputError("The state is nested too deeply to be copied.") from error
        if not self._always_copies:
            self._always_copies = variables.may_share(parts) or _differs_from_copy(parts)
        return Copy(pair, perf_counter() - began, metric_names)

    def metrics(self, state: State, params: Parameters) -> Metrics:
        names = state.metric_names
        with self.script.attribute_errors("metrics"):
            if self._metrics:
                return checked_metrics(self._metrics(self._read(state), params), names)
            values = checked_metrics(_default_metrics(self._read(state)), [])
        names[:] = names or (["mean"] if "mean" in values else values)
        return {name: values.get(name) for name in names}

    def done(self, state: State, params: Parameters) -> bool:
        if not self._done:
            return False
        with self.script.attribute_errors("done"):
            return bool(self._done(self._read(state), params))

    def result(self, state: State, params: Parameters) -> Result:
        if not self._result:
            return {}
        with self.script.attribute_errors("result"):
            given = self._result(self.copy_of(state), params)
            found = json.loads(json.dumps(given, default=_as_json))
        return found if isinstance(found, dict) else {"value": found}


def _nearest(state: State) -> State:
    """Its copy, if it has one."""
    return state if isinstance(state, Copy) else state.copy or state


def _changed(name: str, function: Function, value: Any, *rest: object) -> Any:
    """What the function returns or, if it only worked in place, what it worked on."""
    returned = function(value, *rest)
    if returned is None and _is_immutable(value):
        raise InputError(f"{name} must return the new state.")
    return value if returned is None else returned


def _check_order(state: State) -> None:
    try:
        digest(state)
    except RecursionError as error:
        raise InputError(UNORDERED) from error


def _differs_from_copy(parts: Mapping[int, Any]) -> bool:
    """A copy of a set may have another order, and copies of arrays share no memory."""
    arrays = [part for part in parts.values() if isinstance(part, np.ndarray)]
    owners = {id(array if array.base is None else array.base) for array in arrays}
    has_sets = not {set, frozenset}.isdisjoint(map(type, parts.values()))
    return has_sets or len(owners) < len(arrays) or not all(a.flags.forc for a in arrays)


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


def _default_metrics(state: Any) -> dict[str, object]:
    """What a file with no metrics might chart. A list that begins empty keeps to its length."""
    if isinstance(state, Real):
        return {"value": state}
    parts = state if isinstance(state, Mapping) else getattr(state, "__dict__", {})
    if own := {k: v for k, v in parts.items() if isinstance(k, str) and isinstance(v, Real)}:
        return {**own}
    length = {"length": len(state) if isinstance(state, Sized) else None}
    array = numbers(state) if isinstance(state, np.ndarray | list) else None
    return {**length} if array is None else {"mean": array.mean(), **length}
