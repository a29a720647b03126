"""A Scene that stands for the real one, which is in the process of a user's file."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, make_dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from time import perf_counter
from types import FunctionType, SimpleNamespace
from typing import Any, TypeVar

from sandbox.core.answers import answer, hidden_answers
from sandbox.core.commands import Command
from sandbox.core.errors import describe
from sandbox.core.moment import AnyMoment, AnySnapshot, Snapshot
from sandbox.core.params import Parameters, make_params_class
from sandbox.core.random_search import RandomSearch
from sandbox.core.run import AnyRun
from sandbox.core.scene import AnyScene, Explanation, Game, Scene
from sandbox.core.source import Source
from sandbox.core.spec import Spec, Value
from sandbox.core.states import Stored
from sandbox.core.tasks import check_cancelled
from sandbox.core.view import Choices, View
from sandbox.paint.page import Page
from sandbox.user_scenes import host
from sandbox.user_scenes.background import BackgroundResults
from sandbox.user_scenes.limits import Limits, current_limits, time_limit
from sandbox.user_scenes.messages import (
    Reference,
    make_function,
    read_message,
    read_state,
    write_message,
)
from sandbox.user_scenes.pictures import record, recording_page
from sandbox.user_scenes.pool import Loan, Pool
from sandbox.user_scenes.process import Process
from sandbox.user_scenes.script import StoppedError, UserCodeError

T = TypeVar("T")

BASES = {"": Scene, "explanation": Explanation, "game": Game}  # of a picture, by its role
UNTIL_KNOWN = {"narrate": "", "legend": ()}  # shown in place of a first answer that is late
GESTURES = ("pointer", "press", "paste", "check_second_view")
READING_FILES = ("prepare", "defaults_for_file", "with_dependents")  # these have no time limit
LONGEST_BATCH = 0.1  # seconds of steps in one request


@dataclass(frozen=True, eq=False)
class RemoteState(Stored):
    """The bytes of a state or, for one that was not sent, the way to reach it."""

    file: "RemoteFile"
    key: str
    size: int
    origin: host.Origin

    def value(self) -> Any:
        return read_state(self.file.call(host.export_state, self))

    def footprint(self) -> int:
        return self.size

    def inspect(self, function: Callable[[Any], T]) -> T:
        result: T = self.file.call(host.inspect_state, function, self)
        return result


class RemoteFile:
    """Makes calls in the file's process, and the scene whose methods make them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.helpers: list[Source] = []
        folder = source.path.parent if source.path and current_limits().marking else Path.cwd()
        self._surroundings = host.Surroundings(folder, dict(os.environ), list(sys.path))
        self._pool = Pool(source)
        self._results = BackgroundResults()
        self._references = _References(self)
        self._stopped: dict[object, tuple[int, StoppedError]] = {}
        self._remembered = lru_cache(32)(self._call_briefly)
        self._remembered_reading = lru_cache(8)(self.call)
        self.relevant = lru_cache(64)(self._relevant)
        with self._pool.borrowed() as loan:
            pictures, specs, edits = self._load(loan, current_limits())
        self._uses_view = pictures[""].uses_view
        made = {role: self._picture(role, description) for role, description in pictures.items()}
        self.scene: AnyScene = made.pop("")
        vars(self.scene).update(
            made,
            source=source,
            script=self,
            params=self._params_class(specs),
            kernel=SimpleNamespace(result=partial(self.call, host.result)),
            edits={name: _edit(signature) for name, signature in edits.items()},
            call=self.call,
            play_remotely=self._play,
        )

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        limits = current_limits()
        with self._pool.borrowed() as loan:
            if not loan.is_loaded:
                # Only the first loading is timed, since a limit may be meant for one picture.
                self._load(loan, limits._replace(seconds=None))
            reply = self._request(loan.process, limits, function, args)
        return self._result(reply)

    def _load(self, loan: Loan, limits: Limits) -> host.Outline:
        args = self.source, self.helpers, self._surroundings
        outline: host.Outline = self._result(self._request(loan.process, limits, host.load, args))
        loan.is_loaded = True
        return outline

    def _call_briefly(self, *call: Any) -> Any:
        with time_limit(per_fitness=True):
            return self.call(*call)

    def _request(
        self, process: Process, limits: Limits, function: Callable[..., Any], args: Any
    ) -> bytes:
        callbacks: list[Callable[..., Any]] = []
        refer = partial(_refer, callbacks)

        def respond(question: bytes) -> bytes:
            number, args = read_message(question, self._references)
            return write_message(callbacks[number](*args), refer)

        request = write_message((function, args, hidden_answers() is not None), refer)
        return process.request(request, limits, respond)

    def _result(self, message: bytes) -> Any:
        reply: host.Reply = read_message(message, self._references)
        self.helpers = [*self.helpers, *(h for h in reply.helpers if h not in self.helpers)]
        for text in reply.hidden_answers:
            answer(text)
        if reply.error:
            raise reply.error
        return reply.result

    def _play(
        self, run: AnyRun, until: int, start: AnySnapshot | None, measure: bool, one_pass: bool
    ) -> Iterator[AnySnapshot]:
        """In batches that grow, since a caller who measures may want only a few steps."""
        began = perf_counter()
        seconds = 0.0
        now = start
        if now:
            yield now
        while now is None or (now.step < until and not now.done):
            check_cancelled()
            origin = now and _as_start(now)
            save_after = began + LONGEST_BATCH - perf_counter() if one_pass else 0
            batch = self.call(host.play, run, until, origin, measure, seconds, save_after)
            last = batch.steps[-1][0]
            for step, params, metrics, done in batch.steps:
                way = run, origin, step
                if step == last:
                    state = RemoteState(self, batch.key, batch.size, batch.data or way)
                else:
                    state = RemoteState(self, f"{batch.key} {step}", batch.size, way)
                now = Snapshot(step, state, now.state if now else state, params, metrics, done)
                yield now
            wants_all = one_pass or not measure
            seconds = LONGEST_BATCH if wants_all else min(perf_counter() - began, LONGEST_BATCH)

    # The scene's methods

    def _picture(self, role: str, description: host.Description) -> Any:
        methods = {name: self._method(role, name) for name in description.methods}
        press = self._method(role, "press")
        members = description.facts | {name: staticmethod(m) for name, m in methods.items()}
        members |= {"role": role, "revision": property(lambda _: self._results.revision)}
        picture = type("RemotePicture", (BASES[role], _RemotePicture), members)()
        picture.keys = {
            key: Command((key,), label, partial(press, key))
            for key, label in description.keys.items()
        }
        return picture

    def _method(self, role: str, name: str) -> Callable[..., Any]:
        args = _Role(role), name
        if name == "draw":
            return partial(self._draw, role)
        if name in ("narrate", "legend", "chart"):
            return partial(self._describe_moment, role, name)
        call: Callable[..., Any] = self._call_briefly if name in GESTURES else self._remembered
        if name in READING_FILES:
            call = self._remembered_reading if name == "prepare" else self.call
        return partial(call, host.call_method, *args)

    def _draw(self, role: str, page: Page, moment: AnyMoment, view: View) -> None:
        view = view if self._uses_view else View()  # so that it is drawn once for each step
        slot = role, page.clip, page.mapping, page.twin, page.theme
        question = slot, page.box, page.scale, page.buttons, moment, view
        args = record, _Role(role), recording_page(page), moment, view
        ask = partial(self._within_limit, (role, "draw", moment.params), moment.step, *args)
        if recording := self._answer(slot, question, ask):
            try:
                recording.paint(page)
            except Exception as error:
                raise UserCodeError(f"{self.source.name}: In draw: {describe(error)}") from error

    def _describe_moment(self, role: str, name: str, moment: AnyMoment, *view: View) -> Any:
        view = view if self._uses_view else (View(),) * len(view)
        slot = role, name, moment.params.fixed()
        args = host.call_method, _Role(role), name, moment, *view
        ask = partial(self._within_limit, (role, name, moment.params), moment.step, *args)
        known = self._answer(slot, (slot, moment, view), ask)
        if known is None:
            return UNTIL_KNOWN[name] if name in UNTIL_KNOWN else ask()
        return known

    def _answer(self, slot: Any, question: Any, ask: Callable[[], Any]) -> Any:
        return self._results.get(slot, question, ask) if hidden_answers() is None else ask()

    def _within_limit(self, method: object, step: int, *call: Any) -> Any:
        """If it had to be stopped, it is not tried with those parameters from that step on."""
        if method in self._stopped and step >= self._stopped[method][0]:
            raise self._stopped[method][1]
        try:
            return self._call_briefly(*call)
        except StoppedError as error:
            self._stopped[method] = step, error
            raise

    # Its parameters

    def _params_class(self, specs: Mapping[str, Spec]) -> type[Parameters]:
        own = {
            name: replace(spec, when=spec.when and partial(self._is_relevant, name))
            for name, spec in specs.items()
        }
        members = {
            "specs": classmethod(lambda _: own),
            "_parsed": lambda _: [],
            "check": lambda params: self.relevant(params),
            "relevant": lambda params: [own[name] for name in self.relevant(params)],
        }
        fields = [(name, Any, field(default=spec.default)) for name, spec in specs.items()]
        return make_params_class(fields, Parameters, members)

    def _relevant(self, params: Parameters) -> list[str]:
        return list(self._call_briefly(host.relevant, params.values()))

    def _is_relevant(self, name: str, params: Parameters) -> bool:
        return name in self.relevant(params)


