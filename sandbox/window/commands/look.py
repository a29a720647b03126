"""How the picture looks."""

from sandbox.player.frame import TEXT_SIZES
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.desk import Desk


def clean(desk: Desk) -> None:
    look = desk.player.look
    desk.player.set_look(clean=not look.clean)


def theme(desk: Desk) -> None:
    look = desk.player.look
    desk.player.set_look(theme="dark" if look.theme == "light" else "light")


def larger(desk: Desk) -> None:
    look = desk.player.look
    size = min((size for size in TEXT_SIZES if size > look.text_size), default=TEXT_SIZES[-1])
    desk.player.set_look(text_size=size)


def smaller(desk: Desk) -> None:
    look = desk.player.look
    size = max((size for size in TEXT_SIZES if size < look.text_size), default=TEXT_SIZES[0])
    desk.player.set_look(text_size=size)


def blank(desk: Desk) -> None:
    look = desk.player.look
    desk.player.set_look(blank=not look.blank)


ROWS = (
    row(
        "Clean view; light or dark",
        anywhere("c", "Clean view", clean),
        anywhere("t", "Light or dark", theme),
    ),
    row(
        "Text size",
        anywhere("ctrl++", "Larger text", larger),
        anywhere("ctrl+-", "Smaller text", smaller),
    ),
    row("Blank the screen", anywhere("b .", "Blank", blank)),
)
