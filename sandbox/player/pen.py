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
        self._sheets: dict[Hashable, Strokes] = {}
        self._wiped: dict[Hashable, list[Strokes]] = {}

    @property
    def cue_ink(self) -> dict[CueInk, Strokes]:
        return {key: ink for key, ink in self._sheets.items() if isinstance(key, CueInk)}

    def set_cue_ink(self, inks: Mapping[CueInk, Strokes]) -> None:
        if inks != self.cue_ink:
            others = {key: ink for key, ink in self._sheets.items() if not isinstance(key, CueInk)}
            self._sheets = others | dict(inks.items())
            self._wiped = {}

    def ink(self, sheet: Hashable) -> Ink:
        strokes, aspect = self._sheets.get(sheet, Strokes())
        return Ink(strokes, aspect, self.tool, self.spot if self.tool else None)

    def toggle(self, tool: Tool) -> None:
        self.tool = None if self.tool == tool else tool

    def put_down(self) -> None:
        self.tool = None

    def point_at(self, spot: Point | None) -> None:
        self.spot = spot

    def touch(self, sheet: Hashable, place: Point, aspect: float) -> None:
        old = self._sheets.get(sheet, Strokes((), aspect))
        self._sheets[sheet] = old._replace(lines=(*old.lines, (place,)))

    def drag(self, sheet: Hashable, place: Point) -> None:
        if old := self._sheets.get(sheet):
            self._sheets[sheet] = old._replace(lines=(*old.lines[:-1], (*old.lines[-1], place)))

    def was_wiped(self, sheet: Hashable) -> bool:
        return sheet not in self._sheets and bool(self._wiped.get(sheet))

    def undo(self, sheet: Hashable) -> None:
        """The last stroke or, with none left, the last wipe."""
        if self.was_wiped(sheet):
            self._sheets[sheet] = self._wiped[sheet].pop()
        elif (old := self._sheets.pop(sheet, None)) and old.lines[1:]:
            self._sheets[sheet] = old._replace(lines=old.lines[:-1])

    def wipe(self, sheet: Hashable) -> None:
        if sheet in self._sheets:
            self._wiped.setdefault(sheet, []).append(self._sheets.pop(sheet))
