import numpy as np
import pytest

from sandbox.core.view import Explaining, View
from scenes import SCENES
from scenes.dream.picture import champion_rows
from tests.support.frames import flaws, session_at
from tests.support.runs import moment

SCENE = SCENES["dream"]


def test_a_click_flips_that_cell_of_that_row(lecturer):
    before = lecturer.open("dream", step=2).moment.state
    after, best = lecturer.click("population", (4.5, -0.5)).moment.state, before.fitness.argmax()
    assert np.argwhere(before.rows != after.rows).tolist() == [[best, 4]]
    assert f"scores {after.rows[best].sum()}." in lecturer.words
    assert np.array_equal(SCENE.explanation.born(after), before.rows[:-1])


@pytest.mark.parametrize("preset", ["default", "elementary", "noise"])
def test_the_champion_on_show_earns_the_best_score(preset):
    now = moment("dream", 3, preset)
    rows = champion_rows(now.state, now.params)
    assert rows.shape == (33, 32) and rows[-1].sum() == now.metrics["best"]
    assert SCENE.explanation.score(rows[0], now) == now.metrics["best"]


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("default", "A perfect row"),
        ("majority", "A perfect row"),
        ("no-mutation", "is stuck"),
        ("noise", "guessing"),
    ],
)
def test_the_narration_says_how_it_ended(preset, words):
    assert words in SCENE.narrate(moment("dream", 20, preset), View())


def test_the_explanation_shows_who_goes_on(lecturer):
    lecturer.open("dream", "middle", step=2).press("e", "pagedown", "pagedown")
    assert "after gene 16" in lecturer.words and "survives" in lecturer.words


@pytest.mark.parametrize(("cells", "population"), [(2000, 2000), (40, 2), (40, 60)])
def test_large_and_small_populations_are_drawn_cleanly(cells, population):
    session = session_at("dream", 1, cells=cells, population=population)
    for session.view in View(), View(mode=Explaining(2)):
        assert not flaws(session, (1024, 768))
