"""Measuring and rendering a line of text, in pixels.

SDL sets what our font has and needs no shaping. All else goes to `typeset`, which is imported
only then.
"""

import math
import re
from functools import lru_cache

import pygame
from pygame import Surface

from sandbox.core.errors import InputError
from sandbox.devices.cache import SurfaceCache
from sandbox.formats.files import asset
from sandbox.paint import scripts
from sandbox.paint.device import LONGEST_LINE, Style
from sandbox.paint.theme import RGB

_UNSHAPED = re.compile("[\0-\u058f\u1d00-\u200b\u2010-\u2bff]")  # Latin, Greek, Cyrillic, signs
_INVISIBLE = "\u200c\u200d\u200e\u200f"  # joiners and marks of direction

_rendered = SurfaceCache(10 << 20)


@lru_cache(64)
def font(size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(asset("fonts", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), size)


def printable(words: str) -> str:
    line = words[:LONGEST_LINE]
    if line.isprintable():
        return line
    return "".join(_shown(character) for character in line)


def _shown(character: str) -> str:
    if character.isprintable() or character in _INVISIBLE:
        return character
    return "" if character in "\u200b\xad\ufeff" else " "


@lru_cache(4096)
def _simple(character: str, bold: bool) -> bool:
    # SDL never says that a glyph is missing, but gives it the metrics of the empty box.
    metrics = font(64, bold).metrics
    return bool(_UNSHAPED.match(character)) and metrics(character) != metrics("\u0378")


@lru_cache(2048)
def _plain(line: str, style: Style) -> bool:
    if style.maths and "$" in line:
        return False
    return line.isascii() or all(_simple(character, style.bold) for character in line)


@lru_cache(2048)
def text_size(words: str, style: Style) -> tuple[int, int]:
    """The width and height of a line."""
    line = printable(words)
    if _plain(line, style):
        return font(style.size, style.bold).size(line)
    from sandbox.devices import typeset

    text = typeset.line(line, style)
    return math.ceil(text.width), math.ceil(text.above + text.below)


def render(words: str, style: Style, colour: RGB) -> tuple[Surface, int]:
    """The line, and the margin that it has around its extent, where accents may reach."""
    key = words, style, colour
    line = printable(words)
    margin = 0 if _plain(line, style) else style.size // 2
    return _rendered.get(key) or _rendered.put(key, _render(line, style, colour, margin)), margin


def _render(line: str, style: Style, colour: RGB, margin: int) -> Surface:
    if _plain(line, style):
        return font(style.size, style.bold).render(line, True, colour)
    from sandbox.devices import typeset

    ink = typeset.coverage(typeset.line(line, style), margin)
    surface = Surface(ink.shape[::-1], pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = ink.T
    return surface


def check_maths(words: str) -> None:
    """Raise InputError if an equation between dollars is invalid, or is never closed."""
    for line in words.split("\n"):
        for span in scripts.spans(line, maths=True):
            if not span.equation:
                if slip := re.search(r"(?<!\\)\$[^$]*[\\^_](?!\$).*", line[span.start : span.end]):
                    raise InputError(f"The equation {slip[0][:60]} needs a $ at its very end.")
            elif span.end - span.start > LONGEST_LINE:
                raise InputError(f"The equation ${span.text[:60]}… is too long for a line.")
            else:
                from sandbox.devices import typeset

                typeset.equation(span.text, 24)


def unsupported_characters(words: str) -> str:
    """The different characters that SDL cannot draw."""
    return "".join(c for c in dict.fromkeys(words) if c.isprintable() and not _simple(c, False))


def missing_characters(words: str) -> list[str]:
    """The characters for which no font on this machine has a glyph."""
    if not (doubtful := unsupported_characters(words)):
        return []
    from sandbox.devices import fonts

    return fonts.missing_characters(doubtful)
