"""Claims about most seeds."""

from sandbox.core.view import View
from tests.support.runs import moment, timeline


def over_seeds(name, step, preset="default", seeds=10, **values):
    return [moment(name, step, preset, seed, **values) for seed in range(seeds)]


def most(truths):
    truths = list(truths)
    return sum(truths) >= 0.7 * len(truths)


def story(name, steps, preset="default", seed=0, **values):
    """Each moment of a run, with its narration."""
    line = timeline(name, preset, seed, **values)
    for step in range(steps + 1):
        now = line.seek(step)
        yield now, line.run.scene.narrate(now, View())
        if now.done:
            return


def margins(name, steps, preset="default", seeds=10, **values):
    """By how much each seed beats its control."""
    for seed in range(seeds):
        run = timeline(name, preset, seed, **values).run
        control = run.scene.control(run.params)
        real, without = (
            list(each.play(steps))[-1].metrics[control.metric] for each in (run, run.controlled())
        )
        yield real - without if control.better == "higher" else without - real
