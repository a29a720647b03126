"""The Device on a pygame surface. The finer pixel work is in the sibling files."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import FRect, Rect, Surface

from sandbox.core.arrays import Array, Floats
from sandbox.paint import lettering, rasters, sprites, strokes
from sandbox.paint.cache import SurfaceCache
from sandbox.paint.device import Mark, Style
from sandbox.paint.theme import RGB

_backdrops = SurfaceCache(48 << 20)


@dataclass(frozen=True)
class Pixels:
    surface: Surface
    buttons: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.size

    def backdrop(self, clip: Rect, key: Hashable, paint: Callable[[], None]) -> None:
        if cached := _backdrops.get(key):
            self._inside(clip).blit(cached, clip)
            return
        paint()
        if clip:
            _backdrops.put(key, self.surface.subsurface(clip).copy())

    def stroke(self, clip: Rect, paths: Floats, colour: RGB, width: float) -> None:
        strokes.stroke(self._inside(clip), paths, colour, width)

    def fill(self, clip: Rect, outline: Floats, colour: RGB, alpha: float) -> None:
        surface = self._inside(clip)
        if alpha >= 1:
            pygame.draw.polygon(surface, colour, outline.round().tolist())
            pygame.draw.aalines(surface, colour, True, outline.tolist())
            return
        rect = clip.clip([*outline.min(axis=0), *(np.ptp(outline, axis=0) + 2)])
        film = Surface(rect.size, pygame.SRCALPHA)
        pygame.draw.polygon(film, (*colour, _opacity(alpha)), (outline - rect.topleft).tolist())
        surface.blit(film, rect)

    def rounded(
        self, clip: Rect, rect: Rect, colour: RGB, radius: int, width: int = 0, alpha: float = 1
    ) -> None:
        if alpha >= 1:
            sprites.rounded(self._inside(clip), rect, colour, radius, width)
            return
        seen = rect.clip(clip)
        film = Surface(seen.size, pygame.SRCALPHA)
        sprites.rounded(film, rect.move(-seen.x, -seen.y), colour, radius, width)
        film.set_alpha(_opacity(alpha))
        self._inside(clip).blit(film, seen)

    def specks(self, clip: Rect, x: Floats, y: Floats, colour: RGB, size: int) -> None:
        sprites.specks(self._inside(clip), x, y, colour, size)

    def marks(
        self, clip: Rect, x: Floats, y: Floats, headings: ArrayLike | None, mark: Mark
    ) -> None:
        sprites.scatter(self._inside(clip), x, y, headings, mark)

    def cells(
        self,
        clip: Rect,
        states: Array,
        area: FRect,
        palette: Sequence[RGB | None],
        gap: int,
        paper: RGB,
    ) -> None:
        rasters.cells(self._inside(clip), states, area, palette, gap, paper)

    def heat(self, clip: Rect, levels: Array, area: FRect, shades: list[RGB]) -> None:
        if 1 <= min(area.size) <= max(area.size) <= 2 * max(self.size):
            rasters.smooth(self._inside(clip), levels, area, shades)
        else:
            self.cells(clip, levels, area, [*shades, None], 0, shades[0])

    def picture(self, clip: Rect, pixels: Array, rect: Rect) -> None:
        self._inside(clip).blit(rasters.scaled(pixels, rect.size), rect)

    def letter(self, clip: Rect, words: str, rect: Rect, style: Style, colour: RGB) -> None:
        line, margin = lettering.render(words, style, colour)
        self._inside(clip).blit(line, rect.move(-margin, -margin))

    def _inside(self, clip: Rect) -> Surface:
        self.surface.set_clip(clip)
        return self.surface


def _opacity(alpha: float) -> int:
    return round(255 * max(0, alpha))
