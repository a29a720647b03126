"""Formulas with no minimum, or with holes, in every scene that takes one."""

import pytest

from sandbox.core.errors import InputError
from sandbox.formats.formulas import read_formula
from sandbox.kernels.landscapes import Landscape
from scenes import SCENES
from scenes.common.formula_check import check_formula
from tests.support.frames import flaws, session_at

BRIEF = {
    "swarm": {"goal": "formula"},
    "climber": {"curve": "formula", "stride": 1, "fall": 2},
    "descent": {"surface": "formula", "limit": 12},
}


def surveyed(text, dimensions=2):
    return check_formula(Landscape(read_formula(text, dimensions), -5, 5, text), dimensions)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3", "flat"),
        ("sin(x)^2 + cos(x)^2", "flat"),
        ("x + y", "edge"),
        ("x^2 - y^2", "edge"),
        ("1/x", "no minimum"),
        ("log(x^2 + y^2)", "no minimum"),
        ("tan(x)", "no minimum"),
    ],
)
def test_a_formula_with_nothing_to_find_is_noticed(text, words):
    assert words in surveyed(text).warning


@pytest.mark.parametrize(
    "text",
    ["x^2", "sqrt(abs(x))", "-exp(-20*(x^2 + y^2))", "floor(abs(x))", "(x - 5)^2", "sqrt(x)"],
)
def test_a_true_bottom_gets_no_warning_however_sharp(text):
    assert surveyed(text) == (text == "sqrt(x)", "")


@pytest.mark.parametrize("name", BRIEF)
def test_a_formula_with_no_value_is_refused(name):
    with pytest.raises(InputError, match="undefined"):
        session_at(name, formula="log(-1 - x^2)", **BRIEF[name])


@pytest.mark.parametrize("name", BRIEF)
@pytest.mark.parametrize(("text", "words"), [("0", "flat"), ("log(x)", "no minimum")])
def test_the_scene_ends_or_says_so(name, text, words):
    session = session_at(name, 30, formula=text, **BRIEF[name])
    moment, scene = session.timeline.moment(), SCENES[name]
    assert moment.done == (name != "swarm")
    assert words in scene.narrate(moment, session.view)
    assert words in scene.remarks(moment.params)[0]
    assert not flaws(session, (1024, 768))
