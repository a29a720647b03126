"""How the picture looks."""

from sandbox.player.frame import TEXT_SIZES
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.state import WindowState


def clean(ui: WindowState) -> None:
    look = ui.player.look
    ui.player.set_appearance(clean=not look.clean)


def theme(ui: WindowState) -> None:
    look = ui.player.look
    ui.player.set_appearance(theme="dark" if look.theme == "light" else "light")


def larger(ui: WindowState) -> None:
    look = ui.player.look
    size = min((size for size in TEXT_SIZES if size > look.text_size), default=TEXT_SIZES[-1])
    ui.player.set_appearance(text_size=size)


def smaller(ui: WindowState) -> None:
    look = ui.player.look
    size = max((size for size in TEXT_SIZES if size < look.text_size), default=TEXT_SIZES[0])
    ui.player.set_appearance(text_size=size)


def blank(ui: WindowState) -> None:
    look = ui.player.look
    ui.player.set_appearance(blank=not look.blank)


ROWS = (
    row(
        "Show only the scene; light or dark",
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
