import errno
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from sandbox.capture import video
from sandbox.core.actions import Change
from sandbox.formats.lectures import read_lecture
from sandbox.formats.stored import open_stored
from sandbox.player.session import Session
from scenes import SCENES
from tests.support.clips import chapters, frames, subtitles, times
from tests.support.commands import eventually


def captures(lecturer, pattern="[!.]*"):
    lecturer.app.captures.settle()
    return sorted(lecturer.app.captures.folder.glob(pattern))


def film(lecturer, seconds):
    """Slowly enough that the encoder takes every frame."""
    for _ in range(round(seconds * 10)):
        eventually(lecturer.app.captures.recorder.has_room)
        lecturer.frame(0.1)
    return lecturer


def test_stills_never_collide_and_the_window_says_where(lecturer):
    lecturer.open("walk").press("s", "s", "s")
    stills = captures(lecturer)
    assert len(stills) == 3 and any(str(path) in lecturer.notice for path in stills)
    assert len({Image.open(path).tobytes() for path in stills}) == 1


@pytest.mark.parametrize("keys", [["s"], ["shift+s"], ["ctrl+s"], ["v", "v"]])
def test_dropping_a_capture_brings_back_its_moment(lecturer, keys):
    lecturer.open("walk", seed=3, step=2).click("line", (4, 0)).type("stride", "2").press("right")
    there = lecturer.session.recipe().digests
    lecturer.press(*keys).player.drafts.close()
    [path] = [p for p in captures(lecturer) if not p.name.endswith((".draft.json", ".vtt", ".pdf"))]
    lecturer.press("n", "2").drop(path)
    assert lecturer.session.recipe().digests == there and "differs" not in lecturer.notice


def test_a_recording_follows_the_clock_across_scenes_pauses_and_sizes(lecturer):
    film(lecturer.open("walk").press("v", "space"), 0.5).press("space")
    lecturer.surface = pygame.Surface((801, 603), depth=32)
    film(film(lecturer, 0.5).open("cannon", seed=8, step=3), 0.5)
    [clip] = captures(lecturer.press("v"), "*.mp4")
    assert times(clip)[-1] == pytest.approx(1.5, abs=0.05)
    assert {pixels.shape for _, pixels in frames(clip)} == {(720, 1280, 3)}
    recipe = open_stored(clip, lecturer.player.scenes)
    assert (recipe.scene.name, recipe.step) == ("cannon", 3)
    assert chapters(clip) == [(0, "Walk"), (pytest.approx(1, abs=0.11), "Cannon")]
    assert [text for _, text in subtitles(clip)][-1] in clip.with_suffix(".vtt").read_text("utf-8")


def test_a_recording_shows_the_pointer_while_it_moves_and_the_window_never_does(lecturer):
    corner = np.s_[690:720, 0:30]
    plain = pygame.surfarray.array3d(lecturer.open("walk").surface).swapaxes(0, 1)[corner]
    film(lecturer.press("v"), 0.2).send(pygame.MOUSEMOTION, pos=(5, 692))
    shown = pygame.surfarray.array3d(film(lecturer, 0.2).surface).swapaxes(0, 1)[corner]
    [clip] = captures(film(lecturer, 2.2).press("v"), "*.mp4")
    pointed = [time for time, pixels in frames(clip) if pixels[corner].min() < 80]
    assert (shown == plain).all() and pointed[:: len(pointed) - 1] == pytest.approx(
        [0.3, 2.3], abs=0.11
    )


def test_a_video_that_a_player_holds_is_left_as_one_copy_with_its_last_recipe(
    lecturer, monkeypatch
):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    film(lecturer.open("walk").press("v"), 0.5).press("right", "right")
    monkeypatch.setattr(Path, "replace", held)
    [clip] = captures(lecturer.press("v"), "*.mp4")
    assert "Saved" in lecturer.notice and "another program" in lecturer.notice
    assert open_stored(clip, lecturer.player.scenes).step == 2 and times(clip)


def test_a_recording_has_true_colours_and_no_badge(lecturer):
    plain = pygame.surfarray.array3d(lecturer.open("cannon", step=2).surface).swapaxes(0, 1)
    badged = pygame.surfarray.array3d(film(lecturer.press("v"), 0.2).surface).swapaxes(0, 1)
    [clip] = captures(lecturer.press("v"), "*.mp4")
    error = np.abs(list(frames(clip))[-1][1].astype(int) - plain)
    assert error.mean() < 3 and error[(badged != plain).any(axis=2)].mean() < 4


