"""The displays, and pointing at what is on them."""

from functools import partial

from sandbox.core.errors import InputError
from sandbox.player.frame import Tool
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.desk import Desk


def fullscreen(desk: Desk) -> None:
    app = desk.app
    seating = app.seating
    if app.has_console and seating.displays == 1:
        raise InputError("That would hide the console. Shift+I closes it.")
    if app.has_console:
        _stay(desk)
        seating.console = True
    seating.fullscreen = not seating.fullscreen


def console(desk: Desk) -> None:
    if desk.app.has_console:
        close_console(desk)
    else:
        desk.app.seating.console = True


def close_console(desk: Desk) -> None:
    _stay(desk)
    desk.app.seating.console = False


def _stay(desk: Desk) -> None:
    """The audience keeps its display, whatever becomes of the console."""
    seating = desk.app.seating
    if seating.displays > 1:
        seating.display = seating.audience_display(desk.app.has_console)


def next_display(desk: Desk) -> None:
    seating = desk.app.seating
    if seating.lost:
        seating.lost = False
        return
    if seating.displays == 1:
        raise InputError("There is only one display. If two show the same, extend the desktop.")
    seating.display = (seating.audience_display(desk.app.has_console) + 1) % seating.displays


def take_up(tool: Tool, desk: Desk) -> None:
    desk.player.pen.toggle(tool)


def wipe(desk: Desk) -> None:
    desk.player.pen.wipe(desk.player.sheet)


ROWS = (
    row(
        "Pen, laser",
        anywhere("ctrl+p", "Pen", partial(take_up, "pen")),
        anywhere("ctrl+l", "Laser", partial(take_up, "laser")),
    ),
    row("Wipe the ink", anywhere("delete", "Wipe the ink", wipe)),
    row("The console", anywhere("shift+i", "Console", console)),
    row("Full screen", anywhere("f f11", "Full screen", fullscreen)),
    row("Next display, or swap them", anywhere("shift+f", "Next display", next_display)),
)
