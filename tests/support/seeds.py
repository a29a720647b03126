"""Claims about most seeds."""

import math

from sandbox.core.run import begin
from sandbox.core.view import View
from scenes import SCENES
from tests.support.runs import end_of, ending, remember, timeline


def over_seeds(name, step, preset="default", seeds=10, **values):
    return list(each_seed(name, step, preset, seeds, **values))


def each_seed(name, step, preset="default", seeds=10, **values):
    """Each is played only when it is needed."""
    return (end_of(name, step, preset, seed, **values) for seed in range(seeds))


def most(truths, of=None):
    """Whether 7 in 10 are true. If it is told how many there are, it stops once it is sure."""
    if of is None:
        truths = list(truths)
        of = len(truths)
    needed = math.ceil(7 * of / 10)
    for truth in truths:
        needed -= bool(truth)
        if needed <= 0:
            return True
    return False


def story(name, steps, preset="default", seed=0, **values):
    """Each moment of a run, with its narration."""
    line = timeline(name, preset, seed, **values)
    for step in range(steps + 1):
        now = line.seek(step)
        yield now, line.run.scene.narrate(now, View())
        if now.done:
            break
    remember(line)


def margins(name, steps, preset="default", seeds=10, **values):
    """By how much each seed beats its control."""
    for seed in range(seeds):
        run = begin(SCENES[name], seed, preset, values)
        control = run.scene.control(run.params)
        real, without = (
            ending(each, steps).metrics[control.metric] for each in (run, run.controlled())
        )
        yield real - without if control.better == "higher" else without - real
