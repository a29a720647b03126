"""The bar of buttons. Each keeps its place from cue to cue, so the mouse need not move."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sandbox.core.canvas import Colour
from sandbox.core.geometry import Box
from sandbox.frame.layout import head_and_body
from sandbox.frame.widgets import key_cap, pressing
from sandbox.paint.page import Page
from sandbox.paint.result import Handler
from sandbox.player.frame import Frame

HEIGHT = 60  # of the bar
TITLE = 44  # of the line under it
WIDER_LABELS = {"Play": "Pause", "Put on slide": "Add a demonstration"}  # of the same buttons


class Button(NamedTuple):
    label: str
    key: str
    usable: bool = True
    lit: bool = False


def buttons(frame: Frame, lecture: bool) -> tuple[Button, ...]:
    showing = None if frame.gallery else frame.showing
    live = showing is not None
    playing = bool(showing and showing.can_pause)
    explains = bool(showing and showing.scene.explanation)
    controlled = bool(showing and showing.scene.control(showing.runs[0].params))
    return (
        Button("‹ Back", "pageup", live or lecture),
        Button("Next ›", "pagedown", live or lecture),
        Button("Cues", "shift+m") if lecture else Button("Scenes", "m"),
        Button("Pause" if playing else "Play", "space", live),
        Button("Reset", "r", live),
        Button("Explain", "e", explains, bool(showing and showing.stages)),
        Button("Source", "shift+e", live, frame.look.main_view == "source"),
        Button("Control", "ctrl+a", controlled),
        Button("Chart", "shift+c", live, frame.look.main_view == "chart"),
        Button("Pen", "ctrl+p", lit=frame.ink.tool == "pen"),
        Button("Laser", "ctrl+l", lit=frame.ink.tool == "laser"),
        Button("Erase", "delete", bool(frame.ink.strokes)),
        Button("Blank", "b", lit=frame.look.blank),
        Button("Commands", "ctrl+k"),
    )


def demonstration_button(frame: Frame, adding: bool) -> Button:
    """It is "Add a demonstration" first, and "Put on slide" once a scene is chosen."""
    changed = frame.slide is None or frame.slide.modified
    if frame.showing and not frame.gallery and (adding or changed):
        return Button("Put on slide", "ctrl+enter", lit=adding)
    return Button("Add a demonstration", "ctrl+d")


EDITING = (
    Button("Edit notes", "ctrl+n"),
    Button("Title", "ctrl+t"),
    Button("Caption", "ctrl+shift+t"),
    Button("Question", "ctrl+u"),
    Button("Minutes", "ctrl+shift+m"),
    Button("New slide", "ctrl+shift+n"),
    Button("Move earlier", "ctrl+up"),
    Button("Move later", "ctrl+down"),
    Button("Remove", "ctrl+delete"),
    Button("Undo", "ctrl+z"),
    Button("Publish", "ctrl+shift+p"),
)
LOST_ADDITIONS = Button("Lost additions", "ctrl+shift+l", lit=True)


def console_buttons(frame: Frame, lecture: bool) -> tuple[Button, ...]:
    """The console has less room, and its own list of cues."""
    left_out = ("Cues", "Reset", "Source") if lecture else ()
    return tuple(button for button in buttons(frame, lecture) if button.label not in left_out)


def draw_bar(page: Page, row: Sequence[Button], title: str) -> Box:
    """Any title that it would hide is set again under it. Returns the room that is left."""
    plate, rest = page.box.cut_top(HEIGHT)
    page.rect(plate, "paper")
    page.widget("bar", plate, lambda ui, pointer: None)
    draw_buttons(page, plate.inset(24, 4), row, 21)
    if title:
        header, body = head_and_body(page.box)
        line, _ = rest.cut_top(min(TITLE, rest.top - body.top))
        page.rect(line, "paper")
        line = line.inset(header.left, 0)
        size = 0.8 * line.height
        if size >= 15:  # with the largest text, the caption needs this room
            page.text(title, line.at(0, 0.5), size, anchor="left", bold=True, fit=line.width)
    return rest


def _width(page: Page, button: Button) -> float:
    label = page.measure(WIDER_LABELS.get(button.label, button.label), 20, bold=True)
    return max(label, page.measure(key_cap(button.key), 17)) + 16


def draw_buttons(
    page: Page,
    box: Box,
    row: Sequence[Button],
    size: float,
    handler_for: Callable[[str], Handler] = pressing,
) -> None:
    widths = [_width(page, button) for button in row]
    for button, place in zip(row, box.columns(*widths, gap=6), strict=True):
        background: Colour = "ink" if button.lit else "card" if button.usable else "paper"
        page.rect(place, background, outline="rule", width=1.4, radius=11)
        ink: Colour = "ink" if button.usable else "muted"
        room = place.width - 6
        bold = button.usable
        page.text(button.label, place.at(0.5, 0.68), size, ink, bold=bold, fit=room, on=background)
        page.text(
            key_cap(button.key),
            place.at(0.5, 0.25),
            17,
            "ink" if button.lit else "muted",
            fit=room,
            on=background,
        )
        if button.usable:
            page.widget(f"button {button.key}", place, handler_for(button.key))
