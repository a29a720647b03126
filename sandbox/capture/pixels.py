"""From a surface to the array that the encoders take."""

import numpy as np
import pygame
from pygame import Surface

from sandbox.core.arrays import Array


def pixels(surface: Surface) -> Array:
    """A copy, as (height, width, BGRX)."""
    width, height = surface.size
    if surface.get_masks()[:3] == (0xFF0000, 0xFF00, 0xFF) and surface.get_pitch() == 4 * width:
        data = surface.get_buffer().raw  # already in that order, and several times faster
    else:
        data = pygame.image.tobytes(surface, "BGRA")
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)


def letterboxed(surface: Surface, size: tuple[int, int]) -> Surface:
    """The surface fitted into `size`, with its shape kept."""
    if surface.size == size:
        return surface
    fitted = Surface(size, depth=32)
    if all(0 <= have - want <= 1 for have, want in zip(surface.size, size, strict=True)):
        fitted.blit(surface)  # an odd row or column is cut, not blurred into the rest
    else:
        place = surface.get_rect().fit(fitted.get_rect())
        fitted.fill(surface.get_at((0, 0)))
        fitted.blit(pygame.transform.smoothscale(surface, place.size), place)
    return fitted
