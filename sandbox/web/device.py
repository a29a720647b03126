"""The Device that records what is drawn, for `assets/web/paint.js` to repeat on a canvas.

A call is a list that begins with its name. Arrays go in one buffer, and a call holds their offsets.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.arrays import Array, Floats
from sandbox.paint import shapes
from sandbox.paint.device import LONGEST_LINE, Mark, Measure, Style
from sandbox.paint.rect import Rect
from sandbox.paint.theme import RGB

ASCENT = 0.928  # of our font, in ems
LINE_HEIGHT = 1.164
BACKDROPS = 6  # how many the script keeps
FARTHEST = 1e7  # pixels; beyond this, a float32 loses whole pixels

TextWidth = Callable[[str, int, bool], float]  # of words at a size, bold or not


def measure_with(text_width: TextWidth) -> Measure:
    @lru_cache(8192)
    def measure(words: str, style: Style) -> tuple[int, int]:
        width = text_width(words[:LONGEST_LINE], style.size, style.bold)
        return math.ceil(width), math.ceil(LINE_HEIGHT * style.size)

    return measure


class BrowserDevice:
    buttons = True

    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self.size = 0, 0
        self._calls: list[list[object]] = []
        self._buffer = bytearray()
        self._clip: Rect | None = None
        self._backdrops: dict[Hashable, int] = {}  # their slots, least recently used first

    def begin(self, canvas: str, size: tuple[int, int]) -> None:
        """What follows is drawn on the canvas of that name."""
        self.size = size
        self._clip = None
        self._calls.append(["begin", canvas, *size])

    def forget_backdrops(self) -> None:
        self._backdrops.clear()
        self._calls.append(["forget"])

    def take(self) -> tuple[list[list[object]], bytes]:
        """The new calls and their buffer. Later calls depend on them, so paint them all."""
        taken = self._calls, bytes(self._buffer)
        self._calls = []
        self._buffer.clear()
        return taken

    def backdrop(self, clip: Rect, key: Hashable, paint: Callable[[], None]) -> None:
        if key in self._backdrops:
            slot = self._backdrops.pop(key)
            self._call(clip, "restore", slot, clip.x, clip.y)
        else:
            paint()
            slot = len(self._backdrops)
            if slot == BACKDROPS:
                slot = self._backdrops.pop(next(iter(self._backdrops)))
            self._call(clip, "keep", slot, *clip)
        self._backdrops[key] = slot

    def stroke(self, clip: Rect, paths: Floats, colour: RGB, width: float) -> None:
        self._call(clip, "stroke", _css(colour), width, self._floats(paths), *paths.shape[:2])

    def fill(self, clip: Rect, outline: Floats, colour: RGB, alpha: float) -> None:
        self._call(clip, "fill", _css(colour, alpha), self._floats(outline), len(outline))

    def rounded(
        self, clip: Rect, rect: Rect, colour: RGB, radius: int, width: int = 0, alpha: float = 1
    ) -> None:
        self._call(clip, "rounded", _css(colour, alpha), *rect, radius, width)

    def specks(self, clip: Rect, x: Floats, y: Floats, colour: RGB, size: int) -> None:
        corners = np.column_stack([x, y]) - size // 2
        self._call(clip, "specks", _css(colour), size, self._floats(corners), len(x))

    def marks(
        self, clip: Rect, x: Floats, y: Floats, headings: ArrayLike | None, mark: Mark
    ) -> None:
        places = np.zeros((len(x), 3))
        places[:, 0] = x
        places[:, 1] = y
        if headings is not None:
            places[:, 2] = np.nan_to_num(np.asarray(headings, float)) % math.tau
        self._call(clip, "marks", _mark_style(mark), self._floats(places), len(x))

    def cells(
        self,
        clip: Rect,
        states: Array,
        area: Rect,
        palette: Sequence[RGB | None],
        gap: int,
        paper: RGB,
    ) -> None:
        rows, top, height = _visible(area.y, area.h, states.shape[0], clip.y, clip.bottom)
        columns, left, width = _visible(area.x, area.w, states.shape[1], clip.x, clip.right)
        seen = states[rows, columns]
        if not seen.size:
            return
        place = Rect(left, top, width, height)
        if min(width / seen.shape[1], height / seen.shape[0]) < 5 * gap:
            gap = 0
        if gap and None not in palette:
            self.rounded(clip, place, paper, 0)
        self._image(clip, _coloured(seen, palette), place, smooth=False, gap=gap)

    def heat(self, clip: Rect, levels: Array, area: Rect, shades: list[RGB]) -> None:
        if area and np.isfinite(area).all():
            self._image(clip, _coloured(levels, shades), area, smooth=True)

    def picture(self, clip: Rect, pixels: Array, rect: Rect) -> None:
        rgba = np.full((*pixels.shape[:2], 4), 255, np.uint8)
        rgba[..., : pixels.shape[2]] = pixels
        self._image(clip, rgba, rect, smooth=True)

    def letter(self, clip: Rect, words: str, rect: Rect, style: Style, colour: RGB) -> None:
        baseline = rect.y + round(ASCENT * style.size)
        line = words[:LONGEST_LINE]
        self._call(clip, "letter", _css(colour), line, rect.x, baseline, style.size, style.bold)

    def _image(self, clip: Rect, rgba: Array, rect: Rect, smooth: bool, gap: int = 0) -> None:
        rows, columns = rgba.shape[:2]
        self._call(clip, "image", self._store(rgba), columns, rows, rect, smooth, gap)

    def _call(self, clip: Rect, *call: object) -> None:
        if clip != self._clip:
            self._clip = clip
            self._calls.append(["clip", *clip])
        self._calls.append(list(call))

    def _floats(self, values: Floats) -> int:
        near = np.where(np.isfinite(values), values.clip(-FARTHEST, FARTHEST), np.nan)
        return self._store(near.astype(np.float32))

    def _store(self, array: Array) -> int:
        offset = len(self._buffer)
        self._buffer += array.tobytes()
        return offset


def _visible(
    start: float, length: float, count: int, low: float, high: float
) -> tuple[slice, float, float]:
    """The visible cells, about one for each pixel at most, with their start and length."""
    size = max(length / count, 1e-9)
    first = math.floor(min(max((low - start) / size, 0), count))
    last = math.ceil(min(max((high - start) / size, 0), count))
    return slice(first, last, max(1, int(1 / size))), start + first * size, (last - first) * size


def _coloured(states: Array, palette: Sequence[RGB | None]) -> Array:
    """One RGBA number for each cell. A state with no colour is transparent."""
    return _colour_table(tuple(palette)).take(states.astype(np.uint8, copy=False))


@lru_cache(64)
def _colour_table(palette: tuple[RGB | None, ...]) -> Array:
    table = np.zeros((256, 4), np.uint8)
    for state, colour in enumerate(palette[:256]):
        if colour:
            table[state] = *colour, 255
    return table.view(np.uint32).ravel()


@lru_cache(4096)
def _css(colour: RGB, alpha: float = 1) -> str:
    return "#" + bytes([*colour, round(255 * min(max(alpha, 0), 1))]).hex()


@lru_cache(1024)
def _mark_style(mark: Mark) -> dict[str, object]:
    """Its parts are SVG paths within ±1, with y up."""
    radius = mark.size / 2
    colour = mark.theme.rgb(mark.colour)
    if mark.shape == "dot":
        parts = [(_circle(1, sweep=0), colour)]
    elif mark.shape == "ring":
        hole = max(0, 1 - shapes.ring_width(mark.size) / radius)
        parts = [(_circle(1, sweep=0) + _circle(hole, sweep=1), colour)]
    else:
        parts = [(_polygon(outline), own) for outline, own in shapes.parts(mark)]
    return {
        "radius": radius,
        "parts": [(path, _css(own)) for path, own in parts],
        "halo": _css(mark.theme.rgb(mark.halo)) if mark.halo and mark.shape != "ring" else "",
        "haloWidth": 2 * shapes.halo_width(mark.size) / radius,
    }


def _circle(radius: float, sweep: int) -> str:
    arc = f"A{radius:.2f} {radius:.2f} 0 1 {sweep}"
    return f"M{radius:.2f} 0{arc} {-radius:.2f} 0{arc} {radius:.2f} 0Z"


def _polygon(outline: Floats) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in outline.tolist()) + "Z"
