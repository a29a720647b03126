"""What runs in the process of a user's file: it holds the real scene, and calls its methods."""

import marshal
import os
import secrets
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import fields, replace
from functools import lru_cache
from importlib import invalidate_caches
from inspect import Signature, signature, unwrap
from pathlib import Path
from time import perf_counter
from types import FunctionType, MethodType
from typing import Any, NamedTuple

import cloudpickle
from numpy.random import Generator

from sandbox.core.answers import hiding_answers
from sandbox.core.errors import InputError, describe
from sandbox.core.kernel import Metrics
from sandbox.core.moment import AnySnapshot, Snapshot
from sandbox.core.params import Parameters
from sandbox.core.random_search import RandomSearch
from sandbox.core.run import AnyRun
from sandbox.core.scene import AnyScene, Explanation, Picture, Scene
from sandbox.core.source import Source
from sandbox.core.spec import Spec, Value
from sandbox.core.states import unpacked, weight
from sandbox.core.view import Choices, Gesture
from sandbox.user_scenes.building import build_scene
from sandbox.user_scenes.limits import TIMER, Limits
from sandbox.user_scenes.messages import (
    Reference,
    find,
    is_users,
    read_message,
    read_state,
    write_message,
    write_state,
)
from sandbox.user_scenes.modules import PREFIX
from sandbox.user_scenes.process import Ask
from sandbox.user_scenes.scene import FileScene
from sandbox.user_scenes.script import Script

PICTURE_FACTS = ("idea", "mouse", "choices", "motion")
SCENE_FACTS = (
    *("name", "title", "topic", "digit", "unit", "notes", "presets", "poster", "suffixes"),
    *("lasting", "params_clearing_edits", "format_2", "has_users_metrics"),
)
METHODS = {
    name: method
    for base in (Picture, Explanation, Scene)
    for name, method in vars(base).items()
    if isinstance(method, FunctionType) and not name.startswith("_")
}
STATES_KEPT = 12  # ready for use, so that the methods that draw one frame share them
BYTES_KEPT = 128 << 20
LARGEST_STATE = 500 << 20  # bytes; Paper Bag's own process must hold several
Origin = bytes | tuple[AnyRun, AnySnapshot | None, int]  # a state, or the way to its step
Saved = tuple[str, bytes]  # a state's key, and its bytes
Step = tuple[int, Parameters, Metrics, bool]  # a snapshot without its states
Values = tuple[tuple[str, Value], ...]


class Description(NamedTuple):
    """Of a scene, its explanation or its game."""

    facts: dict[str, Any]
    methods: list[str]  # the ones that it overrides
    keys: dict[str, str]  # with their labels
    uses_view: bool


class Outline(NamedTuple):
    """What is needed to make a Scene that stands for the real one."""

    pictures: dict[str, Description]  # by role
    specs: dict[str, Spec]
    edits: dict[str, Signature]


class Surroundings(NamedTuple):
    folder: Path
    environment: dict[str, str]
    import_path: list[str]


class Batch(NamedTuple):
    steps: list[Step]
    key: str  # of the last state
    size: int
    data: bytes | None  # if it was saved


class Reply(NamedTuple):
    result: Any
    error: Exception | None
    hidden_answers: list[str]
    helpers: list[Source]  # the ones that no earlier reply had


