"""Decides who gets each key: the field being typed in, the gallery, the picture or the table."""

from dataclasses import replace

import pygame

from sandbox.core.errors import InputError
from sandbox.frame.gallery import topics
from sandbox.frame.lists import choose
from sandbox.frame.menu import ROWS, Menu
from sandbox.frame.placing import PUT_ON_SLIDE
from sandbox.frame.textfield import TextField
from sandbox.player.player import Player
from sandbox.window.state import WindowState

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PAGING = {"right": "pagedown", "down": "pagedown", "left": "pageup", "up": "pageup"}
ON_A_SLIDE = PAGING | {"space": "pagedown"}  # as in any slide program
# Any other key only brings the picture back.
WHILE_BLANK = {"ctrl+q", "v", "shift+v", "shift+r", "f", "f11", "shift+f", "shift+i"}
MENU_MOVES = {"up": -1, "down": 1, "left": -ROWS, "right": ROWS, "home": -(10**6), "end": 10**6}
LONGEST_QUERY = 60
NEVER_A_GAMES = {"escape", "g", "pagedown", "pageup", ".", "f5", "ctrl+q"}


def press(ui: WindowState, key: str, typed: str = "", repeated: bool = False) -> None:
    player = ui.player
    if player.prompt and key != "ctrl+q":
        if key and not repeated:
            player.answer(key.removeprefix("shift+"))
        return
    if ui.widgets.typing and ui.widgets.typing.numeric and key in ("pagedown", "pageup"):
        ui.set_widgets(typing=None)  # a stray digit must not stop the clicker
    if ui.widgets.typing and key != "ctrl+q":
        _type(ui, ui.widgets.typing, key, typed, repeated)
        return
    if ui.widgets.menu and ui.widgets.menu.searchable and key != "ctrl+q":
        _search(ui, ui.widgets.menu, key, typed, repeated)
        return
    if ui.widgets.menu and key and _choose(ui, ui.widgets.menu, key, repeated):
        return
    if player.overlay == "placing" and key == "enter":
        key = PUT_ON_SLIDE
    if player.presenter and player.overlay != "gallery":
        if not player.session:
            key = ON_A_SLIDE.get(key, key)
        elif ui.app.remote == "arrows":
            key = PAGING.get(key, key)
    if key not in ui.commands:
        key = key.replace("shift+", "")
    command = ui.commands.get(key)
    if not key or (repeated and not (command and command.repeats)):
        return
    if player.look.blank and key not in WHILE_BLANK:
        player.set_appearance(blank=False)
    elif player.overlay == "gallery" and key in ("enter", "space", *ARROWS):
        _browse(player, key)
    elif not (_offer_to_picture(ui, key) or _offer_to_source(player, key)) and command:
        command.action(ui)


def _offer_to_picture(ui: WindowState, key: str) -> bool:
    session = ui.player.session
    if not (session and session.playback.begun) or ui.player.overlay:
        return False
    picture, view = session.in_viewport()
    wins = picture is session.scene.game and key not in NEVER_A_GAMES
    if key not in picture.keys or (key in ui.commands and not wins):
        return False
    ui.player.editor.respond(session, picture.press(key, session.timeline.moment(), view))
    return True


def _offer_to_source(player: Player, key: str) -> bool:
    """It has the panel's place, and so its keys."""
    if player.look.main_view != "source" or player.overlay or not player.session:
        return False
    match key:
        case "up" | "down":
            player.reader.move(ARROWS[key][1])
        case "enter":
            player.reader.enter()
        case "backspace":
            player.reader.leave()
        case _:
            return False
    return True


def _type(ui: WindowState, field: TextField, key: str, typed: str, repeated: bool) -> None:
    after: TextField | None
    if key == "escape":
        after = field if repeated else _closed(field)
    elif key in ("enter", "shift+enter") and field.multiline:
        after = field.insert("\n")
    elif key in ("enter", "ctrl+enter"):
        after = field if repeated else _commit(field)
    elif key == "ctrl+v":
        after = field.insert(pygame.scrap.get_text())
    elif typed and not key.startswith("ctrl+"):
        after = field.insert(typed)
    else:
        after = field.press(key)
    ui.set_widgets(typing=after)


def close_field(ui: WindowState) -> None:
    ui.set_widgets(typing=ui.widgets.typing and _closed(ui.widgets.typing))


def _closed(field: TextField) -> TextField | None:
    """Text that is saved as it is typed is given up only after its error has been seen."""
    return _commit(field) if field.autosaves and not field.error else None


def _commit(field: TextField) -> TextField | None:
    """The field stays open if its text is refused."""
    try:
        field.accept(field.text)
    except InputError as error:
        return replace(field, error=str(error), selected=field.numeric)
    return None


def _search(ui: WindowState, menu: Menu, key: str, typed: str, repeated: bool) -> None:
    """Only Enter runs anything."""
    if key == "backspace":
        ui.set_widgets(menu=menu.filtered(menu.query[:-1]))
    elif typed and not key.startswith("ctrl+"):
        ui.set_widgets(menu=menu.filtered((menu.query + typed)[:LONGEST_QUERY]))
    elif key:
        _choose(ui, menu, key, repeated)


def _choose(ui: WindowState, menu: Menu, key: str, repeated: bool) -> bool:
    """False for a key that closes the list and then does what it always does."""
    if key in MENU_MOVES:
        ui.set_widgets(menu=menu.moved(MENU_MOVES[key]))
    elif repeated:
        return True
    elif key in ("enter", "space"):
        choose(ui)
    else:
        ui.set_widgets(menu=None)
        return key in (menu.key, "escape", "f5", "pagedown", "pageup")
    return True


def _browse(player: Player, key: str) -> None:
    if key not in ARROWS:
        player.switch(player.scenes[player.highlighted])
        return
    columns = [[scene.name for scene in column] for column in topics(player.scenes.values())]
    x = next(x for x, column in enumerate(columns) if player.highlighted in column)
    y = columns[x].index(player.highlighted)
    across, down = ARROWS[key]
    column = columns[(x + across) % len(columns)]
    player.highlight(column[(min(y, len(column) - 1) + down) % len(column)])
