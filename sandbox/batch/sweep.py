"""Runs every combination of some parameters for many seeds, and gives a row for each run."""

import math
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from itertools import product

from sandbox.batch.trial import Curve, Outcome, Trial, goal_of
from sandbox.batch.workers import Workers, outcomes
from sandbox.core.errors import InputError, describe, unknown
from sandbox.core.run import AnyRun, begin
from sandbox.core.source import plain
from sandbox.core.spec import Value
from sandbox.core.timeline import Timeline
from sandbox.core.words import count

MOST_RUNS = 1_000_000
MOST_SETTINGS = 10_000
OWN_COLUMNS = ("seed", "steps", "done")
Setting = tuple[Value, ...]  # a value for each varied parameter
Row = dict[str, Value]


class Sweep:
    def __init__(
        self,
        base: AnyRun,
        given: Mapping[str, object] | None,
        varied: Mapping[str, Sequence[Value]],
        seeds: range,
        steps: int | None,
    ) -> None:
        """`given` is what `base` was begun with, or None if it is a stored run.

        Every setting is made now, so that a bad one is refused before any run starts.
        """
        _check_size(varied, len(seeds))
        self.base = base
        self.varied = list(varied)
        self.seeds = seeds
        self.steps = steps
        self.runs = [
            _varying(base, given, dict(zip(varied, setting, strict=True)))
            for setting in product(*varied.values())
        ]
        self.total = len(self.runs) * len(seeds)
        first = Timeline(self.runs[0], budget=0).seek(0)
        self.chart = base.scene.chart(first)
        self.metrics = list(first.metrics)
        self.has_goal = base.scene.call(goal_of, self.runs[0], first) is not None
        self.followed: str | None = None
        self.against: str | None = None

        self.finished = 0
        self.failures = 0
        self.curves: dict[Setting, list[Curve]] = {}
        self.cut_short: Counter[Setting] = Counter()
        self.valueless: Counter[str] = Counter()  # by metric
        self._longest_cut = 0

    def follow(self, metric: str | None, against: str | None = None) -> None:
        """Keep each run's curve of this metric, or of the first on the scene's chart.

        It runs `against` the evaluations, or else against the step.
        """
        self.followed = metric or self.chart.lines[0].metric
        self.against = against
        for name in filter(None, (self.followed, against)):
            if name not in self.metrics:
                raise unknown("metric", name, self.metrics)

    @property
    def columns(self) -> list[str]:
        varied = [f"param_{name}" if name in self.metrics else name for name in self.varied]
        metrics = [f"metric_{name}" if name in OWN_COLUMNS else name for name in self.metrics]
        return ["seed", *varied, "steps", "done", *metrics, *["solved"] * self.has_goal]

    def rows(self, workers: Workers) -> Generator[Row | InputError, None, None]:
        """The rows in order. A run that failed gives its error instead."""
        trials = (
            Trial.of(run, seed, self._limit(run), self.followed, self.against)
            for run, seed in product(self.runs, self.seeds)
        )
        with closing(outcomes(workers, trials)) as finished:
            for trial, outcome in finished:
                yield self._take(trial.run, outcome)

    def _limit(self, run: AnyRun) -> int:
        return run.limit if self.steps is None else self.steps

    def setting(self, run: AnyRun) -> Setting:
        return tuple(plain(getattr(run.params, name)) for name in self.varied)

    def _take(self, run: AnyRun, outcome: Outcome | BaseException) -> Row | InputError:
        setting = self.setting(run)
        if isinstance(outcome, BaseException):
            self.failures += 1
            which = "".join(f", {n}={v}" for n, v in zip(self.varied, setting, strict=True))
            return InputError(f"seed {run.seed}{which} failed: {describe(outcome)}")
        self.finished += 1
        if not outcome.done and run.scene.ends(run.params):
            self.cut_short[setting] += 1
            self._longest_cut = max(self._longest_cut, outcome.steps)
        self.valueless.update(name for name in self.metrics if outcome.metrics.get(name) is None)
        if outcome.curve:
            self.curves.setdefault(setting, []).append(outcome.curve)
        metrics = map(outcome.metrics.get, self.metrics)
        cells = [run.seed, *setting, outcome.steps, int(outcome.done), *metrics]
        if self.has_goal:
            cells.append(int(bool(outcome.solved)))
        return dict(zip(self.columns, cells, strict=True))

    def warnings(self, metrics: Sequence[str]) -> list[str]:
        """Warnings about runs that were cut short, or that have no value for these metrics."""
        runs = count(self.finished, "run")
        said = []
        if cut := self.cut_short.total():
            where = f"{self.base.scene.unit} {self._longest_cut:,}"
            said.append(
                f"{cut:,} of {runs} {('was' if cut == 1 else 'were')} cut short at {where}."
            )
        for name in metrics:
            if missing := self.valueless[name]:
                said.append(f"{missing:,} of {runs} ended with no value for {name}.")
        return said


def _check_size(varied: Mapping[str, Sequence[Value]], seeds: int) -> None:
    for name, values in varied.items():
        if not values:
            raise InputError(f"No values were given for {name} to vary over.")
        if len(set(map(plain, values))) < len(values):
            raise InputError(
                "Two of those files have the same name, so their rows could not be told apart."
            )
    settings = math.prod(map(len, varied.values()))
    if settings > MOST_SETTINGS or settings * seeds > MOST_RUNS:
        raise InputError(
            f"That is {settings:,} settings of {seeds:,} seeds. "
            f"The limits are {MOST_SETTINGS:,} settings and {MOST_RUNS:,} runs."
        )


def _varying(base: AnyRun, given: Mapping[str, object] | None, setting: Row) -> AnyRun:
    if given is None:
        return base.holding(base.params.implied(setting) | setting)
    return begin(base.scene, base.seed, base.preset, {**given, **setting})
