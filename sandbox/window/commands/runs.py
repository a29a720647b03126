"""Starting a run again, and taking that back."""

from functools import partial

import pygame

from sandbox.core.errors import InputError
from sandbox.core.seeds import fresh_seed
from sandbox.core.source import PASTED, Source
from sandbox.player.session import Session
from sandbox.window.commands.declare import on_scene, row
from sandbox.window.desk import Desk


def reset(desk: Desk, session: Session) -> None:
    session.reset()


def new_seed(desk: Desk, session: Session) -> None:
    while (seed := fresh_seed()) == session.timeline.run.seed:
        pass
    session.reset(seed)


def shift_preset(by: int, desk: Desk, session: Session) -> None:
    names = list(session.scene.all_presets())
    name = names[(names.index(session.timeline.run.preset) + by) % len(names)]
    session.use_preset(name)
    desk.player.notices.say(f"{name}: {session.scene.preset(name).help}")


def undo(desk: Desk, session: Session) -> None:
    desk.player.undo(session)


def paste(desk: Desk, session: Session) -> None:
    if not (text := pygame.scrap.get_text()):
        raise InputError("There is no text on the clipboard.")
    if session.playback.begun:
        source = Source(PASTED, text.encode("utf-8", "replace"))
        response = session.scene.paste(source, session.timeline.moment(), session.view)
        desk.player.respond(session, response)


ROWS = (
    row(
        "Reset with the same seed, a new seed",
        on_scene("r", "Reset", reset),
        on_scene("n", "New seed", new_seed),
    ),
    row(
        "Next, previous preset",
        on_scene("p", "Next preset", partial(shift_preset, 1)),
        on_scene("shift+p", "Previous preset", partial(shift_preset, -1)),
    ),
    row("Undo a reset, change or edit", on_scene("ctrl+z", "Undo", undo)),
    row("Paste into the scene", on_scene("ctrl+v", "Paste", paste)),
)
