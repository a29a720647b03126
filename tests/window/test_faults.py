"""A scene that throws or stalls costs nothing but itself."""

import threading

import pygame
import pytest

from sandbox.core.scene import Notes
from sandbox.player.playback import Paused
from tests.support import walk
from tests.support.clips import times
from tests.support.commands import eventually


@pytest.mark.parametrize(
    ("trouble", "message"), [("step", "step broke"), ("draw", "picture broke")]
)
def test_the_window_and_its_recording_outlive_a_scene(lecturer, tmp_path, trouble, message):
    lecturer.open("walk", trouble=trouble).press("v", "space").wait(0.6)
    assert message in lecturer.words
    assert message not in lecturer.press("r").words
    assert "Cannon" in lecturer.press("2").words
    eventually(lecturer.wait(0.5).app.captures.recorder.has_room)
    lecturer.frame(0.1)
    lecturer.app.close()
    [clip] = (tmp_path / "captures").glob("*.mp4")
    assert times(clip)[-1] > 1
    lecturer.bugs.clear()


def test_keys_are_answered_during_a_slow_step_and_its_backlog_is_dropped(lecturer):
    ui = lecturer.open("walk", step=2, trouble="stall").press("space").ui
    walk.GATE.clear()
    for _ in range(20):
        ui.tick(0.1, 0)
    lecturer.tap("t")
    assert (lecturer.player.look.theme, lecturer.session.step) == ("dark", 2)
    walk.GATE.set()
    eventually(lambda: ui.tick(0, 0) or lecturer.session.playback.arrived)
    assert lecturer.session.step == 3


def test_a_slow_step_is_thrown_away_if_the_run_changed_meanwhile(lecturer):
    ui = lecturer.open("walk", step=2, trouble="stall").press("space").ui
    walk.GATE.clear()
    ui.tick(0.1, 0)
    lecturer.tap("n")
    walk.GATE.set()
    eventually(lambda: ui.tick(0, 0) or lecturer.session.playback.arrived)
    assert lecturer.session.step == 0


@pytest.fixture(autouse=True)
def open_gate():
    walk.GATE.set()


def stalled_seek(lecturer, step, goal):
    """A seek that must pass step 3, which does not end."""
    lecturer.open("walk", step=step, trouble="stall")
    lecturer.session.timeline.checkpoints.forget_from(1)
    walk.GATE.clear()
    lecturer.session.seek(goal)
    eventually(lambda: lecturer.ui.tick(0, 0) or lecturer.session.playback.busy)


@pytest.mark.parametrize(("key", "step"), [("space", 2), ("escape", 2), ("left", 1)])
def test_a_long_seek_can_be_stopped(lecturer, key, step):
    stalled_seek(lecturer, 2, 5000)
    lecturer.ui.paint(lecturer.surface)
    assert "Working" in lecturer.hints and "5,000" not in lecturer.words
    lecturer.tap(key)
    eventually(lambda: lecturer.ui.tick(0, 0) or lecturer.session.playback.state == Paused())
    assert lecturer.session.step == step


def test_a_rewind_that_was_called_off_leaves_the_run_where_it_was(lecturer):
    stalled_seek(lecturer, 50, 20)
    lecturer.tap("escape")
    walk.GATE.set()
    assert lecturer.wait(0.5).session.step == 50


def test_a_step_that_never_ends_holds_up_no_other_run_and_is_stopped(lecturer):
    threads = threading.active_count()
    lecturer.open("walk", step=2, trouble="loop").tap("right")
    lecturer.ui.tick(0, 0)
    lecturer.tap("n")
    eventually(lambda: lecturer.ui.tick(0, 0) or lecturer.session.playback.arrived)
    assert lecturer.session.step == 0
    eventually(lambda: threading.active_count() <= threads)


def test_a_step_that_throws_logs_its_traceback_once(lecturer, caplog):
    lecturer.open("walk", trouble="step").press("space").wait(1)
    assert caplog.text.count("Traceback") == 1 and "walk.py" in caplog.text
    lecturer.bugs.clear()


def test_notes_may_be_empty(lecturer, monkeypatch):
    monkeypatch.setattr(walk.Walk, "notes", Notes("", (), ()))
    assert "Esc closes" in lecturer.open("walk").press("i").words


@pytest.mark.parametrize("away", [[], ["tab", "shift+tab"]])
def test_going_back_replays_nothing_however_heavy_the_state(lecturer, monkeypatch, away):
    monkeypatch.setattr("sandbox.core.checkpoints.weight", lambda state: 1 << 30)
    checkpoints = lecturer.open("walk", step=40).press(*away).session.timeline.checkpoints
    for step in range(39, 30, -1):
        with monkeypatch.context() as patch:
            patch.setattr(walk, "step", None)
            assert lecturer.press("left").session.step == step
        eventually(lambda at=step: lecturer.ui.tick(0, 0) or not checkpoints.missing_behind(at))


def test_a_slow_file_is_opened_while_the_scene_plays_on_and_can_be_cancelled(
    lecturer, tmp_path, monkeypatch
):
    (path := tmp_path / "slow.walk").write_text("data")
    lecturer.open("cannon")
    walk.GATE.clear()
    monkeypatch.setattr(walk.Walk, "prepare", lambda _, params: walk.GATE.wait(60) and params)
    lecturer.send(pygame.DROPFILE, file=str(path))
    lecturer.tap("right")
    eventually(lambda: lecturer.ui.tick(0, 0) or lecturer.session.step == 1)
    assert lecturer.player.loading.progress.label == "Opening slow.walk"
    lecturer.tap("escape")
    walk.GATE.set()
    assert lecturer.wait(0.3).session.scene.name == "cannon"
