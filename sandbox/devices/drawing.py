"""The Device that keeps shapes and words, for `vectors` to write out on any thread.

Grids, photographs and clouds of specks stay pictures.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Surface

from sandbox.core.arrays import Array, Floats
from sandbox.core.geometry import Point
from sandbox.devices import lettering, rasters, sprites
from sandbox.devices.pixels import Pixels
from sandbox.paint.device import Mark, Measure, Style
from sandbox.paint.rect import Rect
from sandbox.paint.theme import RGB

MOST_SPECKS = 3000  # more than this are stored as a picture
SHARPEST = 2  # pixels of a picture that are kept for each of the page's


class Stroke(NamedTuple):
    paths: Floats
    colour: RGB
    width: float


class Fill(NamedTuple):
    outline: Floats
    colour: RGB
    alpha: float


class Rounded(NamedTuple):
    rect: Rect
    colour: RGB
    radius: int
    width: int
    alpha: float


class Specks(NamedTuple):
    places: Floats
    colour: RGB
    size: int


class Marks(NamedTuple):
    places: Floats
    headings: Floats | None
    mark: Mark


class Picture(NamedTuple):
    pixels: Array  # RGBA
    rect: Rect


class Words(NamedTuple):
    words: str
    rect: Rect
    style: Style
    colour: RGB


class Inset(NamedTuple):
    drawing: "Drawing"
    corner: Point  # its top left
    zoom: float


Item = Stroke | Fill | Rounded | Specks | Marks | Picture | Words | Inset


@dataclass(frozen=True)
class Drawing:
    size: tuple[int, int]
    buttons: bool = True
    items: list[tuple[Rect, Item]] = field(default_factory=list)  # each with its clip

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    @property
    def measure(self) -> Measure:
        return lettering.text_size

    def words(self) -> str:
        """All the text in the drawing."""
        own = (item.words for _, item in self.items if isinstance(item, Words))
        inner = (item.drawing.words() for _, item in self.items if isinstance(item, Inset))
        return "\n".join([*own, *inner])

    def inset(self, drawing: "Drawing", corner: Point, zoom: float) -> None:
        self._add(Rect(0, 0, *self.size), Inset(drawing, corner, zoom))

    def backdrop(self, clip: Rect, key: Hashable, paint: Callable[[], None]) -> None:
        paint()

    def stroke(self, clip: Rect, paths: Floats, colour: RGB, width: float) -> None:
        self._add(clip, Stroke(paths, colour, width))

    def fill(self, clip: Rect, outline: Floats, colour: RGB, alpha: float) -> None:
        self._add(clip, Fill(outline, colour, alpha))

    def rounded(
        self, clip: Rect, rect: Rect, colour: RGB, radius: int, width: int = 0, alpha: float = 1
    ) -> None:
        self._add(clip, Rounded(rect, colour, radius, width, alpha))

    def specks(self, clip: Rect, x: Floats, y: Floats, colour: RGB, size: int) -> None:
        seen = sprites.inside_rect(x, y, pygame.Rect(clip))
        if seen.sum() > MOST_SPECKS:
            self._raster(clip, colour, lambda layer: layer.specks(clip, x, y, colour, size))
        elif seen.any():
            self._add(clip, Specks(np.column_stack([x, y])[seen], colour, size))

    def marks(
        self, clip: Rect, x: Floats, y: Floats, headings: ArrayLike | None, mark: Mark
    ) -> None:
        seen = sprites.inside_rect(x, y, pygame.Rect(clip.inflate(2 * mark.size, 2 * mark.size)))
        angles = None if headings is None else sprites.angles(headings, seen)
        if seen.any():
            self._add(clip, Marks(np.column_stack([x, y])[seen], angles, mark))

    def cells(
        self,
        clip: Rect,
        states: Array,
        area: Rect,
        palette: Sequence[RGB | None],
        gap: int,
        paper: RGB,
    ) -> None:
        self._raster(
            clip, paper, lambda layer: layer.cells(clip, states, area, palette, gap, paper)
        )

    def heat(self, clip: Rect, levels: Array, area: Rect, shades: list[RGB]) -> None:
        self._raster(clip, shades[0], lambda layer: layer.heat(clip, levels, area, shades))

    def picture(self, clip: Rect, pixels: Array, rect: Rect) -> None:
        size = min(pixels.shape[1::-1], (int(SHARPEST * rect.w), int(SHARPEST * rect.h)))
        self._add(clip, Picture(_rgba(rasters.scaled(pixels, size)), rect))

    def letter(self, clip: Rect, words: str, rect: Rect, style: Style, colour: RGB) -> None:
        self._add(clip, Words(words, rect, style, colour))

    def _raster(self, clip: Rect, background: RGB, paint: Callable[[Pixels], None]) -> None:
        layer = Surface((clip.right, clip.bottom), pygame.SRCALPHA)
        layer.fill((*background, 0))  # a PDF viewer mixes clear pixels into their neighbours
        paint(Pixels(layer))
        if inked := layer.get_bounding_rect():
            self._add(clip, Picture(_rgba(layer.subsurface(inked)), Rect(*inked)))

    def _add(self, clip: Rect, item: Item) -> None:
        if clip:
            self.items.append((clip, item))


def _rgba(surface: Surface) -> Array:
    data = pygame.image.tobytes(surface, "RGBA")
    return np.frombuffer(data, np.uint8).reshape(surface.height, surface.width, 4)
