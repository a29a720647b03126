"""Pictures, and grids of cells and of heat. Only the visible part of a grid is calculated."""

import weakref
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import FRect, Surface

from sandbox.core.arrays import Array, Bools, Ints
from sandbox.devices.cache import SurfaceCache
from sandbox.paint.theme import RGB

_pictures = SurfaceCache(16 << 20, least=4)  # a page, and the small pictures on the console


class _Identity:
    """A key for one array. It does not keep the array alive, and never matches a later array."""

    def __init__(self, pixels: Array) -> None:
        self._pixels = weakref.ref(pixels)
        self._hash = id(pixels)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        # An array has only one weak reference, which stays the same after the array has gone.
        return isinstance(other, _Identity) and self._pixels is other._pixels


def scaled(pixels: Array, size: tuple[int, int]) -> Surface:
    key = _Identity(pixels), size
    if cached := _pictures.get(key):
        return cached
    rows, columns, channels = pixels.shape
    data = np.ascontiguousarray(pixels, np.uint8).data
    source = pygame.image.frombuffer(data, (columns, rows), "RGBA" if channels == 4 else "RGB")
    image = Surface(source.size, source.get_flags() & pygame.SRCALPHA, 32)  # quick to blit
    image.blit(source)
    if image.size != size:
        image = pygame.transform.smoothscale(image, size)
    return _pictures.put(key, image)


def cells(
    surface: Surface,
    states: Array,
    area: FRect,
    palette: Sequence[RGB | None],
    gap: int,
    paper: RGB,
) -> None:
    """Row 0 is at the top."""
    clip = surface.get_clip()
    left, columns, between_columns = _axis(area.x, area.w, states.shape[1], clip.x, clip.right, gap)
    top, rows, between_rows = _axis(area.y, area.h, states.shape[0], clip.y, clip.bottom, gap)
    if not (len(rows) and len(columns)):
        return
    distinct, repeats = np.unique(rows, return_inverse=True)
    pixels = states[distinct].astype(np.uint8, copy=False).take(columns, axis=1)
    blank = palette.index(None) if None in palette else min(len(palette), 255)
    pixels[:, between_columns] = blank
    pixels = pixels[repeats]
    pixels[between_rows] = blank
    image = pygame.image.frombuffer(pixels.data, (len(columns), len(rows)), "P")
    image.set_palette([colour or paper for colour in [*palette, paper][:256]])
    if None in palette:
        image.set_colorkey(blank)
    surface.blit(image, (left, top))


def _axis(
    start: float, length: float, count: int, low: int, high: int, gap: int
) -> tuple[int, Ints, Bools]:
    """The first visible pixel, the cell under each, and which lie in the gaps between cells."""
    first = round(min(max(start, low), high))
    last = round(max(min(start + length, high), low))
    size = max(length / count, 1e-9)
    index, within = np.divmod(np.arange(first, last) + 0.5 - start, size)
    return first, np.clip(index, 0, count - 1).astype(int), (within < gap) & (size >= 5 * gap)


def smooth(surface: Surface, grid: Array, area: FRect, colours: list[RGB]) -> None:
    """A level past the last of the colours is transparent."""
    image = pygame.image.frombuffer(np.ascontiguousarray(grid).data, grid.shape[::-1], "P")
    image.set_palette([*colours, colours[0]])
    left = round(area.x)
    top = round(area.y)
    place = pygame.Rect(left, top, round(area.right) - left, round(area.bottom) - top)
    if grid.max() < len(colours) and surface.get_clip().contains(place):
        source = Surface(image.size, 0, surface)
        source.blit(image)
        pygame.transform.smoothscale(source, place.size, surface.subsurface(place))
        return
    source = Surface(image.size, pygame.SRCALPHA)
    source.blit(image)
    pygame.surfarray.pixels_alpha(source)[grid.transpose() == len(colours)] = 0
    surface.blit(pygame.transform.smoothscale(source, place.size), place)
