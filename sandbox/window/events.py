"""Turns pygame's events into keys, clicks, text and files."""

from collections.abc import Sequence
from pathlib import Path

import pygame
from pygame.event import Event

from sandbox.window import keyboard
from sandbox.window.desk import Desk
from sandbox.window.keynames import key_name

BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
SPOILING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWSHOWN)
DURING_A_DRAG = ("", "space")  # keys that let a gesture go on


def with_text(events: Sequence[Event]) -> list[tuple[Event, str]]:
    """Each event, with the text that it typed: SDL sends that just after a key's press."""
    paired: list[tuple[Event, str]] = []
    for event in events:
        if event.type != pygame.TEXTINPUT:
            paired.append((event, ""))
        elif paired and paired[-1][0].type == pygame.KEYDOWN and not paired[-1][1]:
            paired[-1] = paired[-1][0], event.text
        else:
            paired.append((event, event.text))
    return paired


class Events:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._held: set[int] = set()
        self._modifiers = 0

    def handle(
        self, event: Event, typed: str = "", density: float = 1, at: Desk | None = None
    ) -> None:
        """`density` is the pixels in one of the window's units, and `at` that window's desk."""
        with self._desk.player.notices.forgiving():
            self._dispatch(event, typed, density, at or self._desk)
        self._desk.follow()

    @property
    def _keyed(self) -> Desk:
        """Keys work in either window, and what they open is on the console if there is one."""
        return self._desk.console or self._desk

    def _dispatch(self, event: Event, typed: str, density: float, desk: Desk) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._key_down(event, typed)
            case pygame.KEYUP:
                self._modifiers = event.mod
                self._held.discard(event.scancode)
            case pygame.TEXTINPUT if self._keyed.controls.typing:  # as from an input method
                keyboard.press(self._keyed, "", typed)
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._point(desk, event, (event.pos[0] * density, event.pos[1] * density))
            case pygame.MOUSEWHEEL if event.y:
                desk.mouse.scroll(event.y)
            case pygame.WINDOWLEAVE:
                desk.mouse.leave()
            case pygame.DROPFILE:
                desk.player.open(Path(event.file))
            case pygame.WINDOWCLOSE if desk is self._desk.console:
                desk.app.seating.toggle_console(with_console=True)
            case pygame.WINDOWCLOSE if not self._modifiers & pygame.KMOD_GUI:  # or it is Cmd+W
                desk.app.ask_to_quit()
            case pygame.QUIT:
                desk.app.quit()
            case kind if kind in SPOILING:
                desk.spoil()

    def _key_down(self, event: Event, typed: str) -> None:
        self._modifiers = event.mod
        key = key_name(event, typed)
        repeated = event.scancode in self._held
        self._held.add(event.scancode)
        if not repeated and key not in DURING_A_DRAG:
            self._desk.mouse.cancel()
            self._keyed.mouse.cancel()
            self._begin_gesture()
        keyboard.press(self._keyed, key, typed, repeated)

    def _point(self, desk: Desk, event: Event, pixel: tuple[float, float]) -> None:
        if event.type == pygame.MOUSEMOTION:
            desk.mouse.move(pixel)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in BUTTONS:
            desk.mouse.release(pixel)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in BUTTONS:
            self._button_down(desk, pixel, left=event.button == pygame.BUTTON_LEFT)

    def _button_down(self, desk: Desk, pixel: tuple[float, float], left: bool) -> None:
        player = desk.player
        keyed = self._keyed
        busy = player.overlay == "gallery" or player.pen.tool or keyed.controls.menu
        if player.prompt and desk.app.remote == "clicks":  # a clicker cannot say yes
            player.answer("escape")
        elif (player.look.blank or keyed.controls.typing) and not player.prompt:
            player.set_look(blank=False)
            keyed.set_controls(typing=None)
        elif desk.app.remote == "clicks" and player.presenter and not busy:
            desk.perform("pagedown" if left else "pageup")
        else:
            self._begin_gesture()
            desk.mouse.press(pixel, other=not left or bool(self._modifiers & pygame.KMOD_SHIFT))

    def _begin_gesture(self) -> None:
        if session := self._desk.player.session:
            session.undoable.begin_gesture()
