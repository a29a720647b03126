"""The window and the main loop."""

import os
import sys
from time import perf_counter

import pygame

from sandbox.core.clock import LONGEST_FRAME
from sandbox.core.errors import InputError
from sandbox.ui.app import App
from sandbox.ui.events import Events

HERTZ = 60
SMALLEST = (640, 480)
POINTER_RESTS = 3  # seconds, after which a full screen hides it


def open_display() -> str:
    """The video driver's name. With no display, SDL would run unseen rather than fail."""
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    problem = "There is no display to open a window on"
    advice = "Without one, `record` renders a scene to a file and `simulate` runs it."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{problem} ({error}).\n{advice}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise InputError(f"{problem}.\n{advice}")
    return driver


def open_window(title: str, size: tuple[int, int] | None, display: int) -> pygame.Window:
    open_display()
    desktops = pygame.display.get_desktop_sizes()
    if display >= len(desktops):
        raise InputError(
            f"There is no display {display}: they are numbered 0 to {len(desktops) - 1}."
        )
    if size is None:
        width = round(min(desktops[display][0], desktops[display][1] * 16 / 9) * 0.85)
        size = width, width * 9 // 16
    centred = pygame.WINDOWPOS_CENTERED | display
    window = pygame.Window(title, size, (centred, centred), resizable=True, allow_high_dpi=True)
    window.minimum_size = min(SMALLEST[0], size[0]), min(SMALLEST[1], size[1])
    return window


def main_loop(app: App, window: pygame.Window) -> None:
    sys.setswitchinterval(0.0005)  # or a step in pure Python holds up each drawing call for 5 ms
    pygame.key.set_repeat(350, 50)
    pygame.key.stop_text_input()
    events, pacer = Events(app), pygame.Clock()
    typing = fullscreen = False
    last = pointed = perf_counter()
    try:
        while app.running:
            density = window.get_surface().width / window.size[0]
            for event in pygame.event.get():
                events.handle(event, density)
                pointed = last if event.type == pygame.MOUSEMOTION else pointed
            if typing != bool(app.screen.typing):
                typing = not typing
                (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
            if fullscreen != app.fullscreen:
                fullscreen = not fullscreen
                _set_fullscreen(window, fullscreen)
            shown = not fullscreen or last - pointed < POINTER_RESTS
            if pygame.mouse.get_visible() != shown:
                pygame.mouse.set_visible(shown)
            if window.title != app.title:
                window.title = app.title
            now = perf_counter()
            app.tick(min(now - last, LONGEST_FRAME), now)
            app.paint(window.get_surface())
            window.flip()
            last = now
            pacer.tick(HERTZ)
    finally:
        app.close()
        pygame.quit()


def _set_fullscreen(window: pygame.Window, on: bool) -> None:
    if on:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()
