"""Whatever a release stored opens whole. These samples are never written again, only added to."""

import json
from pathlib import Path

import pytest

from sandbox.formats.lectures import read_lecture
from sandbox.formats.migrations import added_since, scene_in_format
from scenes import SCENES
from tests.support.commands import paperbag
from tests.support.tables import require_workbook_reader

HERE = Path(__file__).parent
METRICS = json.loads((HERE / "metrics.json").read_text("utf-8"))
PRESETS = json.loads((HERE / "format-1-presets.json").read_text("utf-8"))  # at seed 1
FORMAT_2 = {
    "cannon.json": 3,
    "stocks.json": 30,
    "elementary.json": 12,
    "walkers.json": 4,
    "still.png": 2,
}
# Sines and exponentials differ in their last bit between processors, and a digest with them.
EXACT = ("nim.json", "life.json", "pasted.json", "elementary.json", "langton.json", "still.png")


@pytest.mark.parametrize("name", METRICS)
def test_a_stored_run_comes_back_at_its_moment(name, lecturer):
    first = lecturer.drop(HERE / name).session.timelines[0]
    metrics = {metric: first.moment().metrics[metric] for metric in METRICS[name]}
    assert metrics == pytest.approx(METRICS[name])
    assert "differs" not in lecturer.notice


@pytest.mark.parametrize("name", [name for name in METRICS if name.endswith(EXACT)])
def test_a_format_1_run_with_nothing_to_round_is_exact(name):
    assert paperbag("simulate --json", HERE / name).json["replay"] == "exact"


@pytest.mark.parametrize("name", FORMAT_2)
def test_a_format_2_run_comes_to_the_metrics_that_it_stored(name):
    folder = HERE / "format-2"
    outcome = paperbag("simulate --json", folder / name, "--scene", folder / "walkers.py").json
    assert outcome["replay"] in ("exact", "rounding") and outcome["steps"] == FORMAT_2[name]


@pytest.mark.parametrize("name", ["1/samples", "2/merged", "2/dates", "2/sheets"])
def test_a_table_that_is_now_read_differently_gives_the_run_that_it_gave(name):
    if name.startswith("2/"):
        require_workbook_reader()
    assert paperbag("simulate --json", HERE / f"format-{name}.json").json["replay"] == "exact"


def test_a_control_and_an_explanation_come_back(lecturer):
    session = lecturer.drop(HERE / "format-2/cannon.json").session
    assert (session.selected, session.view.stage) == (1, 2)
    assert session.runs[1] == session.runs[0].controlled()


@pytest.mark.parametrize("name", ["nim.json", "still.png"])
def test_a_twin_and_an_explanation_come_back(name, lecturer):
    session = lecturer.drop(HERE / "format-1" / name).session
    assert (len(session.timelines), session.selected, session.view.stage) == (2, 1, 2)
    assert session.timelines[0].params != session.timelines[1].params


def test_a_game_comes_back(lecturer):
    assert lecturer.drop(HERE / "format-1/dilemma.json").session.view.moves == (0, 1)


def test_a_lecture_keeps_the_meaning_of_every_key():
    twins, saved, table, game = read_lecture(HERE / "format-1/lecture.toml", SCENES).cues
    a, b = twins.recipe.runs
    assert (a.seed, a.params.pile, a.params.max_take, b.params.mutation) == (2, 10, 2, 0)
    assert (twins.recipe.step, twins.until, twins.view, twins.stage) == (1, 3, "explain", 2)
    assert saved.view == "clean" and saved.recipe.runs[0].log
    assert table.recipe.view.second and table.recipe.runs[0].params.table.rows == 6
    assert game.view == "play"


def test_a_format_2_lecture_keeps_the_meaning_of_every_key():
    lecture = read_lecture(HERE / "format-2/lecture.toml", SCENES)
    _, genome, asked, *pages, twins, chart, notes, clean = lecture.cues
    assert genome.caption.startswith("- A row") and genome.picture.aspect == 1.5
    assert (genome.notes, genome.section, genome.minutes) == ("Ask who has met DNA.", "Ideas", 2.5)
    assert asked.question.choices[asked.question.answer].startswith("Mutation")
    assert [(cue.page.number, cue.until) for cue in pages] == [
        (1, None),
        (2, 5),
        (3, None),
        (4, 60),
    ]
    assert (twins.speed, twins.until, twins.reveal) == (3, 12, "Now the run has arrived.")
    assert [cue.view for cue in (chart, notes, clean)] == ["chart", "notes", "clean"]
    assert (lecture.section_starts(), lecture.minutes_before(11)) == ([0, 3, 7], 15.5)


@pytest.mark.parametrize(("name", "preset"), [(n, p) for n in PRESETS for p in PRESETS[n]])
def test_a_format_1_cue_of_any_preset_gives_the_run_that_it_gave(name, preset, tmp_path):
    path = tmp_path / "talk.toml"
    path.write_text(f'format = 1\n[[cue]]\nscene = "{name}"\npreset = "{preset}"\nseed = 1')
    pinned = PRESETS[name][preset]
    *_, now = read_lecture(path, SCENES).cues[0].recipe.runs[0].play(pinned["step"])
    facts = {"step": now.step, **now.metrics}
    assert {key: facts[key] for key in pinned} == pytest.approx(pinned)


@pytest.mark.parametrize("name", PRESETS)
def test_every_newer_parameter_has_its_format_1_value(name):
    defaults = scene_in_format(1, name)["defaults"]
    assert (
        defaults.keys() | added_since(1, SCENES[name]).keys() == SCENES[name].params.specs().keys()
    )


@pytest.mark.parametrize("name", ["schema", "strategies", "pareto", "boids", "salesman"])
def test_a_format_3_run_comes_to_the_metrics_that_it_stored(name):
    outcome = paperbag("simulate --json", HERE / f"format-3/{name}.json").json
    assert outcome["replay"] in ("exact", "rounding")


def test_a_format_3_lecture_keeps_the_meaning_of_every_key():
    lecture = read_lecture(HERE / "format-3/lecture.toml", SCENES)
    first = lecture.cues[0]
    assert [cue.page.number for cue in lecture.cues] == [1, 2, 4]
    assert (first.recipe.scene.name, first.until, first.inset) == (
        "schema",
        3,
        (0.1, 0.1, 0.9, 0.8),
    )
    assert "Ask about blocks." in first.notes and lecture.url == "https://example.org/week3"
