"""Switching scenes, and opening the gallery, the help and the list of commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from sandbox.core.errors import InputError
from sandbox.frame.menu import Item, Menu
from sandbox.frame.overlays import OWN
from sandbox.frame.textfield import TextField
from sandbox.frame.widgets import key_cap
from sandbox.player.frame import Overlay
from sandbox.player.presenter import Presenter
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.state import WindowState

# The panel, the gallery and the list itself do these for the mouse.
UNLISTED = {*"1234567890", "up", "down", "shift+left", "shift+right", "enter", "f5", "ctrl+k"}


def press_digit(digit: str, ui: WindowState) -> None:
    presenter = ui.player.presenter
    if not presenter:
        _jump(digit, ui)
    elif presenter.here and presenter.cue.question and not ui.player.overlay:
        presenter.mark_choice(int(digit) - 1)
    else:
        _type_slide_number(digit, presenter, ui)


def _type_slide_number(digit: str, presenter: Presenter, ui: WindowState) -> None:
    def accept(text: str) -> None:
        starts = presenter.lecture.slide_starts()
        if not (text.strip().isdecimal() and 1 <= int(text) <= len(starts)):
            raise InputError(f"Type a number from 1 to {len(starts)}, or press Esc.")
        presenter.go_to(starts[int(text) - 1])

    advice = "Press Enter to go there, or Esc to stay here."
    ui.set_widgets(typing=TextField("Go to slide", advice, accept, numeric=True).insert(digit))


def _jump(digit: str, ui: WindowState) -> None:
    for scene in ui.player.scenes.values():
        if scene.digit == digit:
            ui.player.switch(scene)


def shift_scene(by: int, ui: WindowState) -> None:
    player = ui.player
    names = list(player.scenes)
    place = names.index(player.session.scene.name) + by if player.session else min(by, 0)
    player.switch(player.scenes[names[place % len(names)]])


def toggle(overlay: Overlay, ui: WindowState) -> None:
    ui.player.toggle_overlay(overlay)


def uncover(ui: WindowState) -> None:
    ui.player.uncover()


def close(ui: WindowState) -> None:
    """Close the topmost thing. A cue's own view stays, because some clickers send Esc."""
    player = ui.player
    session = player.session
    presenter = player.presenter
    scripted = (presenter.cue.view, presenter.cue.main_view) if presenter and presenter.here else ()
    ui.set_widgets(cursor="")
    if player.loading.progress:
        player.loading.cancel()
    elif player.pen.tool:
        player.pen.put_down()
    elif player.overlay or not session:
        player.uncover()
    elif player.files.broken(session.scene):
        player.files.dismiss(session.scene)
    elif session.playback.busy:
        session.playback.cancel_seek()
    elif session.view.held:
        session.look(replace(session.view, held=None))
    elif session.covered and not {"explain", "play"} & {*scripted}:
        session.uncover()
    elif player.look.main_view not in scripted:
        player.set_appearance(main_view="scene")


def list_commands(ui: WindowState) -> None:
    """The searchable list, with which the mouse can do whatever a key does."""
    session = ui.player.session
    own = session.in_viewport()[0].keys if session and not ui.player.overlay else {}
    items = [Item(OWN)] if own else []
    items += [_item(key, command.label, partial(_press_own, key)) for key, command in own.items()]
    for group, rows in groupby(ui.widgets.table, lambda row: row.group):
        items.append(Item(group))
        items += [
            _item(command.keys[0], command.label, command.action, row.help)
            for row in rows
            for command in row.commands
            if command.keys[0] not in UNLISTED
        ]
    ui.offer(Menu("Commands", tuple(items), "ctrl+k", columns=4, searchable=True))


def _item(key: str, label: str, action: Callable[[WindowState], object], help: str = "") -> Item:
    return Item(label, action, key_cap(key), keywords=help)


def _press_own(key: str, ui: WindowState) -> None:
    if session := ui.player.session:
        ui.player.editor.press(session, key)


def quit(ui: WindowState) -> None:
    ui.app.quit()


ROWS = (
    row(
        "Scene, choice or slide",
        *(anywhere(n, f"Digit {n}", partial(press_digit, n)) for n in "1234567890"),
    ),
    row(
        "Next, previous scene",
        anywhere("tab", "Next scene", partial(shift_scene, 1)),
        anywhere("shift+tab", "Previous scene", partial(shift_scene, -1)),
    ),
    row("Gallery", anywhere("m", "Scenes", partial(toggle, "gallery"))),
    row("Help", anywhere("h ? f1", "Help", partial(toggle, "help"))),
    row("All the keys", anywhere("shift+h", "All the keys", partial(toggle, "keys"))),
    row("List every command", anywhere("ctrl+k", "Commands", list_commands)),
    row(
        "Close, or stop waiting",
        anywhere("escape", "Close", close),
        anywhere("f5", "Back to the scene", uncover),
    ),
    row("Quit", anywhere("ctrl+q", "Quit", quit)),
)
