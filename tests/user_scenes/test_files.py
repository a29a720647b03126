"""A scene file stands wherever a scene's name does, and is run only when it is named."""

import csv
import json
import pickle
import re
from pathlib import Path

import pygame
import pytest

import sandbox
from sandbox.core.actions import Change, Edit
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.states import unpacked
from sandbox.formats.files import asset
from sandbox.formats.recipes import SceneFileError
from sandbox.formats.stored import open_stored
from sandbox.user_scenes import has_changed, open_scene, reloaded
from sandbox.user_scenes.params import OPTIONS
from scenes import SCENES
from tests.support.commands import ROOT, paperbag
from tests.support.frames import flaws

EXAMPLES = sorted(asset("examples").glob("*.py"))
FOREST = asset("examples", "forest.py").read_text("utf-8")


def show(lecturer, path, **values):
    lecturer.player.show(Recipe((begin(open_scene(path), 1, values=values),)))
    return lecturer.press("right")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_keeps_the_contract_and_draws_cleanly(path, lecturer):
    sandbox.check(path)
    session = show(lecturer, path).session
    assert not flaws(session, (1024, 768)) and not flaws(session, (1024, 768), overlay="notes")


def test_a_files_own_flag_may_come_before_its_name():
    report = paperbag(
        "simulate --json --steps 1 --want 0.3", asset("examples", "schelling.py")
    ).json
    assert report["params"]["want"] == 0.3


def test_schelling_sorts_the_town_only_if_people_mind():
    rows = sandbox.sweep(
        asset("examples", "schelling.py"), seeds=1, steps=30, jobs=1, vary={"want": [0, 0.5]}
    )
    assert [round(row["alike"], 1) for row in rows] == [0.5, 0.9]


@pytest.mark.parametrize(
    ("name", "best"), [("knapsack", 104), ("queens", 0), ("wedding", 20), ("weasel", 28)]
)
def test_the_defaults_solve_a_small_problem_and_beat_their_control(name, best):
    path = asset("examples", f"{name}.py")
    assert sum(row["best"] == best for row in sandbox.sweep(path, seeds=3, jobs=1)) >= 2
    run = begin(open_scene(path), 0)
    real, control = (list(one.play(10))[-1].metrics["mean"] for one in (run, run.controlled()))
    assert real > control


def test_the_result_is_the_champion():
    run = sandbox.run(asset("examples", "queens.py"), seed=1)
    rows = run.result["champion"]
    assert run[-1].done and len(run) < 101
    assert all(len({row + way * i for i, row in enumerate(rows)}) == 12 for way in (-1, 0, 1))


def test_workers_run_the_file_and_its_prints_spoil_no_json(write):
    write(FOREST + "print('hello')")
    for jobs in 1, 2:
        paperbag(f"sweep mine.py --side 9 --seeds 2 --steps 3 --jobs {jobs} --csv {jobs}.csv")
    one, two = (list(csv.reader(Path(f"{jobs}.csv").read_text().splitlines())) for jobs in (1, 2))
    assert one == two and len(one) == 3
    assert paperbag("simulate mine.py --side 9 --json").json["steps"] == 1000
    assert "--lightning" in paperbag("simulate mine.py --help").out


def test_a_capture_runs_nothing_until_its_file_is_named(write):
    write(FOREST + "open('ran', 'w').close()")
    assert paperbag("record mine.py --steps 2 --size 320x240 --out a.png").status == 0
    Path("ran").unlink()
    status, _, err = paperbag("simulate a.png")
    assert status == 2 and "--scene mine.py" in err
    with pytest.raises(SceneFileError) as caught:
        open_stored(Path("a.png"), SCENES)
    assert caught.value.path == Path("mine.py") and not Path("ran").exists()
    Path("mine.py").rename("other.py")
    assert paperbag("simulate a.png --json --scene other.py").json["replay"] == "exact"
    write(FOREST.replace("luck < params.growth", "luck < 1"))
    assert "mine.py has changed" in paperbag("simulate a.png --scene mine.py").err


