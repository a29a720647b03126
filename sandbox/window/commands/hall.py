"""The displays, and pointing at what is on them."""

from functools import partial

from sandbox.player.frame import Tool
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.desk import Desk


def fullscreen(desk: Desk) -> None:
    desk.app.seating.toggle_fullscreen(desk.app.has_console)


def console(desk: Desk) -> None:
    desk.app.seating.toggle_console(desk.app.has_console)


def next_display(desk: Desk) -> None:
    desk.app.seating.next_display(desk.app.has_console)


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
