"""A file's `init` and `step`, made as pure as the kernel contract asks."""

import ast
from collections.abc import Mapping, Sized
from copy import deepcopy
from functools import partial, update_wrapper
from numbers import Real
from typing import Any

import numpy as np
from numpy.random import Generator

from sandbox.core.actions import FARTHEST
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters
from sandbox.core.states import digest
from sandbox.user_scenes.guess import numbers
from sandbox.user_scenes.script import Function, Script

NEEDS = "A scene needs init(params, rng) and step(state, params, rng), or a genome and fitness."
LARGEST = 1e300  # that a chart can show
MISNAMED = {"setup": "init", "update": "step", "render": "draw", "metric": "metrics"}
STATES = "A state may hold only arrays, numbers, text, lists, dicts, sets and plain objects."


class FileKernel:
    """Each of the file's functions is handed a copy of the state, so it may change it in place."""

    def __init__(self, script: Script) -> None:
        self.script = script
        script.refuse_idle({k: f"Call it {v}." for k, v in MISNAMED.items() if not script.get(v)})
        self._init = _needed(script, "init", "params", "rng")
        self._step = _needed(script, "step", "state", "params", "rng")
        self._click = script.function("click", "state", "params", "rng", "x", "y")
        self._metrics = script.function("metrics", "state", "params")
        self._done = script.function("done", "state", "params")
        self._names: dict[tuple[object, ...], list[str]] = {}  # of the metrics, for each start
        for name in "step", "click":
            _refuse_globals(script, name)
        self.step = update_wrapper(partial(self._stepped), script.get("step"))  # for its source

    def init(self, params: Parameters, rng: Generator) -> Any:
        with self.script.running("init", rng):
            state = self._init(params, rng)
            if state is None:
                raise InputError("init must return the first state.")
            try:
                digest(state)
            except TypeError as error:
                raise InputError(f"{error} {STATES}") from error
            except RecursionError as error:
                raise InputError("The state contains itself, or is nested too deeply.") from error
            return deepcopy(state)

    def _stepped(self, state: Any, params: Parameters, rng: Generator) -> Any:
        with self.script.running("step", rng):
            return _changed("step", self._step, state, params, rng)

    def click(self, state: Any, params: Parameters, rng: Generator, x: float, y: float) -> Any:
        assert self._click
        with self.script.showing("click"), self.script.running("click", rng):
            return _changed("click", self._click, state, params, rng, x, y)

    def metrics(self, state: Any, params: Parameters) -> Metrics:
        with self.script.attribute_errors("metrics"):
            found = self._metrics(deepcopy(state), params) if self._metrics else _evident(state)
            if isinstance(found, Real):
                found = {"value": found}
            if not (isinstance(found, Mapping) and found):
                raise InputError('metrics must return a dict, such as {"alive": 3}.')
            values = {str(name): _number(name, value) for name, value in found.items()}
            usual = ["mean"] if "mean" in values and not self._metrics else list(values)
            names = self._names.setdefault(params.fixed(), usual)
            if self._metrics and (odd := values.keys() ^ names):
                raise InputError(
                    f"metrics must return {min(odd)} at every step. Use None when it has no value."
                )
            return {name: values.get(name) for name in names}

    def done(self, state: Any, params: Parameters) -> bool:
        with self.script.attribute_errors("done"):
            return bool(self._done and self._done(deepcopy(state), params))

    def result(self, state: Any, params: Parameters) -> Result:
        return {}


def _needed(script: Script, name: str, *roles: str) -> Function:
    if function := script.function(name, *roles):
        return function
    raise script.user_error(f"There is no {name}. {NEEDS}")


def _refuse_globals(script: Script, name: str) -> None:
    for node in ast.walk(script.node(name) or ast.Pass()):
        if isinstance(node, ast.Global):
            message = f"A global variable cannot be rewound. Keep {node.names[0]} in the state."
            raise script.user_error(message, node.lineno)


def _changed(name: str, function: Function, state: Any, *rest: object) -> Any:
    """What the function returns or, if it only worked in place, what it worked on."""
    copy = deepcopy(state)
    returned = function(copy, *rest)
    if returned is None and copy is state:
        raise InputError(f"{name} must return the new state.")
    return copy if returned is None else deepcopy(returned)  # it may be a table of the file's own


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
