"""The Device on a pygame surface. The other files in this folder do the detailed work."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import FRect, Surface

from sandbox.core.arrays import Array, Floats
from sandbox.devices import lettering, rasters, sprites, strokes
from sandbox.devices.cache import SurfaceCache
from sandbox.devices.layer import Layer
from sandbox.paint.device import Mark, Measure, Outlined, Style
from sandbox.paint.rect import Rect
from sandbox.paint.theme import RGB

_backdrops = SurfaceCache(32 << 20)


@dataclass(frozen=True)
class Pixels:
    surface: Surface
    buttons: bool = True

    @staticmethod
    def blank(size: tuple[int, int], buttons: bool = True) -> "Pixels":
        return Pixels(Surface(size, depth=32), buttons)

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.size

    @property
    def measure(self) -> Measure:
        return lettering.text_size

    def array(self) -> Array:
        """A copy, as (height, width, BGRX), which the encoders take."""
        surface = self.surface
        width, height = surface.size
        if surface.get_masks()[:3] == (0xFF0000, 0xFF00, 0xFF) and surface.get_pitch() == 4 * width:
            data = surface.get_buffer().raw  # already in that order, and several times faster
        else:
            data = pygame.image.tobytes(surface, "BGRA")
        return np.frombuffer(data, np.uint8).reshape(height, width, 4)

    def letterboxed(self, size: tuple[int, int]) -> "Pixels":
        """A copy that is scaled to fit in `size`, and keeps its shape."""
        surface = self.surface
        if surface.size == size:
            return self
        fitted = Surface(size, depth=32)
        if all(0 <= have - want <= 1 for have, want in zip(surface.size, size, strict=True)):
            fitted.blit(surface)  # an odd row or column is cut, not blurred into the rest
        else:
            place = surface.get_rect().fit(fitted.get_rect())
            fitted.fill(surface.get_at((0, 0)))
            fitted.blit(pygame.transform.smoothscale(surface, place.size), place)
        return Pixels(fitted)

    def backdrop(self, clip: Rect, key: Hashable, paint: Callable[[], None]) -> None:
        if cached := _backdrops.get(key):
            self._clipped(clip).blit(cached, clip)
            return
        paint()
        if clip:
            _backdrops.put(key, self.surface.subsurface(clip).copy())

    def layer(self, key: Hashable, outlined: Outlined) -> None:
        layer = _layer(key, self.size, outlined.outline_colour)
        added = layer.shapes_to_add(outlined.shapes)
        if added:
            device = Pixels(layer.surface)
            below = partial(outlined.draw_outlines, device, added)
            above = partial(outlined.draw_shapes, device, added)
            layer.add(added, pygame.Rect(outlined.bounds(added)), below, above)
        layer.draw_on(self.surface)

    def stroke(self, clip: Rect, paths: Floats, colour: RGB, width: float) -> None:
        strokes.stroke(self._clipped(clip), paths, colour, width)

    def fill(self, clip: Rect, outline: Floats, colour: RGB, alpha: float) -> None:
        surface = self._clipped(clip)
        if alpha >= 1:
            pygame.draw.polygon(surface, colour, outline.round().tolist())
            if surface.height < strokes.HIGH_RESOLUTION:  # smoothing doubles the time
                pygame.draw.aalines(surface, colour, True, outline.tolist())
            return
        rect = pygame.Rect(clip).clip([*outline.min(axis=0), *(np.ptp(outline, axis=0) + 2)])
        overlay = Surface(rect.size, pygame.SRCALPHA)
        pygame.draw.polygon(overlay, (*colour, _opacity(alpha)), (outline - rect.topleft).tolist())
        surface.blit(overlay, rect)

    def rounded(
        self, clip: Rect, rect: Rect, colour: RGB, radius: int, width: int = 0, alpha: float = 1
    ) -> None:
        if alpha >= 1:
            sprites.rounded(self._clipped(clip), pygame.Rect(rect), colour, radius, width)
            return
        seen = pygame.Rect(rect.clip(clip))
        overlay = Surface(seen.size, pygame.SRCALPHA)
        sprites.rounded(overlay, pygame.Rect(rect).move(-seen.x, -seen.y), colour, radius, width)
        overlay.set_alpha(_opacity(alpha))
        self._clipped(clip).blit(overlay, seen)

    def specks(self, clip: Rect, x: Floats, y: Floats, colour: RGB, size: int) -> None:
        sprites.specks(self._clipped(clip), x, y, colour, size)

    def marks(
        self, clip: Rect, x: Floats, y: Floats, headings: ArrayLike | None, mark: Mark
    ) -> None:
        sprites.scatter(self._clipped(clip), x, y, headings, mark)

    def cells(
        self,
        clip: Rect,
        states: Array,
        area: Rect,
        palette: Sequence[RGB | None],
        gap: int,
        paper: RGB,
    ) -> None:
        rasters.cells(self._clipped(clip), states, FRect(area), palette, gap, paper)

    def heat(self, clip: Rect, levels: Array, area: Rect, shades: list[RGB]) -> None:
        if 1 <= min(area.w, area.h) <= max(area.w, area.h) <= 2 * max(self.size):
            rasters.smooth(self._clipped(clip), levels, FRect(area), shades)
        else:
            self.cells(clip, levels, area, [*shades, None], 0, shades[0])

    def picture(self, clip: Rect, pixels: Array, rect: Rect) -> None:
        self._clipped(clip).blit(rasters.scaled(pixels, pygame.Rect(rect).size), rect)

    def letter(self, clip: Rect, words: str, rect: Rect, style: Style, colour: RGB) -> None:
        line, margin = lettering.render(words, style, colour)
        self._clipped(clip).blit(line, (rect.x - margin, rect.y - margin))

    def _clipped(self, clip: Rect) -> Surface:
        self.surface.set_clip(clip)
        return self.surface


@lru_cache(1)
def _layer(key: Hashable, size: tuple[int, int], colour: RGB) -> Layer:
    return Layer(size, colour)


def _opacity(alpha: float) -> int:
    return round(255 * max(0, alpha))
