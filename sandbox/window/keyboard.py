"""Decides who gets each key: the field being typed in, the gallery, the picture or the table."""

from dataclasses import replace

from sandbox.frame.gallery import topics
from sandbox.frame.lists import choose
from sandbox.frame.menu import ROWS, Menu
from sandbox.frame.placing import PUT_ON_SLIDE
from sandbox.frame.textfield import TextField, plain_text
from sandbox.player.player import Player
from sandbox.window.clipboard import read_clipboard, write_clipboard
from sandbox.window.state import WindowState

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PAGE_KEYS = "pagedown", "pageup"
PAGING = {"right": "pagedown", "down": "pagedown", "left": "pageup", "up": "pageup"}
ON_A_SLIDE = PAGING | {"space": "pagedown"}  # as in any slide program
# These work while the screen is blank. Any other key only brings the picture back.
WHILE_BLANK = {"ctrl+q", "v", "shift+v", "shift+r", "f", "f11", "shift+f", "shift+i"}
MENU_MOVES = {"up": -1, "down": 1, "left": -ROWS, "right": ROWS, "home": -(10**6), "end": 10**6}
LONGEST_QUERY = 260  # so that a path fits
PASTE = "ctrl+v", "shift+insert"
KEPT_FROM_GAMES = {"escape", "g", "pagedown", "pageup", ".", "f5", "ctrl+q"}


def press(ui: WindowState, key: str, typed: str = "", repeated: bool = False) -> None:
    player = ui.player
    if player.prompt and key != "ctrl+q":
        if key and not repeated:
            player.answer(key.removeprefix("shift+"))
        return
    field = ui.widgets.typing
    if field and key in PAGE_KEYS and _follows_slides(ui, field):
        _type_on_another_slide(ui, field, 1 if key == "pagedown" else -1)
        return
    if field and key in PAGE_KEYS and (field.numeric or field.autosaves or not field.history):
        close_field(ui)  # and then turn the page, so that a stray key cannot stop the clicker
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


def _follows_slides(ui: WindowState, field: TextField) -> bool:
    """It does while the lecturer is preparing. In the hall, the clicker closes it."""
    is_in_use = field.history or field.is_reopened
    return bool(field.key and is_in_use and not ui.app.assignment.fullscreen)


def _type_on_another_slide(ui: WindowState, field: TextField, by: int) -> None:
    """If the field closed, the next letters would be taken for commands."""
    close_field(ui)
    presenter = ui.player.presenter
    if ui.widgets.typing or not presenter:  # its text was refused
        return
    presenter.go_to(min(max(presenter.index + by, 0), len(presenter.lecture.cues) - 1))
    ui.follow()
    ui.perform(field.key)
    ui.set_widgets(typing=ui.widgets.typing and replace(ui.widgets.typing, is_reopened=True))


def _offer_to_picture(ui: WindowState, key: str) -> bool:
    session = ui.player.session
    if not (session and session.playback.begun) or ui.player.overlay:
        return False
    picture, _ = session.in_viewport()
    wins = picture is session.scene.game and key not in KEPT_FROM_GAMES
    if key not in picture.keys or (key in ui.commands and not wins):
        return False
    ui.player.editor.press(session, key)
    return True


def _offer_to_source(player: Player, key: str) -> bool:
    """The source takes the panel's place on screen, so it takes the panel's keys too."""
    if player.look.main_view != "source" or player.overlay or not player.session:
        return False
    match key:
        case "up" | "down":
            player.source_browser.move(ARROWS[key][1])
        case "enter":
            player.source_browser.enter()
        case "backspace":
            player.source_browser.leave()
        case _:
            return False
    return True


def _type(ui: WindowState, field: TextField, key: str, typed: str, repeated: bool) -> None:
    after: TextField | None
    if key == "escape":
        after = field if repeated else field.closed()
    elif key in ("enter", "shift+enter") and field.multiline:
        after = field.insert("\n")
    elif key in ("enter", "ctrl+enter"):
        after = field if repeated else field.committed()
    elif key in PASTE:
        after = field.insert(read_clipboard())
    elif key in ("ctrl+c", "ctrl+x") and field.selection:
        write_clipboard(field.selected_text)
        after = field.insert("") if key == "ctrl+x" else field
    elif typed and not key.startswith("ctrl+"):
        after = field.insert(typed)
    else:
        after = field.press(key)
    ui.set_widgets(typing=after)


def close_field(ui: WindowState) -> None:
    ui.set_widgets(typing=ui.widgets.typing and ui.widgets.typing.closed())


def _search(ui: WindowState, menu: Menu, key: str, typed: str, repeated: bool) -> None:
    """Only Enter runs anything."""
    if key in ("backspace", "ctrl+backspace"):
        ui.set_widgets(menu=menu.filtered(menu.query[:-1] if key == "backspace" else ""))
    elif key in PASTE or (typed and not key.startswith("ctrl+")):
        query = menu.query + plain_text(read_clipboard() if key in PASTE else typed)
        ui.set_widgets(menu=menu.filtered(query[:LONGEST_QUERY]))
    elif key:
        _choose(ui, menu, key, repeated)


def _choose(ui: WindowState, menu: Menu, key: str, repeated: bool) -> bool:
    """Returns False if the key closed the list, and must still do its usual job."""
    if key in MENU_MOVES:
        ui.set_widgets(menu=menu.moved(MENU_MOVES[key]))
    elif repeated:
        return True
    elif key in ("enter", "space"):
        choose(ui)
    else:
        ui.set_widgets(menu=None)
        return key in (menu.key, "escape", "f5", *PAGE_KEYS)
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
