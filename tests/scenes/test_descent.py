import numpy as np
import pytest

from sandbox.core.view import View
from sandbox.kernels.landscapes import HIMMELBLAU
from scenes.descent import SCENE
from tests.support.runs import moment


@pytest.mark.parametrize(
    ("preset", "step", "words"),
    [
        ("default", 240, "The gradient turtle ends lowest"),
        ("zig-zag", 6, "zig-zags"),
        ("diverge", 6, "The rate is too large: each step overshoots"),
        ("diverge", 40, "diverges: too large a rate"),
        ("crawl", 6, "far too short"),
        ("momentum", 12, "Momentum carries"),
        ("cone", 15, "overshoots the tip"),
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
