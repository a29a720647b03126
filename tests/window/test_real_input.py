"""Every key and gesture of the help, through a real X server and on each layout."""

from dataclasses import replace

import pygame
import pytest

from sandbox.window import keyboard
from scenes import SCENES
from tests.support.desktop import needs_x
from tests.support.hands import LAYOUTS, SHIFT, US, hands_on
from tests.support.lecturer import COMMANDS, Lecturer

pytestmark = needs_x
OWN_KEYS = {key for scene in SCENES.values() for each in scene.pictures for key in each.keys}
NUM_LOCK = 77
TALK = 'format = 2\n[[cue]]\nscene = "nim"\n[[cue]]\nscene = "cannon"'


@pytest.fixture
def named(monkeypatch):
    """The names of the keys that arrive, in place of what they would do."""
    names = []
    monkeypatch.setattr(keyboard, "press", lambda _, key, *__: key and names.append(key))
    return names


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_key_does_what_its_sign_says(display, tmp_path, named, layout):
    keys = sorted(COMMANDS.keys() | OWN_KEYS)
    with hands_on(display, tmp_path, layout) as hands:
        for key in keys:
            hands.tap(key)
        assert named == keys

        named.clear()
        hands.chord(US["."])
        assert named == ["."], "a clicker's blank button"

        named.clear()
        for digit in "1234567890":
            hands.chord(US[digit] if layout == "fr" else f"{SHIFT}+{US[digit]}")
        assert not any(map(str.isdigit, named)), "a sign jumped to a scene"


def test_the_keypad_pages_and_steps_unless_num_lock_is_on(hands, named):
    for keycode in 89, 81, 83, 85, 86, 82, 104, NUM_LOCK, 89, 81, NUM_LOCK:
        hands.chord(keycode)
    assert named == ["pagedown", "pageup", "left", "right", "+", "-", "enter", "3", "9"]


@pytest.mark.parametrize("key", COMMANDS)
def test_every_command_has_an_effect(hands, key):
    def everything():
        ui = hands.ui
        made = (
            hands.app.captures.recorder,
            hands.player.band,
            list(hands.app.captures.folder.glob("*")),
        )
        return (
            hands.player.frame(),
            ui.widgets,
            hands.notice,
            replace(hands.app.assignment),
            hands.app.running,
            made,
        )

    hands.open("nim", step=2).player.look = replace(hands.player.look, text_size=1.1)
    if key in ("escape", "f5"):
        hands.press("h")
    if key == "delete":
        hands.player.pen.touch(hands.player.ink_area, (0.5, 0.5), 16 / 9)
    before = everything()
    hands.press(key)
    assert everything() != before


def test_text_is_typed_with_signs_and_a_decimal_comma(hands):
    assert hands.open("walk").type("stride", "2,5").moment.params.stride == 2.5
    assert hands.type("note", "(A+b)^2?").moment.params.note == "(A+b)^2?"


def test_the_wheel_zooms_a_stage_and_scrolls_the_panel(hands):
    near = hands.open("life", "gun").scroll("board", 3).session.view.camera
    assert hands.scroll("board", -1).session.view.camera.width > near.width
    assert hands.open("salesman").scroll("panel", -2).ui.widgets.scroll == 2


def test_the_windows_own_controls_take_the_mouse(hands):
    hands.frame().click("scene", index=0).click("play")
    hands.open("cannon", step=8).drag("timeline", (0.8, 0.5), (0.3, 0.5))
    assert hands.session.step == 3
    before = hands.moment.params
    assert hands.click("slider", (0.9, 0.5)).moment.params != before
    assert hands.click("button e").click("stage", index=2).session.view.stage == 2
    assert hands.click("help").player.overlay == "help" and not hands.click("close").player.overlay


@pytest.mark.parametrize("name", SCENES)
def test_a_scenes_gestures_and_keys_do_what_made_up_events_do(hands, tmp_path, name):
    """The made-up ones are held to known answers in each scene's own tests."""

    def story(lecturer):
        told = [lecturer.open(name, seed=5, step=1).session.recipe()]
        for opener in "escape", "e", "g":
            lecturer.open(name, seed=5, step=1).press(opener)
            zones = {zone.name: zone for zone in lecturer.ui.painted.zones if zone.twin is not None}
            for zone in zones.values():
                for button in pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT:
                    x, y, w, h = zone.rect
                    corners = [
                        (x + w * a // 6, y + h * b // 6) for a, b in ((2, 4), (3, 2), (4, 4))
                    ]
                    lecturer.stroke(corners, button)
                    told.append(lecturer.session.recipe())
                lecturer.send(pygame.MOUSEWHEEL, y=1)
                told.append(lecturer.frame().session.recipe())
            for key in lecturer.session.in_viewport()[0].keys:
                told.append(lecturer.press(key).session.recipe())
        return told

    made_up = Lecturer(tmp_path / "made-up")
    real = story(hands)
    assert real == story(made_up)
    assert len({repr(recipe) for recipe in real}) > 1
    made_up.app.close()


@pytest.mark.parametrize("remote", ["arrows", "clicks"])
def test_a_remote_that_sends_only_those_turns_the_pages(hands, tmp_path, remote):
    (path := tmp_path / "talk.toml").write_text(TALK)
    hands.app.remote = remote
    hands.player.open(path)
    presenter = hands.frame().player.presenter
    for key, button, cue in ("right", 1, 1), ("left", 3, 0):
        hands.press(key) if remote == "arrows" else hands.click("timeline", button=button)
        assert presenter.index == cue
