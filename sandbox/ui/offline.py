"""Frames without a window. Time here is counted, not measured, so no frame is ever dropped."""

from collections.abc import Iterator
from pathlib import Path

from pygame import Surface

from sandbox.capture.pixels import pixels
from sandbox.capture.still import write_png
from sandbox.core.arrays import Array
from sandbox.core.errors import describe
from sandbox.formats.recipes import write_recipe
from sandbox.ui.frame.compose import compose
from sandbox.ui.screen import Screen
from sandbox.ui.session import Session

LINGER = 1.5  # seconds on the last frame, to read how the run ended


class Studio:
    """Paints one session at one size, and notes whatever goes wrong on the way."""

    def __init__(self, screen: Screen, session: Session, size: tuple[int, int]) -> None:
        self.screen, self.session = screen, session
        self.surface = Surface(size, depth=32)
        self.faults: set[str] = set()
        screen.session = session

    def frame(self, seconds: float = 0) -> Array:
        """The picture after so much more time has passed."""
        self.session.tick(seconds)
        self.faults.update(map(describe, compose(self.surface, self.screen).faults))
        if self.session.fault:
            self.faults.add(self.session.fault)
        return pixels(self.surface)

    def film(self, fps: int, seconds: float) -> Iterator[Array]:
        """Frames until the run has come to rest or the time is up."""
        resting = 0
        for index in range(max(1, round(seconds * fps))):
            yield self.frame(1 / fps if index else 0)
            resting += self.session.at_rest
            if resting > LINGER * fps:
                return

    def rehearse(self, fps: int, seconds: float) -> int:
        """The step at which such a film would end."""
        self.session.tick(0)
        for _ in range(round(seconds * fps) - 1):
            self.session.tick(1 / fps)
            if self.session.at_rest:
                break
        return self.session.step

    def recipe(self) -> str:
        self.session.tick(0)
        return write_recipe(self.session.recipe())

    def still(self, path: Path) -> None:
        write_png(path, self.frame(), self.recipe())
