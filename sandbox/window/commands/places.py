"""Going between scenes and sheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from sandbox.frame.controls import key_cap
from sandbox.frame.menu import Item, Menu
from sandbox.frame.sheets import OWN
from sandbox.player.frame import Overlay
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.desk import Desk

# The panel, the gallery and the list itself do these for the mouse.
UNLISTED = {*"1234567890", "up", "down", "shift+left", "shift+right", "enter", "f5", "ctrl+k"}


def jump(digit: str, desk: Desk) -> None:
    for scene in desk.player.scenes.values():
        if scene.digit == digit:
            desk.player.switch(scene)


def shift_scene(by: int, desk: Desk) -> None:
    player = desk.player
    names = list(player.scenes)
    place = names.index(player.session.scene.name) + by if player.session else min(by, 0)
    player.switch(player.scenes[names[place % len(names)]])


def toggle(overlay: Overlay, desk: Desk) -> None:
    desk.player.toggle_overlay(overlay)


def uncover(desk: Desk) -> None:
    desk.player.uncover()


def close(desk: Desk) -> None:
    """One layer at a time. Clickers send Esc, so a cue's own view stays."""
    player = desk.player
    session = player.session
    presenter = player.presenter
    scripted = (presenter.cue.view, presenter.cue.face) if presenter and presenter.here else ()
    desk.set_controls(cursor="")
    if player.errand.progress:
        player.errand.cancel()
    elif player.pen.tool:
        player.pen.put_down()
    elif player.overlay or not session:
        player.uncover()
    elif player.files.broken(session.scene):
        player.files.dismiss(session.scene)
    elif session.playback.busy:
        session.playback.call_off()
    elif session.view.held:
        session.look(replace(session.view, held=None))
    elif session.covered and not {"explain", "play"} & {*scripted}:
        session.uncover()
    elif player.look.face not in scripted:
        player.set_look(face="stage")


def list_commands(desk: Desk) -> None:
    """So that the mouse can do whatever a key does."""
    session = desk.player.session
    own = session.on_stage()[0].keys if session and not desk.player.overlay else {}
    items = [Item(OWN)] if own else []
    items += [_item(key, command.label, partial(_press_own, key)) for key, command in own.items()]
    for group, rows in groupby(desk.controls.table, lambda row: row.group):
        items.append(Item(group))
        items += [
            _item(command.keys[0], command.label, command.action)
            for row in rows
            for command in row.commands
            if command.keys[0] not in UNLISTED
        ]
    desk.offer(Menu("Commands", tuple(items), "ctrl+k", columns=4))


def _item(key: str, label: str, action: Callable[[Desk], object]) -> Item:
    return Item(label, action, key_cap(key))


def _press_own(key: str, desk: Desk) -> None:
    session = desk.player.session
    if session and session.playback.begun:
        picture, view = session.on_stage()
        desk.player.editor.respond(session, picture.press(key, session.timeline.moment(), view))


def quit(desk: Desk) -> None:
    desk.app.quit()


ROWS = (
    row("Jump to a scene", *(anywhere(n, f"Scene {n}", partial(jump, n)) for n in "1234567890")),
    row(
        "Next, previous scene",
        anywhere("tab", "Next scene", partial(shift_scene, 1)),
        anywhere("shift+tab", "Previous scene", partial(shift_scene, -1)),
    ),
    row("Gallery", anywhere("m", "Scenes", partial(toggle, "gallery"))),
    row("Help", anywhere("h ? f1", "Help", partial(toggle, "help"))),
    row("Every command, as a list", anywhere("ctrl+k", "Commands", list_commands)),
    row(
        "Close, or stop waiting",
        anywhere("escape", "Close", close),
        anywhere("f5", "Back to the scene", uncover),
    ),
    row("Quit", anywhere("ctrl+q", "Quit", quit)),
)
