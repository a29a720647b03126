"""The display, and a window on it."""

import os

import pygame

from sandbox.core.errors import InputError

SMALLEST = (640, 480)
HINTS = {
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # or the click that focuses the window is lost
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",  # or Cmd+W would end a lecture
}
DIRECT = ("x11", "windows")  # drivers that can show our pixels without a copy through OpenGL


def open_display() -> str:
    """The video driver's name. With no display, SDL would run unseen rather than fail."""
    for hint, value in HINTS.items():
        os.environ.setdefault(hint, value)
    problem = "There is no display to open a window on"
    advice = "Without one, `record` renders a scene to a file and `simulate` runs it."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{problem} ({error}).\n{advice}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise InputError(f"{problem}.\n{advice}")
    if driver in DIRECT:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver


def display_sizes() -> list[tuple[int, int]]:
    return pygame.display.get_desktop_sizes()


def centred_on(display: int) -> tuple[int, int]:
    centred = pygame.WINDOWPOS_CENTERED | display
    return centred, centred


def usual_size(display: int) -> tuple[int, int]:
    across, down = pygame.display.get_desktop_sizes()[display]
    width = round(min(across, down * 16 / 9) * 0.85)
    return width, width * 9 // 16


def open_window(title: str, size: tuple[int, int] | None, display: int) -> pygame.Window:
    open_display()
    desktops = pygame.display.get_desktop_sizes()
    if display >= len(desktops):
        raise InputError(
            f"There is no display {display}: they are numbered 0 to {len(desktops) - 1}."
        )
    size = size or usual_size(display)
    window = pygame.Window(title, size, centred_on(display), resizable=True, allow_high_dpi=True)
    window.minimum_size = min(SMALLEST[0], size[0]), min(SMALLEST[1], size[1])
    return window
