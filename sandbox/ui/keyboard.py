"""Keys: naming them on any layout, and deciding who gets each."""

import pygame
from pygame.event import Event

from sandbox.core.errors import InputError
from sandbox.ui import commands
from sandbox.ui.app import App
from sandbox.ui.frame.gallery import topics
from sandbox.ui.keys import COMMANDS, NEVER_A_GAMES, REPEATING
from sandbox.ui.textfield import TextField

NAMED = {
    pygame.K_SPACE: "space", pygame.K_TAB: "tab", pygame.K_ESCAPE: "escape",
    pygame.K_RETURN: "enter", pygame.K_KP_ENTER: "enter",
    pygame.K_LEFT: "left", pygame.K_RIGHT: "right", pygame.K_UP: "up", pygame.K_DOWN: "down",
    pygame.K_PAGEDOWN: "pagedown", pygame.K_PAGEUP: "pageup",
    pygame.K_BACKSPACE: "backspace", pygame.K_DELETE: "delete",
    pygame.K_HOME: "home", pygame.K_END: "end",
    pygame.K_F1: "f1", pygame.K_F5: "f5", pygame.K_F11: "f11",
}  # fmt: skip
DIGITS = {
    first + place: digit
    for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1)
    for place, digit in enumerate("1234567890")
}
LETTERS = {pygame.KSCAN_A + place: chr(ord("a") + place) for place in range(26)}
SIGNS = {sign: sign for sign in "+-?.,[]"} | {"=": "+", "_": "-"}
KEYPAD = {pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-"}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
WHILE_BLANK = {"ctrl+q", "v", "f", "f11"}  # any other key only brings the picture back


def key_name(event: Event) -> str:
    """Digits go by position, signs by what they type, and letters by their cap if it is Latin."""
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    control = (
        bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not event.mod & pygame.KMOD_ALT
    )
    cap = chr(event.key) if 0 < event.key < 128 else KEYPAD.get(event.key, "")
    sign = SIGNS.get(event.unicode) or (SIGNS.get(cap) if control else None)
    prefix = "ctrl+" * control
    if event.scancode in DIGITS and not (sign and (shift or control)):
        return prefix + DIGITS[event.scancode]
    if sign:
        return prefix + sign
    if event.mod & pygame.KMOD_LALT:  # Alt+Tab and its like are the desktop's
        return ""
    name = NAMED.get(event.key) or (
        cap if cap.isalpha() else "" if cap else LETTERS.get(event.scancode)
    )
    return prefix + "shift+" * shift + name if name else ""


def press(app: App, key: str, repeated: bool = False) -> None:
    screen, session = app.screen, app.screen.session
    if screen.typing and key != "ctrl+q":
        _type(app, screen.typing, key, repeated)
        return
    if key not in COMMANDS:
        key = key.replace("shift+", "")
    if not key or (repeated and key not in REPEATING):
        return
    if screen.blank and key not in WHILE_BLANK:
        screen.blank = False
        return
    if screen.overlay == "gallery" and _browse(app, key):
        return
    if session and session.begun and not screen.overlay:
        picture, view = session.showing()
        wins = picture is session.scene.game and key not in NEVER_A_GAMES
        if key in picture.keys and (wins or key not in COMMANDS):
            app.respond(session, picture.press(key, session.timeline.moment(), view))
            return
    if COMMANDS.get(key) == "jump":
        for scene in app.scenes.values():
            if scene.digit == key:
                app.switch(scene)
    elif key in COMMANDS:
        getattr(commands, COMMANDS[key])(app)


def _type(app: App, field: TextField, key: str, repeated: bool) -> None:
    if key == "escape":
        app.screen.typing = None
    elif key == "ctrl+v":
        field.insert(pygame.scrap.get_text())
    elif key != "enter":
        field.press(key)
    elif app.screen.session and not repeated:
        try:
            commands.commit(app.screen.session, field)
            app.screen.typing = None
        except InputError as error:
            field.error, field.selected = str(error), field.spec.numeric


def _browse(app: App, key: str) -> bool:
    """The gallery's own keys."""
    screen = app.screen
    if key in ("enter", "space"):
        app.switch(app.scenes[screen.highlighted])
    elif key in ARROWS:
        columns = [[scene.name for scene in column] for column in topics(app.scenes)]
        x = next(x for x, column in enumerate(columns) if screen.highlighted in column)
        (across, down), y = ARROWS[key], columns[x].index(screen.highlighted)
        column = columns[(x + across) % len(columns)]
        screen.highlighted = column[(min(y, len(column) - 1) + down) % len(column)]
    return key in ("enter", "space", *ARROWS)
