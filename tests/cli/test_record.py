import re
import sys
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from sandbox.formats.stored import open_stored
from scenes import SCENES
from tests.support import walk
from tests.support.clips import frames, times
from tests.support.commands import paperbag

SMALL = "--size 640x360"


def test_a_clip_is_h264_that_slides_can_play_and_drops_no_frame():
    name = "ab.mp4" if sys.platform == "win32" else "a:b.mp4"  # FFmpeg sees a protocol in a colon
    assert paperbag(f"record cannon {SMALL} --seconds 2 --fps 10 --out {name}").status == 0
    with av.open(f"file:{name}") as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.format.name) == ("h264", "yuv420p")
        assert (stream.codec_context.width, stream.codec_context.height, stream.frames) == (
            640,
            360,
            20,
        )
    assert times(f"file:{name}") == pytest.approx(np.arange(20) / 10)
    assert b"moof" not in Path(name).read_bytes()


@pytest.mark.parametrize(("limit", "step"), [("--steps 5", 5), ("--end 7", 7), ("--seconds 1", 9)])
def test_a_clip_ends_at_the_first_of_its_limits_and_reopens_there(limit, step):
    paperbag(f"record walk --seed 2 {SMALL} --fps 10 {limit} --out a.mp4")
    reopened = paperbag("simulate a.mp4 --json")
    assert reopened.json["steps"] == step and not reopened.err
    assert len(times("a.mp4")) < 30


def test_a_still_renders_again_the_same_or_at_any_size():
    paperbag(f"record cannon --steps 3 {SMALL} --out a.png")
    paperbag(f"record a.png {SMALL} --out b.png")
    paperbag("record a.png --size 801x601 --out c.png")
    assert Image.open("a.png").tobytes() == Image.open("b.png").tobytes()
    assert Image.open("c.png").size == (801, 601)


def test_a_gif_keeps_time_and_colour():
    paperbag(f"record cannon --seed 1 {SMALL} --steps 0 --out a.png")
    assert paperbag(f"record cannon --seed 1 {SMALL} --steps 0 --speed 4 --out a.gif").status == 0
    assert np.diff(times("a.gif")) == pytest.approx(0.04)
    still = np.asarray(Image.open("a.png"), int)
    assert np.abs(list(frames("a.gif"))[-1][1] - still).mean() < 0.5


def test_a_scene_that_throws_is_still_filmed_and_the_status_says_so():
    status, _, err = paperbag(f"record walk --trouble draw {SMALL} --seconds 1 --out a.mp4")
    assert status == 1 and "the picture broke" in err and len(times("a.mp4")) == 30


@pytest.mark.parametrize("kind", ["png", "mp4", "svg"])
def test_a_damaged_or_foreign_capture_gets_a_message(kind):
    Path(f"noise.{kind}").write_bytes(bytes(range(256)) * 9)
    assert "damaged" in paperbag(f"simulate noise.{kind}").err
    Image.new("RGB", (9, 9)).save("photo.png")
    assert "no recipe" in paperbag("simulate photo.png").err


def test_a_still_shows_where_the_clip_would_end_though_the_scene_speeds_up():
    line = "record flock --seed 1 --seconds 6 --fps 2 --size 160x120 --out"
    assert [paperbag(line, name).status for name in ("a.png", "a.mp4")] == [0, 0]
    still, clip = (paperbag("simulate --json", name).json for name in ("a.png", "a.mp4"))
    assert still["digest"] == clip["digest"]


def test_an_interrupted_clip_reopens_where_it_had_got_to(monkeypatch):
    def step(state, params, rng, usual=walk.step):
        if state.step == 14:
            raise KeyboardInterrupt
        return usual(state, params, rng)

    with monkeypatch.context() as patch:
        patch.setattr(walk, "step", step)
        assert paperbag("record walk --size 320x240 --out cut.mp4").status == 130
    outcome = paperbag("simulate cut.mp4 --json")
    assert outcome.json["steps"] == 14 and not outcome.err


