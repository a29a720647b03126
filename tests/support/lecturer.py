"""Works the sandbox through pygame events, with no window and with time that is counted."""

import pygame
from pygame.event import Event

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.ui import keyboard
from sandbox.ui.app import App
from sandbox.ui.events import Events
from sandbox.ui.screen import Screen
from tests.support.walk import WITH_WALK

KEYS = {name: code for code, name in reversed(keyboard.NAMED.items())}
SCANCODES = {name: code for code, name in reversed((keyboard.LETTERS | keyboard.DIGITS).items())}
MODIFIERS = {"ctrl+": pygame.KMOD_LCTRL, "shift+": pygame.KMOD_LSHIFT}


class Lecturer:
    def __init__(self, captures, size=(1280, 720)):
        pygame.display.init()
        self.app = App(WITH_WALK, Screen(), captures)
        self.events, self.surface = Events(self.app), pygame.Surface(size, depth=32)

    @property
    def session(self):
        return self.app.screen.session

    @property
    def moment(self):
        return self.session.timeline.moment()

    @property
    def words(self):
        """All the text in the last frame."""
        return " ".join(label.words for label in self.app.ledger.labels)

    def open(self, name, preset="default", seed=0, step=0, **values):
        """Paused."""
        self.app.show(Recipe((begin(self.app.scenes[name], seed, preset, values),), preset, step))
        return self.frame()

    def frame(self, seconds=0):
        self.app.tick(seconds, self.app.now + seconds, patience=None)
        self.app.paint(self.surface)
        return self

    def wait(self, seconds, fps=10):
        for _ in range(round(seconds * fps)):
            self.frame(1 / fps)
        return self

    def send(self, kind, **facts):
        self.events.handle(Event(kind, facts))

    def tap(self, key):
        """One key, named as in `ui.keys`, with no frame after it."""
        mod = sum(bit for prefix, bit in MODIFIERS.items() if prefix in key)
        cap = key.removeprefix("ctrl+").removeprefix("shift+")
        code = KEYS.get(cap) or ord(cap)
        facts = {"key": code, "mod": mod, "scancode": SCANCODES.get(cap, 0)}
        self.send(pygame.KEYDOWN, unicode=cap if len(cap) == 1 else "", **facts)
        self.send(pygame.KEYUP, unicode="", **facts | {"mod": 0})

    def press(self, *keys):
        for key in keys:
            self.tap(key)
            self.frame()
        return self

    def type(self, name, text):
        """Choose a parameter in the panel, and type its value."""
        self.app.screen.cursor = name
        self.press("enter")
        self.send(pygame.TEXTINPUT, text=text)
        return self.press("enter")

    def pixel(self, zone, at=None, index=None):
        """Of a point in a zone's own coordinates, or of the middle of the zone."""
        named = [z for z in self.app.ledger.zones if z.name == zone and index in (None, z.number)]
        return named[-1].mapping.to_pixel(*at) if at else named[-1].rect.center

    def drag(self, zone, *places, index=None, button=pygame.BUTTON_LEFT):
        pixels = [self.pixel(zone, at, index) for at in places]
        self.send(pygame.MOUSEMOTION, pos=pixels[0])
        self.send(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=button)
        for pixel in pixels[1:]:
            self.frame().send(pygame.MOUSEMOTION, pos=pixel)
        self.send(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)
        return self.frame()

    def click(self, zone, at=None, index=None, button=pygame.BUTTON_LEFT):
        return self.drag(zone, at, index=index, button=button)

    def hover(self, zone, at=None, index=None):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(zone, at, index))
        return self.frame()

    def scroll(self, zone, notches, at=None):
        self.hover(zone, at).send(pygame.MOUSEWHEEL, y=notches)
        return self.frame()

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))
        return self.frame()
