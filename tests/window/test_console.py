from pathlib import Path

import pygame
import pytest

from sandbox.window.assignment import DisplayAssignment
from tests.support.commands import eventually
from tests.support.frames import blemishes

LECTURE = Path(__file__).parents[1] / "stored/format-2/lecture.toml"


@pytest.fixture
def speaker(lecturer):
    lecturer.at_console = True
    return lecturer.drop(LECTURE).press("shift+i")


def told(speaker):
    return " ".join(label.words for label in speaker.ui.console.painted.labels)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_notes_messages_lists_and_fields_stay_off_the_projector(speaker):
    assert "Ask who has met DNA." in told(speaker.press("pagedown"))
    assert "DNA" not in speaker.words + repr(speaker.player.frame())
    shown = pixels(speaker.press("end").surface)
    for key, words in ("pagedown", "last cue"), ("shift+m", "Evidence"), ("shift+n", "Seed"):
        assert words in speaker.press(key).hints and pixels(speaker.surface) == shown


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_nothing_on_it_is_cut_or_overlaps(speaker, size):
    speaker.console_surface = pygame.Surface(size, depth=32)
    for index in 1, 7:
        speaker.player.presenter.go_to(index)
        assert blemishes(speaker.frame().ui.console.painted) == []


def test_it_shows_what_the_class_sees(speaker):
    def alike():
        place = tuple(map(int, speaker.frame(0.1).pixel("preview", (0.5, 0.9))))
        seen = speaker.console_surface.get_at(place)[:3]
        return seen == pytest.approx(speaker.surface.get_at((640, 72))[:3], abs=3)

    for key in "t", "b":
        speaker.press(key)
        eventually(alike)


def test_the_clock_starts_at_the_first_press_and_is_held_against_the_plan(speaker):
    assert "0:00" in told(speaker.frame(600))
    assert "of 16, on time" in told(speaker.press("pagedown").frame(200))
    assert "5:50" in told(speaker.frame(150)) and "2 min behind" in told(speaker)
    assert "5 min ahead" in told(speaker.press("shift+pagedown", "shift+pagedown"))
    assert "11:30" in told(speaker.click("clock"))


def test_its_cues_parameters_and_picture_take_the_mouse(speaker):
    assert speaker.click("cue", index=2).player.presenter.index == 2
    speaker.open("walk").drag("slider", (0.5, 0.5), index=0)
    assert speaker.moment.params.stride == 5
    speaker.click("button ctrl+p").drag("preview", (0.25, 0.5), (0.5, 0.75))
    [stroke] = speaker.player.frame().ink.strokes
    assert [*stroke[0], *stroke[-1]] == pytest.approx([0.25, 0.5, 0.5, 0.75])
    assert speaker.press("ctrl+l").hover("preview").player.pen.spot
    assert not speaker.hover("clock").player.pen.spot


def test_long_notes_scroll(lecturer, tmp_path):
    lines = "\\n".join(f"Point {number}." for number in range(60))
    (path := tmp_path / "a.toml").write_text(f'format = 2\n[[cue]]\ntitle = "A"\nnotes = "{lines}"')
    lecturer.at_console = True
    assert "Point 59" not in told(lecturer.drop(path).press("shift+i"))
    assert "Point 59" in told(lecturer.click("scroll bar", (0.5, 0)))


def test_closing_it_leaves_the_lecture_running(speaker):
    speaker.send(pygame.WINDOWCLOSE)
    assert speaker.frame().app.running and not speaker.ui.console
    assert "genome" in speaker.press("pagedown").words


def test_it_opens_by_itself_on_two_displays_and_an_unplugged_one_is_not_forgotten(lecturer):
    assignment = lecturer.app.assignment = DisplayAssignment(fullscreen=True, plugged=2)
    assert not lecturer.app.has_console and lecturer.drop(LECTURE).app.has_console
    assert (assignment.audience_display(True), assignment.console_display()) == (1, 0)
    assignment.plugged = 1
    assert not lecturer.app.has_console and assignment.audience_display(False) == 0
    assignment.plugged = 2
    assignment.lost = True
    assert not lecturer.app.has_console and lecturer.press("shift+f").app.has_console
    lecturer.press("shift+f")
    assert (assignment.audience_display(True), assignment.console_display()) == (0, 1)
    lecturer.press("shift+f", "shift+i")
    assert not lecturer.app.has_console and assignment.audience_display(False) == 1
