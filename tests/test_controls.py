"""A default run shows the mechanism that its scene names: it beats the same run without it."""

import math
from itertools import islice

import pytest

from sandbox.core.run import begin
from scenes import SCENES
from tests.support.frames import flaws, session_at
from tests.support.runs import ending

SEEDS, WINS = 10, 7
STEPS = 1000
ENDLESS = 300  # steps of a run that has no end
BUDGETS = {
    *("population", "generations", "particles", "ants", "outings", "rounds", "epochs"),
    *("workers", "scouts", "inactive", "starts", "trials", "steps"),
}
CLAIMING = [name for name, scene in SCENES.items() if scene.control(scene.params())]


def score(run, control):
    """Higher is better. No value yet means that what it times has not happened."""
    steps = STEPS if run.scene.ends(run.params) else ENDLESS
    value = ending(run, steps).metrics[control.metric]
    if value is None:
        return -math.inf
    return value if control.better == "higher" else -value


def test_the_scenes_that_claim_a_mechanism_have_a_control():
    claims = "cannon nim robot dream swarm ants salesman bees climber pole walker density boundary"
    assert set(claims.split()) <= set(CLAIMING)


@pytest.mark.parametrize("name", CLAIMING)
def test_the_default_beats_its_control_on_seven_seeds_in_ten(name):
    runs = [begin(SCENES[name], seed) for seed in range(SEEDS)]
    control = SCENES[name].control(runs[0].params)
    wins = (run for run in runs if score(run, control) > score(run.controlled(), control))
    assert len(list(islice(wins, WINS))) == WINS  # the other seeds are not played


@pytest.mark.parametrize("name", CLAIMING)
def test_the_control_has_the_same_budget_and_is_named_on_screen(name):
    session = session_at(name)
    session.toggle_control()
    session.seek(2)
    session.tick(0)
    first, second = session.runs
    specs = first.params.specs()
    changed = {key for key in specs if getattr(first.params, key) != getattr(second.params, key)}
    assert first.seed == second.seed and changed and not changed & BUDGETS
    assert changed <= first.scene.control(first.params).params.keys()
    assert not flaws(session, (1024, 768)) and not flaws(session, (1920, 1080), "dark")
