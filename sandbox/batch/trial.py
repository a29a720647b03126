"""One run of an experiment, and the average of many runs over their seeds."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.history import History
from sandbox.core.kernel import Metrics
from sandbox.core.moment import AnySnapshot
from sandbox.core.run import AnyRun

CURVE_POINTS = 200
STUDENT = (1.405, 0, 1.59, 2.556, 2.823, 2.372, 1.96)  # t at 95%, as a series in 1 / freedom


class Curve(NamedTuple):
    steps: Floats
    values: Floats


class Outcome(NamedTuple):
    steps: int
    done: bool
    metrics: Metrics
    curve: Curve | None
    solved: bool | None = None  # None where there is no goal
    goal: float | None = None


class Band(NamedTuple):
    """A mean with its 95% confidence interval."""

    steps: Floats
    mean: Floats
    low: Floats
    high: Floats


class Trial(NamedTuple):
    """What a worker is asked: to play a run for so many steps at most."""

    run: AnyRun
    steps: int
    follow: str | None = None  # the metric whose curve is wanted
    against: str | None = None  # the metric along that curve, in place of the step
    goal: float | None = None  # in place of the goal of a file that was loaded for this trial

    @staticmethod
    def of(
        run: AnyRun, seed: int, steps: int, follow: str | None, against: str | None = None
    ) -> "Trial":
        return Trial(replace(run, seed=seed), steps, follow, against)

    def afresh(self) -> "Trial":
        """The same trial, with a user's file loaded again so that it starts fresh."""
        return pickle.loads(pickle.dumps(self)) if self.run.scene.source else self


def perform(trial: Trial) -> Outcome:
    return trial.run.scene.call(_perform, trial)


def _perform(trial: Trial) -> Outcome:
    if trial.goal is not None:
        vars(trial.run.scene.kernel)["goal"] = lambda params: trial.goal
    history = History()
    curve = None
    followed = [name for name in (trial.follow, trial.against) if name]
    measure = bool(trial.follow) or trial.run.scene.has_users_metrics
    for now in trial.run.play(trial.steps, measure=measure):
        if trial.follow:
            history.record(now.step, {name: now.metrics[name] for name in followed})
    if trial.follow:
        steps, values = history.series(trial.follow, now.step, now.metrics[trial.follow])
        if trial.against:
            steps = history.series(trial.against, now.step, now.metrics[trial.against])[1]
        kept = sample_steps(len(steps) - 1).astype(int)
        curve = Curve(steps[kept], values[kept])
    goal = goal_of(trial.run, now)
    solved = None if goal is None else bool(now.state.reaches(goal))
    return Outcome(now.step, now.done, dict(now.metrics), curve, solved, goal)


def goal_of(run: AnyRun, now: AnySnapshot) -> float | None:
    """Only a genetic run has one."""
    kernel: Any = run.scene.kernel
    if not hasattr(now.state, "reaches") or "solved" in now.metrics:
        return None
    goal: float | None = kernel.goal(now.params)
    return goal


def sample_steps(last: float) -> Floats:
    return np.unique(np.linspace(0, last, CURVE_POINTS).round())


def band(curves: Sequence[Curve]) -> Band:
    """A run that ended early holds its last value; one with no value yet is left out."""
    steps = sample_steps(max(curve.steps[-1] for curve in curves))
    values = np.ma.masked_invalid([np.interp(steps, *curve) for curve in curves])
    runs, mean = values.count(axis=0), values.mean(axis=0).filled(np.nan)
    freedom = np.maximum(runs - 1, 1)
    student = np.polyval(STUDENT, 1 / freedom)
    with np.errstate(over="ignore", invalid="ignore"):
        margin = student * values.std(axis=0).filled(np.nan) / np.sqrt(freedom)
    return Band(steps, mean, mean - margin, mean + margin)


def geometric_band(curves: Sequence[Curve]) -> Band:
    """The band of the logarithms, which stays above zero. Every value must be positive."""
    steps, *logarithms = band([Curve(curve.steps, np.log(curve.values)) for curve in curves])
    return Band(steps, *map(np.exp, logarithms))
