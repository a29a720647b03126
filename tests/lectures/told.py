"""A cue's run, as its words tell of it.

A claim takes a `Told`, and gives phrases that the cue's words must contain, facts that must be
true, and the `Answer` that its question must mark.
"""

import re
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sandbox.core.run import begin
from sandbox.core.timeline import Timeline
from sandbox.core.view import Explaining, View
from sandbox.formats.scene_cues import LONGEST_RUN

ENDS = {}  # cues share runs, and some are slow


class Answer(NamedTuple):
    words: str | None

    @staticmethod
    def given(words, fact):
        return Answer(words if fact else None)


class Told:
    """Where the run stops, with its metrics there as attributes."""

    def __init__(self, cue, run=None, until=None):
        self.cue = cue
        if not cue.recipe:
            return
        self.run = run or cue.recipe.runs[0]
        self.until = until or cue.until or cue.recipe.step
        run = self.run
        key = run.scene.name, run.seed, str(run.params.values()), str(run.log), self.until
        if key not in ENDS:
            *_, ENDS[key] = self.run.play(self.until)
        end = ENDS[key]
        self.step = end.step
        self.state = end.state
        self.params = end.params
        self.result = self.run.scene.kernel.result(end.state, end.params)
        vars(self).update(end.metrics)

    @property
    def twin(self):
        return Told(self.cue, self.cue.recipe.runs[1], self.until)

    @property
    def first(self):
        return next(self.run.play(0)).metrics

    @cached_property
    def timeline(self):
        return Timeline(self.run)

    @property
    def narration(self):
        """Of the stage that the cue opens at, if it explains."""
        scene = self.run.scene
        moment = self.timeline.seek(self.step)
        if self.cue.view == "explain":
            return scene.explanation.narrate(moment, View(mode=Explaining(self.cue.stage)))
        return scene.narrate(moment, View())

    @property
    def to_the_end(self):
        return Told(self.cue, self.run, LONGEST_RUN)

    def at(self, step):
        return Told(self.cue, self.run, step)

    def but(self, **values):
        return Told(self.cue, self.run.holding(values), self.until)

    def preset(self, name):
        return Told(self.cue, begin(self.run.scene, self.run.seed, name), self.until)

    def seeds(self, count):
        """The same experiment on the first seeds, whatever the cue's own is."""
        return [Told(self.cue, replace(self.run, seed=seed), self.until) for seed in range(count)]

    def over(self, count, metric):
        return np.array([getattr(run, metric) for run in self.seeds(count)])

    def nearest(self, value):
        """The choice whose number is nearest to this."""

        def error(choice):
            return abs(float(re.search(r"\d[\d,]*", choice)[0].replace(",", "")) - value)

        return Answer(min(self.cue.question.choices, key=error))


def signed(height):
    return f"{height:.1f}".replace("-", "−")
