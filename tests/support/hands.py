"""A lecturer whose every key and gesture goes through a real X server, into this process."""

import subprocess
from contextlib import contextmanager

import pygame
import pytest

from sandbox.window.display import open_window
from sandbox.window.events import with_text
from tests.support.lecturer import Lecturer

SHIFT, CTRL, ALTGR = 50, 37, 108  # X keycodes, which name places on the keyboard
ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm", 10: "1234567890"}
US = {cap: first + at for first, row in ROWS.items() for at, cap in enumerate(row)} | {
    "space": 65, "tab": 23, "escape": 9, "enter": 36, "backspace": 22, "delete": 119,
    "left": 113, "right": 114, "up": 111, "down": 116, "pageup": 112, "pagedown": 117,
    "home": 110, "end": 115, "f1": 67, "f5": 71, "f11": 95,
    "+": f"{SHIFT}+21", "-": 20, "?": f"{SHIFT}+61", ".": 60, "[": 34, "]": 35,
}  # fmt: skip
QWERTZ = {"y": 52, "z": 29, "-": 61, "?": f"{SHIFT}+20"}
LAYOUTS = {
    "us": {},
    "de": QWERTZ | {"+": 35, "[": f"{ALTGR}+17", "]": f"{ALTGR}+18"},
    "ch": QWERTZ | {"+": f"{SHIFT}+10", "[": f"{ALTGR}+34", "]": f"{ALTGR}+35"},
    "es": {"+": 35, "-": 61, "?": f"{SHIFT}+20", "[": f"{ALTGR}+34", "]": f"{ALTGR}+35"},
    "fr": {"a": 24, "q": 38, "z": 25, "w": 52, "m": 47, "-": 15, "?": f"{SHIFT}+58"}
    | {".": f"{SHIFT}+59", "[": f"{ALTGR}+14", "]": f"{ALTGR}+20"}
    | {digit: f"{SHIFT}+{US[digit]}" for digit in "1234567890"},
    "ru": {"?": f"{SHIFT}+16", ".": 61},
    "il": {".": 61, "[": 35, "]": 34},
}


class Hands(Lecturer):
    def __init__(self, captures, layout, size=(1280, 720)):
        self.window = open_window("Paper Bag", size, 0)
        super().__init__(captures, size)
        self.places = US | LAYOUTS[layout]
        self.surface = self.window.get_surface()
        pygame.key.start_text_input()
        self.id = self.window.handle
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)
        pygame.mouse.get_pos(desktop=True)  # a round trip, so that all it caused has arrived
        for event, typed in with_text(pygame.event.get()):
            self.events.handle(event, typed)

    def chord(self, keycodes):
        """xdotool would take a keycode below 10 for a digit."""
        codes = "+".join(code.zfill(2) for code in str(keycodes).split("+"))
        self.xdotool("key", "--delay", 0, codes)
        return self

    def tap(self, key):
        held = [code for name, code in (("ctrl+", CTRL), ("shift+", SHIFT)) if name in key]
        cap = key.removeprefix("ctrl+").removeprefix("shift+")
        self.chord("+".join(map(str, [*held, self.places[cap]])))

    def send(self, kind, text="", **facts):
        if kind == pygame.TEXTINPUT:
            self.xdotool("type", "--delay", 5, "--", text)
        elif kind == pygame.MOUSEMOTION:
            self.xdotool("mousemove", "--window", self.id, *map(round, facts["pos"]))
        elif kind == pygame.MOUSEWHEEL:
            button = 4 if facts["y"] > 0 else 5
            self.xdotool("click", "--repeat", abs(facts["y"]), "--delay", 1, button)
        else:
            verb = {pygame.MOUSEBUTTONDOWN: "mousedown", pygame.MOUSEBUTTONUP: "mouseup"}[kind]
            self.xdotool(verb, facts["button"])


@contextmanager
def hands_on(display, captures, layout="us"):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", display["DISPLAY"])
        patch.setenv("SDL_VIDEODRIVER", "x11")
        patch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
        subprocess.run(["xdotool", "key", "Shift_L"], check=True)  # wakes the test keyboard
        subprocess.run(["setxkbmap", layout], check=True)
        pygame.display.quit()
        hands = Hands(captures, layout)
        try:
            yield hands
        finally:
            hands.app.close()
            hands.window.destroy()
            pygame.display.quit()
    assert not hands.bugs
