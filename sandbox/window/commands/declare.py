"""Short ways to write a row of the table."""

from collections.abc import Callable

from sandbox.core.commands import Command
from sandbox.frame.controls import Row
from sandbox.player.session import Session
from sandbox.window.desk import Desk

DeskCommand = Command[Callable[[Desk], None]]


def row(help: str, *commands: DeskCommand) -> Row:
    return Row(help, commands)


def anywhere(keys: str, label: str, action: Callable[[Desk], None]) -> DeskCommand:
    """`keys` are parted by spaces."""
    return Command(tuple(keys.split()), label, action)


def on_scene(
    keys: str, label: str, action: Callable[[Desk, Session], None], *, repeats: bool = False
) -> DeskCommand:
    """For the scene on screen. It uncovers the scene, and does nothing in the gallery."""

    def guarded(desk: Desk) -> None:
        player = desk.player
        if player.session and player.overlay != "gallery":
            player.uncover()
            action(desk, player.session)

    return Command(tuple(keys.split()), label, guarded, repeats)
