"""The pen and the laser. They draw over the picture, and know nothing of the run under it."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from sandbox.core.geometry import Point
from sandbox.formats.places import Strokes
from sandbox.player.frame import Ink, Tool


class CueInk(NamedTuple):
    """Names the ink of a cue."""

    cue: int  # the index of its slide's first build
    on_page: bool  # or else on the scene or slide that we lay out


class Pen:
    def __init__(self) -> None:
        self.tool: Tool | None = None
        self.spot: Point | None = None  # where it is being pointed
        self._strokes: dict[Hashable, Strokes] = {}
        self._wiped: dict[Hashable, list[Strokes]] = {}

    @property
    def cue_ink(self) -> dict[CueInk, Strokes]:
        return {key: ink for key, ink in self._strokes.items() if isinstance(key, CueInk)}

    def set_cue_ink(self, inks: Mapping[CueInk, Strokes]) -> None:
        if inks != self.cue_ink:
            others = {key: ink for key, ink in self._strokes.items() if not isinstance(key, CueInk)}
            self._strokes = others | dict(inks.items())
            self._wiped = {}

    def ink(self, area: Hashable) -> Ink:
        strokes, aspect = self._strokes.get(area, Strokes())
        return Ink(strokes, aspect, self.tool, self.spot if self.tool else None)

    def toggle(self, tool: Tool) -> None:
        self.tool = None if self.tool == tool else tool

    def put_down(self) -> None:
        self.tool = None

    def point_at(self, spot: Point | None) -> None:
        self.spot = spot

    def touch(self, area: Hashable, place: Point, aspect: float) -> None:
        old = self._strokes.get(area, Strokes((), aspect))
        self._strokes[area] = old._replace(lines=(*old.lines, (place,)))

    def drag(self, area: Hashable, place: Point) -> None:
        if old := self._strokes.get(area):
            self._strokes[area] = old._replace(lines=(*old.lines[:-1], (*old.lines[-1], place)))

    def was_wiped(self, area: Hashable) -> bool:
        return area not in self._strokes and bool(self._wiped.get(area))

    def undo(self, area: Hashable) -> None:
        """Undo the last stroke or, if there is none, the last wipe."""
        if self.was_wiped(area):
            self._strokes[area] = self._wiped[area].pop()
        elif (old := self._strokes.pop(area, None)) and old.lines[1:]:
            self._strokes[area] = old._replace(lines=old.lines[:-1])

    def wipe(self, area: Hashable) -> None:
        if area in self._strokes:
            self._wiped.setdefault(area, []).append(self._strokes.pop(area))
