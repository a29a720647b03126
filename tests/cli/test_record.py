import sys
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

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


@pytest.mark.parametrize("kind", ["png", "mp4"])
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