class _RemotePicture:
    role: str


@dataclass(frozen=True)
class _Role:
    """Stands for the scene, its explanation or its game in a request."""

    role: str


class _References:
    """Gives what the references in a reply stand for."""

    def __init__(self, file: RemoteFile) -> None:
        self._file = file
        self._choices: dict[tuple[str, str], type] = {}

    def scene(self) -> AnyScene:
        return self._file.scene

    def params(self, values: dict[str, Value]) -> Parameters:
        """They have been checked already."""
        params: Parameters = object.__new__(self._file.scene.params)
        vars(params).update(values, _readings={})
        return params

    def state(self, key: str, data: bytes) -> RemoteState:
        return RemoteState(self._file, key, len(data), data)

    def snapshot(self, empty: AnySnapshot, state: host.Saved, before: host.Saved) -> AnySnapshot:
        return replace(empty, state=self.state(*state), before=self.state(*before))

    def search(self, search: RandomSearch) -> RandomSearch:
        return replace(search, guess=self._guess)

    def _guess(self, *args: Any) -> Any:
        return self._file.call(host.guess, *args)

    def choices(self, module: str, name: str, base: type, defaults: dict[str, Any]) -> type:
        if (module, name) not in self._choices:
            fields = [(key, Any, field(default=value)) for key, value in defaults.items()]
            members = {"ORIGIN": (module, name)}
            kind = make_dataclass(name, fields, bases=(base,), namespace=members, frozen=True)
            self._choices[module, name] = kind
        return self._choices[module, name]

    def function(self, code: bytes) -> Any:
        """Only for showing its source."""
        return make_function(code, "")


def _refer(callbacks: list[Callable[..., Any]], value: Any) -> Reference | None:
    match value:
        case _RemotePicture() | _Role():
            return "picture", value.role
        case Parameters():
            return "params", tuple(value.values().items())
        case RemoteState():
            return "state", value.key, value.size, lambda: value.origin
        case Choices() if hasattr(value, "ORIGIN"):
            return "choices", *value.ORIGIN, vars(value)
        case FunctionType() if "<locals>" in value.__qualname__:  # such as a moment's `at`
            callbacks.append(value)
            return "callback", len(callbacks) - 1
    return None


def _as_start(now: AnySnapshot) -> AnySnapshot:
    """With only what is needed to go on from it."""
    return Snapshot(now.step, now.state, now.state, now.params, now.metrics, now.done)


def _edit(signature: object) -> Callable[..., Any]:
    """An action is checked against it. Only the real edit is called."""

    def edit() -> None: ...

    vars(edit)["__signature__"] = signature
    return edit
