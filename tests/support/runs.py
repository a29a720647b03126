"""Runs, in one line."""

from sandbox.core.run import begin
from sandbox.core.timeline import Timeline
from scenes import SCENES


def timeline(name, preset="default", seed=0, **values):
    return Timeline(begin(SCENES[name], seed, preset, values))


def moment(name, step, preset="default", seed=0, **values):
    """The run at that step, or at its end if that comes first."""
    return timeline(name, preset, seed, **values).seek(step)