def reopened(name):
    return open_stored(Path(name), SCENES)


def test_a_twin_has_the_values_compared_or_is_the_control():
    paperbag(f"record cannon --steps 2 {SMALL} --compare mutation=0 --compare elite=1 --out a.svg")
    first, twin = reopened("a.svg").runs
    assert twin == replace(first, params=first.params.changed({"mutation": 0.0, "elite": 1}))
    paperbag(f"record ants --steps 2 {SMALL} --control --fps 2 --out a.mp4")
    first, twin = reopened("a.mp4").runs
    assert twin == first.controlled()


@pytest.mark.parametrize("stage", ["2", "SELECT"])
def test_a_stage_is_chosen_by_its_number_or_name(stage):
    paperbag(f"record nim --steps 3 {SMALL} --stage {stage} --out a.png")
    assert (reopened("a.png").step, reopened("a.png").view.stage) == (3, 1)


def test_a_clip_of_an_explanation_goes_through_its_stages():
    paperbag(f"record nim {SMALL} --view explain --stage 3 --fps 2 --speed 2 --out a.mp4")
    assert len(times("a.mp4")) == 3 * 4 and reopened("a.mp4").view.stage == 4


def test_the_large_chart_has_the_place_of_the_stage_and_the_panel():
    for view, name in ("", "a.svg"), ("--view chart", "b.svg"):
        assert paperbag(f"record cannon --steps 2 {view} --out {name}").status == 0
    assert ["Parameters" in Path(name).read_text("utf-8") for name in ("a.svg", "b.svg")] == [1, 0]


def test_the_second_view_in_print_is_on_white():
    paperbag(f"record cannon --steps 1 {SMALL} --view second --theme print --out a.png")
    assert reopened("a.png").view.second and Image.open("a.png").getpixel((0, 0)) == (255,) * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("walk --view explain", "no explain view"),
        ("walk --view second", "no second view"),
        ("turtle --control", "no control"),
        ("nim --stage selct", "Did you mean select"),
        ("nim --stage 2 --view second", "part of the explain view"),
        ("cannon --compare mutation", "NAME=VALUE"),
        ("cannon --compare mutaton=0", "Did you mean mutation"),
        ("cannon --compare mutation=7", "mutation"),
        ("cannon --mutation 0 --compare mutation=0", "nothing to compare"),
        ("cannon --compare mutation=0 --control", "one twin"),
    ],
)
def test_a_view_or_twin_that_cannot_be_had_is_refused(line, cause):
    status, _, err = paperbag(f"record {line} --steps 1 --out a.svg")
    assert status == 2 and cause in err and not Path("a.svg").exists()


@pytest.mark.parametrize(("fps", "warned"), [(30, False), (31, True)])
def test_a_clip_beyond_level_5_1_says_so(fps, warned):
    err = paperbag(f"record walk --size 3840x2160 --fps {fps} --seconds 0.01 --out a.mp4").err
    with av.open("a.mp4") as container:
        level = container.streams.video[0].codec_context.level
    assert ("level 5.1" in err) == warned == (level > 51)


@pytest.mark.parametrize(
    ("words", "hidden"), [("nim --preset worked --stage cross", "0.625"), ("swarm --stage 4", "v′")]
)
def test_an_exam_figure_has_no_answer_tabs_or_recipe(words, hidden, tmp_path):
    def texts(*flags):
        path = tmp_path / f"{len(flags)}.svg"
        assert paperbag(f"record {words} --seed 0 --steps 1 --out", path, *flags).status == 0
        return re.findall(r">([^<]+)</text>", path.read_text("utf-8")), path

    (usual, _), (exam, path) = texts(), texts("--hide-answers")
    assert "?" in exam and "?" not in usual and hidden in " ".join(usual)
    assert "0.625" not in " ".join(exam) and not any(text.startswith("1  ") for text in exam)
    assert paperbag("simulate", path).status == 2
