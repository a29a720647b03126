"""The console's copy of the audience's picture."""

from functools import partial

import pygame
from pygame import Rect, Surface

from sandbox.core.tasks import Task
from sandbox.window.state import WindowState

HERTZ = 20  # while the picture moves


class AudiencePreview:
    """Scaling takes a quarter of a frame's time, so it is done on another thread."""

    def __init__(self, audience: WindowState) -> None:
        self._audience = audience
        self._copy = Surface((0, 0))
        self._scaling: Task[Surface] | None = None
        self._copied = 0  # the number of the audience's picture that was taken last
        self._due = 0.0

    def refresh(self, now: float) -> bool:
        """Whether it has a newer copy to show."""
        if (task := self._scaling) and task.wait():
            self._scaling = None
            self._copy = task.result()
            return True
        source = self._audience.surface
        if source and not task and self._copied != self._audience.pictures and now >= self._due:
            self._scaling = Task(
                partial(pygame.transform.smoothscale, source.copy(), self._copy.size)
            )
            self._copied = self._audience.pictures
            self._due = now + 1 / HERTZ
        return False

    def show(self, surface: Surface, place: Rect) -> None:
        if self._copy.size != place.size and self._audience.surface:
            self._copy = pygame.transform.smoothscale(self._audience.surface, place.size)
        surface.set_clip(None)
        surface.blit(self._copy, place)
