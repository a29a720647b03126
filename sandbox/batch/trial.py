"""Runs as experiments: played to the end elsewhere, and summed up over seeds."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.history import History
from sandbox.core.kernel import Metrics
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

    @staticmethod
    def of(run: AnyRun, seed: int, steps: int, follow: str | None) -> "Trial":
        return Trial(replace(run, seed=seed), steps, follow)

    def afresh(self) -> "Trial":
        """With a user's file run again, as it is for a trial in another process."""
        return pickle.loads(pickle.dumps(self)) if self.run.scene.source else self


def perform(trial: Trial) -> Outcome:
    history = History()
    curve = None
    for now in trial.run.play(trial.steps):
        if trial.follow:
            history.record(now.step, {trial.follow: now.metrics[trial.follow]})
    if trial.follow:
        steps, values = history.series(trial.follow, now.step, now.metrics[trial.follow])
        kept = sample_steps(len(steps) - 1).astype(int)
        curve = Curve(steps[kept], values[kept])
    return Outcome(now.step, now.done, dict(now.metrics), curve)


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
