"""Turns pygame's events into keys, clicks, text and files."""

from pathlib import Path

import pygame
from pygame.event import Event

from sandbox.ui import keyboard
from sandbox.ui.app import App
from sandbox.ui.mouse import Mouse

BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


class Events:
    def __init__(self, app: App) -> None:
        self._app, self._mouse = app, Mouse(app)
        self._held: set[int] = set()
        self._shift = False

    def handle(self, event: Event, density: float = 1) -> None:
        """`density` is the pixels in one of the window's units, which differ on dense screens."""
        with self._app.forgiving():
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._key(event)
            elif hasattr(event, "pos"):
                self._point(event, (event.pos[0] * density, event.pos[1] * density))
            elif event.type == pygame.MOUSEWHEEL:
                self._mouse.scroll(event.y)
            elif event.type == pygame.TEXTINPUT and self._app.screen.typing:
                self._app.screen.typing.insert(event.text)
            elif event.type == pygame.DROPFILE:
                self._app.open(Path(event.file))
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self._app.running = False

    def _key(self, event: Event) -> None:
        self._shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.type == pygame.KEYUP:
            self._held.discard(event.scancode)
            return
        repeated = event.scancode in self._held
        if not repeated:
            self._held.add(event.scancode)
            self._begin_gesture()
        keyboard.press(self._app, keyboard.key_name(event), repeated)

    def _point(self, event: Event, pixel: tuple[float, float]) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._mouse.move(pixel)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in BUTTONS:
            self._mouse.release(pixel)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in BUTTONS:
            self._begin_gesture()
            self._mouse.press(pixel, other=event.button != pygame.BUTTON_LEFT or self._shift)

    def _begin_gesture(self) -> None:
        if self._app.screen.session:
            self._app.screen.session.gesture = object()
