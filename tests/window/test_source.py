import inspect
import math
import tomllib
from pathlib import Path

import pygame
import pytest

from sandbox.capture.render import Options, render
from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.formats.files import asset
from sandbox.formats.lectures import read_lecture
from sandbox.kernels import cannon
from sandbox.player.source.listing import parsed
from sandbox.player.source.outline import Outline
from sandbox.player.source_browser import SourceBrowser
from sandbox.user_scenes import load_scene, open_scene
from scenes import SCENES
from tests.support.desktop import needs_x
from tests.support.frames import blemishes, paint, session_at
from tests.support.walk import WITH_WALK

EXPLAINED = [name for name, scene in SCENES.items() if scene.explanation]
OPERATORS = b"""
from sandbox import bits
genome = bits(8)
def fitness(genes):
    return genes.sum()
def select(fitness, count, rng):
    return fitness.argsort()[-count:].repeat(2)[:count]
def cross(a, b, rng):
    return a | b
def mutate(genes):
    return genes[::-1]
"""


def trail(lecturer):
    return [function.listing.name for function in lecturer.player.frame().source.trail]


def lit(lecturer):
    excerpt = lecturer.player.frame().source
    lines = [line for line in excerpt.trail[-1].listing.lines if line.number in excerpt.lit]
    return ["".join(piece.words for piece in line.pieces) for line in lines]


def put_on(lecturer, scene):
    lecturer.player.show(Recipe((begin(scene, 0),)))
    return lecturer.frame().press("shift+e")


@pytest.mark.parametrize("name", EXPLAINED)
def test_every_stage_of_every_preset_lights_lines_that_can_be_reached_from_step(name):
    for preset in SCENES[name].all_presets():
        params = begin(SCENES[name], 0, preset).params
        fewer = {key: 40 for key in ("population", "cities") if (getattr(params, key, 0) or 0) > 40}
        session = session_at(name, 1, preset, **fewer)  # a traced step is slow
        stages = session.stages()
        moment = session.timeline.moment()
        outline = Outline(session.timeline.run, moment)
        plain = SCENES[name].explanation and SCENES[name].explanation.explained_function(moment)
        for stage in stages:
            spot = outline.find(stage, stages, plain)
            assert spot and len(spot.lines) > 1, (preset, stage)
            assert spot.trail[0] is outline.step
            for caller, callee in zip(spot.trail, spot.trail[1:], strict=False):
                assert plain or callee in caller.callees.values(), (preset, stage)


@pytest.mark.parametrize(
    ("name", "preset", "values", "stage", "holder"),
    [
        ("climber", "default", {}, "Propose", "anneal"),
        ("climber", "slanty", {}, "Propose", "climb"),
        ("descent", "default", {"method": "anneal"}, "Decide", "anneal"),
        ("descent", "default", {"method": "climb"}, "Decide", "climb"),
        ("salesman", "annealing", {}, "Chance", "annealing_round"),
        ("salesman", "genetic", {}, "Score", "evolve"),
        ("stocks", "default", {}, "Noise", "growth_factor"),
        ("stocks", "vasicek", {}, "Noise", "next_rates"),
    ],
)
def test_of_two_methods_the_one_that_ran_is_lit(name, preset, values, stage, holder):
    session = session_at(name, 1, preset, **values)
    spot = Outline(session.timeline.run, session.timeline.moment()).find(stage, session.stages())
    assert spot.trail[-1].listing.name == holder
    assert spot.trail[-1].turn < math.inf


def test_every_function_of_every_kernel_is_listed_letter_for_letter():
    for path in Path(cannon.__file__).parent.rglob("*.py"):
        written = path.read_text("utf-8")
        lines = written.split("\n")
        for first in parsed(written).functions:
            for number, _, pieces in parsed(written).listing(first).lines:
                assert "".join(piece.words for piece in pieces) == lines[number - 1].strip()


def test_a_stage_ends_at_a_blank_line_the_next_stage_or_the_end_of_its_block():
    text = "def f():\n\t# One: a\n\ta = 'é'; g()\n\t# Two: b\n\tb = 2  # Three: c\n\n\treturn"
    listing = parsed(text).listing(1)
    assert listing.stages == {"one": {2, 3}, "two": {4, 5}}
    assert [listing.calls[p.call] for p in listing.lines[2].pieces if p.call] == ["g"]
    assert listing.lines[2].indent == 4
    nested = "def f():\n  if 1:\n    # One: a\n    a = 1\n  return a"
    assert parsed(nested).listing(1).stages == {"one": {3, 4}}


@pytest.mark.parametrize("name", SCENES)
def test_no_word_is_cut_off_on_a_small_projector(name):
    session = session_at(name, 1)
    excerpt = SourceBrowser().excerpt(session.showing(), None)
    painted = paint(session, (1024, 768), source=excerpt)[1]
    pane = next(zone.rect for zone in painted.zones if zone.name == "source")
    painted.labels = [label for label in painted.labels if pane.overlaps(label.rect)]
    assert [label.words for label in painted.labels[:2]] == ["def", " step"]
    assert not blemishes(painted) and not painted.bugs


