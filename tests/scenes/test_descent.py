import numpy as np
import pytest

from sandbox.core.actions import Change
from sandbox.core.view import View
from sandbox.kernels.landscapes import HIMMELBLAU
from scenes.descent import SCENE
from scenes.descent.explain import working
from tests.support.runs import moment, timeline
from tests.support.seeds import margins, story


@pytest.mark.parametrize(
    ("preset", "step", "words"),
    [
        ("default", 240, "The gradient turtle ends lowest"),
        ("zig-zag", 6, "zig-zag"),
        ("diverge", 6, "The rate is too large: the step overshoots"),
        ("diverge", 40, "rate is too large, so"),
        ("crawl", 6, "ten times as long"),
        ("momentum", 12, "Momentum carries"),
        ("cone", 15, "passes the bottom"),
    ],
)
def test_the_narration_says_why(preset, step, words):
    assert words in SCENE.narrate(moment("descent", step, preset), View())


def test_sliding_off_a_saddle_is_not_blamed_on_the_rate():
    now = moment("descent", 99, "formula", formula="x^2 - y^2", method="gradient")
    assert now.state.racers["gradient"].fate == "off the map"
    assert "lowest at the edge" in SCENE.narrate(now, View())


def test_rosenbrocks_valley_stops_the_climber_and_not_the_gradient():
    now = moment("descent", 900, "rosenbrock")
    assert now.state.racers["climb"].steps < 20
    assert now.metrics["climb"] > 1 and now.metrics["gradient"] < 1e-3


def test_each_corner_of_himmelblau_has_its_own_minimum(lecturer):
    lecturer.open("descent", "himmelblau", method="gradient")
    for minimum in HIMMELBLAU.minima:
        lecturer.click("map", tuple(4.8 * np.sign(minimum)))
        lecturer.session.seek(lecturer.moment.step + 240)
        assert lecturer.frame().moment.state.racers["gradient"].place == pytest.approx(
            minimum, abs=0.01
        )


def told(**values):
    return " ".join(words for _, words in story("descent", 30, method="gradient", **values))


def test_momentum_is_not_blamed_for_an_overshoot_that_the_rate_would_make():
    words = told(learning_rate=0.09, momentum=0.01)
    assert "without momentum" in words and "Momentum carries" not in words


@pytest.mark.parametrize(
    ("surface", "rate", "small"),
    [("bowl", 0.04, False), ("bowl", 0.002, True), ("himmelblau", 0.002, False)],
)
def test_a_rate_is_small_by_the_ground_and_not_by_the_time_limit(surface, rate, small):
    assert ("rate is small" in told(surface=surface, learning_rate=rate, limit=4)) == small


def test_three_rates_to_try():
    smooth, jagged, wild = (told(learning_rate=rate) for rate in (0.04, 0.09, 0.11))
    assert "passes the bottom" not in smooth and "zig-zag" in jagged and "off the map" in wild


def test_momentum_does_the_work_of_its_preset():
    assert next(margins("descent", 120, "momentum")) > 1


def test_explain_works_the_step_that_was_taken():
    line = timeline("descent", "momentum")
    line.seek(6)
    line.act(Change("learning_rate", 1))
    racer = line.moment().state.racers["gradient"]
    _, push, _, total = working(racer)
    assert push.terms[0].value == "−0.002"
    assert total.result == "({:.3f}, {:.3f})".format(*racer.last_step).replace("-", "−")


@pytest.mark.parametrize(("method", "words"), [("climb", "lower: east"), ("anneal", "2 moves")])
def test_explain_shows_the_candidates_of_the_other_racers(lecturer, method, words):
    assert words in lecturer.open("descent", step=20, method=method).press("e", "pagedown").words
