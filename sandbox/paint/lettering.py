"""Type: measuring, fitting, wrapping and rendering, all in pixels."""

from functools import lru_cache

import pygame
from pygame import Surface

from sandbox.formats.files import asset
from sandbox.paint.cache import SurfaceCache
from sandbox.paint.theme import RGB

LEAST_SHRINK = 0.75
LEADING = 1.25
LONGEST_LINE = 400  # characters; no screen shows more

_rendered = SurfaceCache(16 << 20)


@lru_cache(64)
def font(size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(asset("fonts", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), size)


def _printable(words: str) -> str:
    line = words[:LONGEST_LINE]
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)


@lru_cache(8192)
def extent(words: str, size: int, bold: bool) -> tuple[int, int]:
    """The width and height of a line."""
    return font(size, bold).size(_printable(words))


def width(words: str, size: int, bold: bool) -> int:
    return extent(words, size, bold)[0]


def render(words: str, size: int, bold: bool, colour: RGB) -> Surface:
    key = words, size, bold, colour
    return _rendered.get(key) or _rendered.put(
        key, font(size, bold).render(_printable(words), True, colour)
    )


def _sizes(size: int) -> range:
    return range(size, max(1, round(size * LEAST_SHRINK)) - 1, -1)


@lru_cache(4096)
def fit(words: str, size: int, bold: bool, room: int) -> tuple[str, int]:
    """The words and size that take no more than `room`."""
    for smaller in _sizes(size):
        if width(words, smaller, bold) <= room:
            return words, smaller
    return _ellipsis(words, smaller, bold, room), smaller


def _ellipsis(words: str, size: int, bold: bool, room: int) -> str:
    kept = words[: _fitting(words, size, bold, room - width("…", size, bold))]
    return kept.rstrip() + "…" if kept else ""


def _fitting(words: str, size: int, bold: bool, room: int) -> int:
    """How many characters fit, by bisection."""
    low, high = 0, min(len(words), LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (
            (middle, high) if width(words[:middle], size, bold) <= room else (low, middle - 1)
        )
    return low


@lru_cache(512)
def wrap(words: str, size: int, room: int, height: int) -> tuple[list[str], int]:
    """The lines and size that fill no more than `room` by `height`."""
    for smaller in _sizes(size):
        most = max(1, int(height / (smaller * LEADING)))
        lines = _break(words, smaller, room, most + 1)
        if len(lines) <= most:
            return lines, smaller
    last = _ellipsis(" ".join(lines[most - 1 :]), smaller, False, room)
    return [*lines[: most - 1], last], smaller


def _break(words: str, size: int, room: int, most: int) -> list[str]:
    lines: list[str] = []
    for rest in words.split("\n"):
        while len(lines) < most:
            end = max(1, _fitting(rest, size, False, room))
            if end < len(rest) and " " in rest[1 : end + 1]:
                end = rest.rindex(" ", 1, end + 1)
            lines.append(rest[:end])
            if not (rest := rest[end:].lstrip()):
                break
    return lines
