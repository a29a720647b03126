"""The mouse: each event goes to the zone under it, or during a drag to the one first pressed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from sandbox.core.geometry import Point
from sandbox.core.view import Pointer, PointerKind
from sandbox.paint.result import PaintResult, Zone
from sandbox.player.player import Player

MOST_NOTCHES = 5


class MouseTarget(Protocol):
    """A window, or the site's viewport. It is passed to the handler of each zone."""

    painted: PaintResult
    private: PaintResult

    @property
    def player(self) -> Player: ...


@dataclass(frozen=True)
class Drag:
    zone: Zone
    other: bool  # the right or middle button, or Shift held
    over: object  # what filled the window at the press


class Mouse:
    def __init__(self, ui: MouseTarget, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._ui = ui
        self._drag: Drag | None = None
        self.pixel: Point | None = None  # None while it is outside the window
        self._moved = -math.inf

    @property
    def holding(self) -> bool:
        return self._drag is not None

    @property
    def rested(self) -> float:
        """Seconds since it last moved."""
        return self._clock() - self._moved

    @property
    def zone(self) -> Zone | None:
        return self._zone_at(self.pixel) if self.pixel else None

    def _zone_at(self, pixel: Point) -> Zone | None:
        return self._ui.private.zone_at(pixel) or self._ui.painted.zone_at(pixel)

    def press(self, pixel: Point, other: bool) -> None:
        self.cancel()
        self.pixel = pixel
        if zone := self._zone_at(pixel):
            self._drag = Drag(zone, other, self._shown())
            self._send("press", zone, pixel)

    def move(self, pixel: Point) -> None:
        self._moved = self._clock()
        try:
            if zone := self._dragged_zone():
                self._send("drag", zone, pixel)
            elif zone := self._zone_at(pixel):
                self._send("move", zone, pixel)
        finally:
            self.pixel = pixel

    def release(self, pixel: Point) -> None:
        try:
            if zone := self._dragged_zone():
                self._send("release", zone, pixel)
        finally:
            self.cancel()

    def scroll(self, notches: float) -> None:
        if self.pixel and (zone := self.zone):
            self._send("scroll", zone, self.pixel, max(-MOST_NOTCHES, min(notches, MOST_NOTCHES)))

    def leave(self) -> None:
        if not self._drag:
            self.pixel = None

    def cancel(self) -> None:
        """End any drag, and discard what it had not finished."""
        session = self._ui.player.session
        if self._drag and session:
            session.look(session.view.released())
        self._drag = None

    def hover(self) -> None:
        """This is done at every frame, because the picture can move under a still mouse."""
        self._dragged_zone()
        zone = self.zone
        pointer = None
        if zone and self.pixel and zone.twin is not None:
            over = self._ui.painted.fixed_params.get(zone.twin)
            pointer = replace(self._pointer("move", zone, self.pixel), over=over)
        if session := self._ui.player.session:
            session.hover(pointer)

    def _shown(self) -> object:
        player = self._ui.player
        return player.overlay or (player.session and player.session.in_viewport()[0])

    def _dragged_zone(self) -> Zone | None:
        if self._drag and self._drag.over is not self._shown():
            self.cancel()
        return self._drag.zone if self._drag else None

    def _pointer(self, kind: PointerKind, zone: Zone, pixel: Point, notches: float = 0) -> Pointer:
        x, y = zone.mapping.from_pixel(*pixel)
        last = zone.mapping.from_pixel(*(self.pixel or pixel))
        other = bool(self._drag and self._drag.other) and kind in ("press", "drag", "release")
        return Pointer(
            kind, zone.name, x, y, zone.number, last, other, notches, zone.box, zone.point
        )

    def _send(self, kind: PointerKind, zone: Zone, pixel: Point, notches: float = 0) -> None:
        zone.handler(self._ui, self._pointer(kind, zone, pixel, notches))