def test_a_full_disk_ends_the_recording_with_a_message_and_keeps_it(lecturer, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    film(lecturer.open("walk").press("v"), 2)  # the last few frames may still be queued
    monkeypatch.setattr(video.Video, "write", full)
    eventually(lambda: not lecturer.frame(0.1).app.captures.recorder)
    assert "No space left" in lecturer.notice
    assert times(captures(lecturer)[0])[-1] > 1


@pytest.mark.parametrize("key", ["s", "shift+s", "v", "ctrl+s", "ctrl+b"])
def test_a_folder_that_cannot_be_made_gets_a_message(lecturer, key):
    lecturer.app.captures.folder.write_text("a file in the way")
    lecturer.open("walk").press(key).app.captures.settle()
    assert "captures" in lecturer.notice
    assert lecturer.app.captures.folder.read_text() == "a file in the way"


def test_bookmarks_make_a_lecture_of_the_same_moments(lecturer):
    lecturer.open("cannon", "crowd", seed=4, step=3, height=7.0).press("e", "right", "ctrl+b")
    first = lecturer.session.recipe()
    second = lecturer.open("walk", step=2).click("line", (4, 0)).press("ctrl+b").session.recipe()
    [path] = captures(lecturer, "*.toml")
    cues = read_lecture(path, lecturer.player.scenes).cues
    assert [(cue.recipe.runs, cue.recipe.step) for cue in cues] == [
        (first.runs, 3),
        (second.runs, 2),
    ]
    assert (cues[0].view, cues[0].stage) == ("explain", 1)


def test_a_capture_asks_for_its_input_and_takes_it_when_dropped(lecturer, tmp_path):
    (data := tmp_path / "marks.walk").write_text("private")
    [still] = captures(lecturer.drop(data).press("s"))
    assert "marks.walk" in lecturer.press("2").drop(still).notice
    assert lecturer.drop(data).moment.metrics["mean"] == len("private")


def test_a_file_of_no_known_kind_leaves_the_run_alone(lecturer, tmp_path):
    (path := tmp_path / "slides.pptx").write_bytes(b"PK")
    assert "slides.pptx" in lecturer.open("cannon", step=2).drop(path).notice
    assert lecturer.session.step == 2


def test_a_bookmark_keeps_a_choice_that_its_other_values_would_overrule(lecturer, tmp_path):
    shown = lecturer.open("swarm", formula="x^2", goal="escape").press("ctrl+b").session.recipe()
    assert lecturer.drop(tmp_path / "captures/lecture.toml").session.recipe() == shown


def test_a_video_with_no_frame_is_not_called_saved(lecturer):
    lecturer.open("walk").tap("v")
    lecturer.tap("v")
    assert captures(lecturer) == [] and "Nothing was recorded" in lecturer.notice


def test_a_bookmark_in_a_format_1_lecture_does_not_lean_on_todays_defaults(lecturer, tmp_path):
    (tmp_path / "captures").mkdir()
    (path := tmp_path / "captures/lecture.toml").write_text('format = 1\n[[cue]]\nscene = "nim"')
    shown = lecturer.open("ants", step=1).press("ctrl+b").session.recipe()
    assert "run = " in path.read_text() and read_lecture(path, SCENES).cues[1].recipe == shown


def test_a_lecture_that_ends_on_a_slide_reopens_as_its_last_run_and_keeps_its_notes(
    lecturer, tmp_path
):
    (path := tmp_path / "week.toml").write_text(
        'format = 2\n[[cue]]\nscene = "cannon"\nstep = 2\ncaption = "Who gets out?"\n'
        'notes = "private"\n[[cue]]\ntitle = "Thanks"\ntext = "- Read chapter 3"\n'
    )
    film(film(lecturer.drop(path).press("v"), 0.6).press("pagedown"), 1.2)
    clip, vtt, _ = captures(lecturer.press("v"))
    assert [title for _, title in chapters(clip)] == ["Cannon", "Thanks"]
    assert [text for _, text in subtitles(clip)] == ["Who gets out?", "Read chapter 3"]
    assert open_stored(clip, SCENES).step == 2
    assert b"private" not in clip.read_bytes() + vtt.read_bytes()


@pytest.mark.parametrize(
    ("change", "is_reported"),
    [
        (lambda session: None, True),
        (Session.toggle_twin, False),
        (Session.toggle_control, False),
        (lambda session: session.reset(seed=4), False),
        (lambda session: session.change(Change("stride", 2)), False),
        (lambda session: session.seek(1), False),
    ],
)
def test_a_replay_is_judged_unless_the_user_changes_it_on_the_way(lecturer, change, is_reported):
    recipe = lecturer.open("walk", seed=3).session.recipe()
    wrong = dict.fromkeys(recipe.metrics[0], -99)
    session = Session(replace(recipe, metrics=(wrong,)), paused=True)
    change(session)
    session.tick(0)
    assert any("differs" in message for message in session.messages) == is_reported
