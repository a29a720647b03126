"""A scene that throws or stalls costs nothing but itself."""

import pytest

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
    [clip] = (tmp_path / "captures").iterdir()
    assert times(clip)[-1] > 1
    lecturer.app.faults.clear()


def test_keys_are_answered_during_a_slow_step_and_its_backlog_is_dropped(lecturer):
    app = lecturer.open("walk", step=2, trouble="stall").press("space").app
    walk.GATE.clear()
    for _ in range(20):
        app.tick(0.1, 0)
    lecturer.tap("t")
    assert (app.screen.theme, lecturer.session.step) == ("dark", 2)
    walk.GATE.set()
    eventually(lambda: app.tick(0, 0) or lecturer.session.arrived)
    assert lecturer.session.step == 3


def test_a_slow_step_is_thrown_away_if_the_run_changed_meanwhile(lecturer):
    app = lecturer.open("walk", step=2, trouble="stall").press("space").app
    walk.GATE.clear()
    app.tick(0.1, 0)
    lecturer.tap("n")
    walk.GATE.set()
    eventually(lambda: app.tick(0, 0) or lecturer.session.arrived)
    assert lecturer.session.step == 0


def test_a_rewind_that_was_called_off_does_not_happen_later(lecturer):
    app = lecturer.open("walk", step=5, trouble="stall").app
    lecturer.session.timeline.checkpoints.forget_from(1)
    walk.GATE.clear()
    lecturer.tap("left")
    app.tick(0, 0)
    lecturer.tap("right")
    lecturer.tap("space")
    app.tick(0.1, 0)
    walk.GATE.set()
    eventually(lambda: app.tick(0, 0) or lecturer.session.arrived)
    assert lecturer.session.step >= 5
