"""The main loop."""

import signal
import sys
from time import perf_counter

import pygame

from sandbox.player.clock import LONGEST_FRAME
from sandbox.window.desk import Desk
from sandbox.window.events import Events, with_text

HERTZ = 60
POINTER_RESTS = 3  # seconds, after which a full screen hides it


class Screen:
    """Keeps a real window as its desk wants it."""

    def __init__(self, desk: Desk, window: pygame.Window) -> None:
        self.desk = desk
        self.window = window
        self._events = Events(desk)
        self._fullscreen = False
        self._pointed = perf_counter()

    def handle(self, event: pygame.Event, typed: str) -> None:
        self._events.handle(event, typed, self.window.get_surface().width / self.window.size[0])
        if event.type == pygame.MOUSEMOTION:
            self._pointed = perf_counter()

    def show(self) -> None:
        window = self.window
        if self._fullscreen != self.desk.fullscreen:
            self._fullscreen = self.desk.fullscreen
            if self._fullscreen:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
        pointer = not self._fullscreen or perf_counter() - self._pointed < POINTER_RESTS
        if pygame.mouse.get_visible() != pointer:
            pygame.mouse.set_visible(pointer)
        if window.title != self.desk.title:
            window.title = self.desk.title
        if self.desk.paint(window.get_surface()):
            window.flip()


def main_loop(desk: Desk, window: pygame.Window) -> None:
    app = desk.app
    sys.setswitchinterval(0.0005)  # or a step in pure Python holds up each drawing call for 5 ms
    pygame.key.set_repeat(350, 50)
    pygame.key.start_text_input()  # only text tells what a key types with Shift or AltGr
    if hasattr(signal, "SIGHUP"):  # the terminal has closed
        signal.signal(signal.SIGHUP, lambda *_: pygame.event.post(pygame.Event(pygame.QUIT)))
    screen = Screen(desk, window)
    pacer = pygame.Clock()
    last = app.now = perf_counter()
    try:
        while app.running:
            for event, typed in with_text(pygame.event.get()):
                screen.handle(event, typed)
            now = perf_counter()
            desk.tick(min(now - last, LONGEST_FRAME), now)
            screen.show()
            last = now
            pacer.tick(HERTZ)
    finally:
        app.close()
        pygame.quit()
