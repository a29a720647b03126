"""A run as a pure function of scene, seed, parameters and the user's actions."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic

from sandbox.core.actions import Action, Change, Edit, Log
from sandbox.core.budget import Budgeted, check_budget, exceeds_budget, has_budget
from sandbox.core.errors import InputError, unknown
from sandbox.core.heap import keep_freed_memory
from sandbox.core.kernel import P, S
from sandbox.core.moment import Snapshot
from sandbox.core.scene import Scene
from sandbox.core.seeds import EDIT, INIT, STEP, generator
from sandbox.core.source import Source
from sandbox.core.spec import Value
from sandbox.core.tasks import check_cancelled

ENDLESS_STEPS = 1000  # the default number of steps for a run with no end
LONGEST = 100_000  # the default limit for a run that ends, unless its scene knows a larger one
UNUSED = generator(0)  # passed to steps that use no random numbers, since making one is slow


@dataclass(frozen=True)
class Run(Generic[P, S]):
    """Immutable, so any thread or process may play it."""

    scene: Scene[P, S]
    seed: int
    params: P  # at the start, already prepared by the scene
    log: Log = field(default_factory=dict)
    preset: str = field(default="default", compare=False)  # the one that it was begun from

    def __post_init__(self) -> None:
        if self._budgeted:
            check_budget(self._budgeted.first_evaluations(self.params), self.params)

    @cached_property
    def _budgeted(self) -> Budgeted[P, S] | None:
        """The scene, if it counts its evaluations."""
        return self.scene if isinstance(self.scene, Budgeted) else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Parsed values, such as a formula's function, are made again in the other process."""
        return _unpickled, (self.scene, self.seed, self.params.values(), self.log, self.preset)

    @property
    def limit(self) -> int:
        """How many steps to play, if the user gives no number."""
        if not self.scene.ends(self.params):
            return ENDLESS_STEPS
        return max(LONGEST, self.scene.length(self.params) or 0)

    def play(
        self,
        until: int,
        start: Snapshot[P, S] | None = None,
        *,
        measure: bool = True,
        one_pass: bool = False,
    ) -> Iterator[Snapshot[P, S]]:
        """Every step from `start` (itself included) to `until`, or to the end if that is sooner.

        Without `measure`, only the last has the kernel's metrics. A caller who makes `one_pass`
        goes to the end and never back, which needs fewer messages to a user's file.
        """
        if self.scene.play_remotely:
            yield from self.scene.play_remotely(self, until, start, measure, one_pass)
            return
        now = start or self._first(measure)
        while now.step < until and not now.done:
            yield now
            check_cancelled()
            state, evaluations = now.following or self._following(now)
            now = self._settle(now.step + 1, state, now.state, now.params, evaluations, 0, measure)
        yield now if measure else self._settle_again(now, len(self.log.get(now.step, ())))

    def last(self, until: int, start: Snapshot[P, S] | None = None) -> Snapshot[P, S]:
        """The last of `play`. It is quicker, since it works out no metrics on the way."""
        [now] = deque(self.play(until, start, measure=False), maxlen=1)
        return now

    def settle(self, now: Snapshot[P, S], first: int) -> Snapshot[P, S]:
        """Take the actions logged at this step, from the `first` on, and measure the outcome."""
        return self.scene.call(Run._settle_again, self, now, first)

    def _settle_again(self, now: Snapshot[P, S], first: int) -> Snapshot[P, S]:
        evaluations = now.evaluations if self._budgeted else 0
        return self._settle(now.step, now.state, now.before, now.params, evaluations, first, True)

    def _first(self, measure: bool) -> Snapshot[P, S]:
        keep_freed_memory()
        state = self.scene.kernel.init(self.params, generator(self.seed, INIT))
        evaluations = 0
        if self._budgeted:
            evaluations = self._budgeted.evaluations(None, state, self.params)
            check_budget(evaluations, self.params)
        return self._settle(0, state, state, self.params, evaluations, 0, measure)

    def _following(self, now: Snapshot[P, S]) -> tuple[S, int]:
        """The next state, and the evaluations that the run will have used by then."""
        draws = self.scene.uses_rng(now.params)
        rng = generator(self.seed, STEP, now.step + 1) if draws else UNUSED
        state = self.scene.kernel.step(now.state, now.params, rng)
        if not self._budgeted:
            return state, 0
        return state, now.evaluations + self._budgeted.evaluations(now.state, state, now.params)

    def _settle(
        self, step: int, state: S, before: S, params: P, evaluations: int, first: int, measure: bool
    ) -> Snapshot[P, S]:
        for number, action in enumerate(self.log.get(step, ())[first:], first):
            if isinstance(action, Change):
                params = self.scene.prepare(params.changed({action.name: action.value}))
            else:
                rng = generator(self.seed, EDIT, step, number)
                state = self.scene.edits[action.name](state, params, rng, **action.args)
        kernel = self.scene.kernel
        metrics = kernel.metrics(state, params) if measure else {}
        done = bool(kernel.done(state, params))
        if not self._budgeted:
            return Snapshot(step, state, before if step else state, params, metrics, done)
        metrics = {**metrics, "evaluations": evaluations}
        now = Snapshot(step, state, before if step else state, params, metrics, done)
        return now if done or not has_budget(params) else self._within_budget(now)

    def _within_budget(self, now: Snapshot[P, S]) -> Snapshot[P, S]:
        """Some searches know what a step costs only when they have taken it, so it is tried."""
        state, evaluations = self._following(now)
        if exceeds_budget(evaluations, now.params):
            return replace(now, done=True)
        return replace(now, following=(state, evaluations))

    def then(self, step: int, action: Action) -> "Run[P, S]":
        """This run up to `step`, with one more action there. Later actions are dropped."""
        self.check(action)
        past = {at: actions for at, actions in self.log.items() if at <= step}
        return replace(self, log=past | {step: (*past.get(step, ()), action)})

    def check(self, action: Action) -> None:
        if isinstance(action, Edit):
            if action.name not in self.scene.edits:
                raise unknown("edit", action.name, self.scene.edits)
            action.check(self.scene.edits[action.name])
        elif not self.params.spec(action.name).live:
            raise InputError(f"{action.name} cannot change in the middle of a run.")
        else:
            self.params.spec(action.name).check(action.value)

    def changes(self, name: str, until: int) -> list[tuple[int, Value]]:
        """Each value that a parameter has had up to that step, and the step at which it was set."""
        values = {0: getattr(self.params, name)}
        for step in sorted(self.log):
            for action in self.log[step] if step <= until else ():
                if isinstance(action, Change) and action.name == name:
                    values[step] = action.value
        return [next(same) for _, same in groupby(values.items(), itemgetter(1))]

    def starting_with(self, edits: tuple[Edit, ...]) -> "Run[P, S]":
        return replace(self, log={0: edits} if edits else {})

    def restarted(self, reached: int) -> "Run[P, S]":
        """The run from its start, with the edits of step 0 and the lasting edits so far."""
        edits = [
            action
            for step in sorted(self.log)
            for action in self.log[step]
            if isinstance(action, Edit)
            and (step == 0 or (step <= reached and action.name in self.scene.lasting))
        ]
        return self.starting_with(tuple(edits))

    def controlled(self) -> "Run[P, S] | None":
        """The same run with its mechanism switched off throughout, if it has one to switch off."""
        control = self.scene.control(self.params)
        return self.holding(control.params) if control else None

    def holding(self, values: Mapping[str, object]) -> "Run[P, S]":
        """The run with these values from start to end. Later changes to them are dropped."""
        log = {
            step: tuple(a for a in actions if isinstance(a, Edit) or a.name not in values)
            for step, actions in self.log.items()
        }
        if values.keys() & self.scene.params_clearing_edits:
            log = {}
        params = self.scene.prepare(self.params.changed(values))
        return replace(self, params=params, log={at: kept for at, kept in log.items() if kept})


AnyRun = Run[Any, Any]


def _unpickled(
    scene: Scene[P, S], seed: int, values: Mapping[str, Value], log: Log, preset: str
) -> Run[P, S]:
    return Run(scene, seed, scene.prepare(scene.params.from_values(values)), log, preset)


def begin(
    scene: Scene[P, S],
    seed: int,
    preset: str = "default",
    values: Mapping[str, object] | None = None,
) -> Run[P, S]:
    """A new run of a preset. `values` override the preset's."""
    chosen = scene.preset(preset)
    given = values or {}
    file = given.get("file")
    defaults_for_file = (
        scene.defaults_for_file(file, {**chosen.values, **given})
        if isinstance(file, Source)
        else {}
    )
    laid = {**defaults_for_file, **chosen.values, **scene.params.implied(given), **given}
    params = scene.prepare(scene.params.from_values(laid))
    return Run(scene, seed, params, preset=preset).starting_with(chosen.edits)
