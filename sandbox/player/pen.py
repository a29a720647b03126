"""The pen and the laser. They draw over the picture, and know nothing of the run under it."""

from collections.abc import Hashable, Mapping

from sandbox.core.geometry import Point
from sandbox.player.frame import Ink, Stroke, Tool


class Pen:
    """Places are in shares of the picture. A cue's sheet is named by its index."""

    def __init__(self) -> None:
        self.tool: Tool | None = None
        self.spot: Point | None = None  # where it is being pointed
        self._sheets: dict[Hashable, tuple[Stroke, ...]] = {}

    def ink(self, sheet: Hashable) -> Ink:
        return Ink(self._sheets.get(sheet, ()), self.tool, self.spot if self.tool else None)

    def toggle(self, tool: Tool) -> None:
        self.tool = None if self.tool == tool else tool

    def touch(self, sheet: Hashable, place: Point) -> None:
        self._sheets[sheet] = (*self._sheets.get(sheet, ()), (place,))

    def drag(self, sheet: Hashable, place: Point) -> None:
        if strokes := self._sheets.get(sheet):
            self._sheets[sheet] = (*strokes[:-1], (*strokes[-1], place))

    def take_back(self, sheet: Hashable) -> None:
        self._sheets[sheet] = self._sheets.get(sheet, ())[:-1]

    def wipe(self, sheet: Hashable) -> None:
        self._sheets.pop(sheet, None)

    def follow_cues(self, places: Mapping[int, int]) -> None:
        """To their new places. The ink of any other cue goes."""
        sheets = self._sheets
        self._sheets = {name: ink for name, ink in sheets.items() if not isinstance(name, int)}
        self._sheets |= {new: sheets[old] for old, new in places.items() if old in sheets}