class Host:
    """One loaded file. It gives what the references in a request stand for."""

    def __init__(self, scene: AnyScene) -> None:
        self.scene = scene
        self.script: Script = vars(scene)["script"]
        self.params = lru_cache(16)(self._params)
        self._told_helpers: list[Source] = []
        self._states: dict[str, tuple[Any, int]] = {}  # with their sizes; the latest used is last

    def picture(self, role: str) -> Any:
        return getattr(self.scene, role) if role else self.scene

    def _params(self, values: Values) -> Any:
        params = self.scene.params(**dict(values))
        with suppress(InputError):  # `prepare` itself will be asked
            return self.scene.prepare(params)
        return params

    def state(self, key: str, size: int, origin: Callable[[], Origin]) -> Any:
        """Paper Bag is asked for it only if it is not at hand."""
        if key in self._states:
            state, _ = self._states.pop(key)
        elif isinstance(given := origin(), bytes):
            state = read_state(given)
        else:
            run, start, step = given
            state = list(run.play(step, start))[-1].state
        self._keep(key, state, size)
        return state

    def choices(self, module: str, name: str, values: dict[str, Any]) -> Any:
        return find(module, name)(**values)

    def callback(self, number: int) -> Callable[..., Any]:
        return lambda *args: read_message(_ask(write_message((number, args), _refer)), self)

    def save(self, state: object) -> Saved:
        try:
            data = write_state(state)
        except (TypeError, RecursionError) as error:
            raise self.script.user_error(f"The state cannot be copied: {error}.") from error
        if len(data) > LARGEST_STATE:
            raise self.script.user_error(f"The state is larger than {LARGEST_STATE >> 20} MB.")
        return self.keep(state, len(data)), data

    def keep(self, state: object, size: int) -> str:
        self._keep(key := secrets.token_hex(8), state, size)
        return key

    def _keep(self, key: str, state: object, size: int) -> None:
        self._states[key] = state, size
        most = min(STATES_KEPT, max(2, BYTES_KEPT // size))
        for old in list(self._states)[:-most]:
            del self._states[old]

    def new_helpers(self) -> list[Source]:
        new = [helper for helper in self.script.helpers if helper not in self._told_helpers]
        self._told_helpers += new
        return new


_host: Any = None  # the Host, once a file has been loaded
_ask: Ask


def respond(request: bytes, limits: Limits, ask: Ask) -> bytes:
    global _ask
    _ask = ask
    try:
        function, args, hides_answers = read_message(request, _host)
        with ExitStack() as stack:
            hidden = stack.enter_context(hiding_answers()) if hides_answers else []
            TIMER.start(limits)
            stack.callback(TIMER.stop)
            result = function(*args)
        return write_message(Reply(result, None, hidden, _new_helpers()), _refer)
    except Exception as error:
        return write_message(Reply(None, _portable(error), [], _new_helpers()), _refer)


def _new_helpers() -> list[Source]:
    return _host.new_helpers() if _host else []


def _portable(error: Exception) -> Exception:
    portable = error
    if type(error).__module__.partition(".")[0] not in ("builtins", "sandbox"):
        portable = RuntimeError(describe(error))
    if not isinstance(error, InputError):
        portable.add_note("".join(traceback.format_exception(error)))
    return portable


def _refer(value: Any) -> Reference | None:
    """Nothing of the user's own classes is sent, since only this process has them."""
    match value:
        case Scene():
            return ("scene",)
        case Parameters():
            return "params", value.values()
        case Snapshot() if value.state is not None:
            empty = replace(value, state=None, before=None, following=None)
            return "snapshot", empty, _host.save(value.state), _host.save(value.before)
        case RandomSearch() if value.guess is not guess:
            problem = write_state((value.guess, value.problem))
            return "search", replace(value, guess=guess, problem=(problem,))
        case type() if issubclass(value, Choices) and is_users(value):
            defaults = {item.name: item.default for item in fields(value)}
            base = Gesture if issubclass(value, Gesture) else Choices
            return "choices", value.__module__, value.__qualname__, base, defaults
        case FunctionType() | MethodType() if is_users(value):
            return "function", marshal.dumps(unwrap(value).__code__)
    return None


# Paper Bag asks for these functions to be called.


def load(source: Source, helpers: Sequence[Source], surroundings: Surroundings) -> Outline:
    """Run the file. Nothing is kept of any earlier version."""
    global _host
    _host = None
    for name in [name for name in sys.modules if name.startswith(PREFIX)]:
        del sys.modules[name]
    with suppress(OSError):
        os.chdir(surroundings.folder)
    os.environ.clear()
    os.environ.update(surroundings.environment, MPLBACKEND="agg", PYGAME_HIDE_SUPPORT_PROMPT="1")
    sys.path[:] = surroundings.import_path
    invalidate_caches()  # a library may have been installed meanwhile
    _host = Host(build_scene(source, helpers))
    cloudpickle.register_pickle_by_value(_host.script.module)
    return _outline(_host.scene)


def _outline(scene: AnyScene) -> Outline:
    pictures = {"": _description(scene, PICTURE_FACTS + SCENE_FACTS)}
    for role in "explanation", "game":
        if picture := getattr(scene, role):
            pictures[role] = _description(picture, PICTURE_FACTS)
    specs = {
        name: replace(spec, when=spec.when and bool) for name, spec in scene.params.specs().items()
    }
    return Outline(pictures, specs, {name: _arguments(edit) for name, edit in scene.edits.items()})


def _description(picture: Picture[Any, Any], facts: Sequence[str]) -> Description:
    kind = type(picture)
    return Description(
        {name: getattr(picture, name) for name in facts if hasattr(picture, name)},
        [name for name, usual in METHODS.items() if getattr(kind, name, usual) is not usual],
        {key: command.label for key, command in picture.keys.items()},
        not isinstance(picture, FileScene),
    )


def _arguments(edit: Callable[..., Any]) -> Signature:
    """Without the types of its state, parameters and generator, or of what it returns."""
    whole = signature(edit, eval_str=True)
    arguments = list(whole.parameters.values())
    arguments[:3] = [argument.replace(annotation=argument.empty) for argument in arguments[:3]]
    return whole.replace(parameters=arguments, return_annotation=whole.empty)


def call_method(owner: object, name: str, *args: Any) -> Any:
    return getattr(owner, name)(*args)


def relevant(values: Mapping[str, Value]) -> list[str]:
    """The names of the parameters that matter. It refuses values that break a rule."""
    return [spec.name for spec in _host.scene.params(**values).relevant()]


def result(state: object, params: Parameters) -> Any:
    return _host.scene.kernel.result(state, params)


def guess(count: int, rng: Generator, problem: bytes) -> Any:
    function, args = read_state(problem)
    return function(count, rng, *args)


def inspect_state(function: Callable[[Any], Any], state: object) -> Any:
    return function(unpacked(state))


def export_state(state: object) -> bytes:
    return write_state(unpacked(state), with_classes=True)


def play(
    run: AnyRun,
    until: int,
    start: AnySnapshot | None,
    measure: bool,
    seconds: float,
    save_after: float,
) -> Batch:
    """One step after `start`, and as many more as fit in the time. Only the last state is kept.

    That state is also sent, if the batch has taken at least `save_after` seconds.
    An error after the first step ends the batch. The next one will meet it again.
    """
    began = perf_counter()
    steps: list[Step] = []
    try:
        for now in run.play(until, start, measure=measure):
            if now is not start:
                steps.append((now.step, now.params, now.metrics, now.done))
                state = now.state
                if perf_counter() - began >= seconds:
                    break
    except Exception:
        if not steps:
            raise
    if perf_counter() - began >= save_after:
        key, data = _host.save(state)
        return Batch(steps, key, len(data), data)
    size = weight(state)
    return Batch(steps, _host.keep(state, size), size, None)