def test_a_saved_run_names_no_folder_and_no_output_replaces_the_file(write, tmp_path):
    path = write(FOREST).resolve()
    paperbag("simulate --steps 0 --save a.json", path)
    assert tmp_path.name not in Path("a.json").read_text()
    assert json.loads(Path("a.json").read_text())["scene_file"]["name"] == "mine.py"
    assert paperbag("simulate mine.py --csv mine.py --force").status == 2


def test_a_file_does_not_take_a_built_in_scenes_name(write):
    assert open_scene(write(FOREST, "life.py")).name == "life.py"


def test_a_click_names_the_cell_under_it(write, lecturer):
    show(lecturer, write(FOREST), side=5).drag("grid", (3.5, -0.5))
    assert lecturer.session.timeline.run.log[1] == (Edit("click", {"x": 3, "y": 0}),)
    assert unpacked(lecturer.moment.state)[0, 3] == 2


def test_a_click_beside_the_grid_does_nothing(write, lecturer):
    show(lecturer, write(FOREST), side=5)
    left, top, _, _ = next(z for z in lecturer.pointed.painted.zones if z.name == "click").rect
    lecturer.send(pygame.MOUSEBUTTONDOWN, pos=(left + 3, top + 3), button=1)
    assert not (lecturer.frame().session.timeline.run.log or "IndexError" in lecturer.notice)


def test_a_mistake_on_screen_is_not_called_our_fault(write, lecturer):
    show(lecturer, write(FOREST.replace("forest[grows]", "forest[grow]")))
    assert "mine.py, line 31: NameError" in lecturer.session.showing().failure
    assert not lecturer.player.messages.bugs


def test_a_full_scene_in_a_file_is_blamed_alike(write):
    text = (ROOT / "tests/support/walk.py").read_text("utf-8") + "SCENE = WALK"
    assert paperbag("simulate --steps 2 --preset shifted --json", write(text)).json["steps"] == 2
    line = 1 + text.partition("raise ZeroDivisionError")[0].count("\n")
    assert f"mine.py, line {line}: Zero" in paperbag("simulate mine.py --trouble step").err
    run = begin(open_scene(Path("mine.py")), 1, "shifted")
    assert pickle.loads(pickle.dumps(run)).params.stride == 2


def test_a_saved_file_comes_back_with_its_seed_and_what_still_fits(write):
    old = open_scene(write(FOREST))
    run = begin(old, 7, values={"side": 200, "growth": 0.05})
    run = run.then(1, Change("growth", 0.02)).then(2, Edit("click", {"x": 1, "y": 1}))
    assert not has_changed(old.source)
    write("")
    assert not has_changed(old.source)
    edits = [("high=300", "high=100"), ("0.0002", "0.003"), ("def click", "def unused")]
    text = FOREST
    for was, now in edits:
        text = text.replace(was, now)
    write(text)
    assert has_changed(old.source)
    new = reloaded(run, open_scene(old.source.path))
    assert (new.seed, new.log) == (7, {1: (Change("growth", 0.02),)})
    assert new.params.values() == {"growth": 0.05, "lightning": 0.003, "side": 60}


@pytest.mark.parametrize(
    ("line", "title", "unit"),
    [
        ("my_town", "My town", "step"),
        ("bag.py --genetic", "Bag", "generation"),
        ("queens", "N queens", "generation"),
        ("party --from wedding", "Party", "generation"),
    ],
)
def test_new_writes_a_file_that_works_and_replaces_none(line, title, unit, write):
    assert paperbag(f"new {line}").status == 0
    scene = open_scene(next(Path().glob("*.py")))
    assert (scene.title, scene.unit) == (title, unit)
    assert "--force" in paperbag(f"new {line}").err


def test_new_hides_no_module(write):
    assert paperbag("new random").status == 2


@pytest.mark.parametrize("command", ["", "simulate", "sweep", "record"])
def test_every_option_of_ours_is_refused_as_a_parameters_name(command, write):
    write("def init(): return 1\ndef step(x): return x")
    flags = re.findall(r"^  (?:-h, )?--([\w-]+)", paperbag(f"{command} mine.py --help").out, re.M)
    assert flags and {flag.replace("-", "_") for flag in flags} <= {*OPTIONS, "debug"}