def test_the_text_is_the_kernels_own(lecturer):
    lecturer.open("cannon").press("shift+e")
    assert "".join(inspect.getsource(cannon.step).split()) in "".join(lecturer.words.split())
    assert "return" not in lecturer.press("escape").words


def test_explain_goes_into_the_function_that_holds_each_stage(lecturer):
    lecturer.open("nim", step=1).press("shift+e", "e")
    assert trail(lecturer) == ["step", "scored_state"]
    assert lit(lecturer.press("right"))[0].startswith("# Select:")
    assert trail(lecturer) == ["step", "offspring", "breed"]
    assert "breed(" in lit(lecturer.press("backspace"))[0]
    assert not lit(lecturer.press("e")) and trail(lecturer) == ["step"]


def walk_about(lecturer):
    lecturer.open("cannon", step=1).press("shift+e")
    assert trail(lecturer.click("call breed")) == ["step", "breed"]
    assert "Replace" not in lecturer.words
    assert "Replace" in lecturer.scroll("source", -5).scroll("source", -5).words
    assert trail(lecturer.click("call fittest")) == ["step", "breed", "fittest"]
    assert trail(lecturer.click("source", button=pygame.BUTTON_RIGHT)) == ["step", "breed"]
    assert trail(lecturer.click("caller", index=0)) == ["step"]
    assert trail(lecturer.press("enter")) == ["step", "breed"]
    assert "Replace" in lecturer.press(*["down"] * 30).words
    assert trail(lecturer.press("backspace", "backspace")) == ["step"]
    assert not lecturer.press("shift+e").player.frame().source


def test_going_in_and_out_and_scrolling(lecturer):
    walk_about(lecturer)


@needs_x
def test_going_about_with_real_hands(hands):
    walk_about(hands)


@pytest.mark.parametrize(("stage", "shown"), [(None, "Score: how"), ("cross", "Cross: each")])
def test_it_can_be_recorded(tmp_path, stage, shown):
    out = tmp_path / "source.svg"
    options = Options(size=(640, 360), steps=1, view="source", stage=stage)
    assert not render(Recipe((begin(SCENES["cannon"], 0),)), out, options).bugs
    assert shown in out.read_text("utf-8")


def test_a_users_own_operators_are_lit_in_their_stages(lecturer):
    put_on(lecturer, load_scene(Source("mine.py", OPERATORS))).press("e")
    for name in "fitness", "select", "cross", "mutate":
        assert trail(lecturer)[-1] == name
        assert lit(lecturer)[0].startswith(f"def {name}(")
        lecturer.press("right")
    assert lit(lecturer)[0].startswith("# Replace:")


def test_a_users_step_is_shown_without_its_folder(lecturer):
    path = asset("examples", "schelling.py")
    put_on(lecturer, open_scene(path)).click("call alike")
    assert trail(lecturer) == ["step", "alike"]
    assert "schelling.py" in lecturer.words and path.parent.name not in lecturer.words


def test_a_step_that_never_ends_can_still_be_read(lecturer):
    text = b"def init(): return 0\ndef step(state):\n    while True: pass"
    assert "while" in put_on(lecturer, load_scene(Source("endless.py", text))).words


def test_a_step_that_is_no_def_says_so(lecturer):
    text = b"def init(): return 0\nstep = lambda state: state + 1"
    assert "is not a def" in put_on(lecturer, load_scene(Source("terse.py", text))).words


@pytest.mark.parametrize("keys", [["shift+e"], ["shift+e", "e", "right"]])
def test_a_bookmark_brings_it_back_and_a_clickers_escape_leaves_it(lecturer, keys):
    before = lit(lecturer.open("cannon", step=2).press(*keys))
    lecturer.press("ctrl+b", "escape", "shift+e")
    path = lecturer.app.captures.folder / "lecture.toml"
    assert tomllib.loads(path.read_text())["cue"][0]["view"] == "source"
    assert lit(lecturer.drop(path).frame().press("escape", "escape")) == before


def test_a_stage_needs_an_explanation(tmp_path):
    path = tmp_path / "talk.toml"
    path.write_text('format = 2\n[[cue]]\nscene = "walk"\nview = "source"\nstage = 1')
    with pytest.raises(InputError, match="no explain view"):
        read_lecture(path, WITH_WALK)


def test_descent_lights_the_annealer_at_the_step_where_the_climber_gets_stuck(lecturer):
    run = begin(SCENES["descent"], 0, values={"learning_rate": 1})
    stuck = next(now for now in run.play(500) if now.state.racers["climb"].fate)
    assert stuck.before.racers["gradient"].fate
    lecturer.open("descent", step=stuck.step, learning_rate=1).press("shift+e", "e")
    assert lecturer.player.frame().source.trail[-1].listing.name == "anneal"
