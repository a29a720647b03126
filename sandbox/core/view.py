"""How a run is being looked at. Nothing here is part of the run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.geometry import Box, Point
from sandbox.core.source import Source

REACH = 20  # points

Option = bool | int | float | str | tuple[int, ...]
T = TypeVar("T", bool, int, float, str, tuple[int, ...])


@dataclass(frozen=True)
class Pointer:
    """The mouse, in the coordinates of the zone it is in or was pressed in."""

    kind: Literal["move", "press", "drag", "release", "scroll"]
    zone: str
    x: float
    y: float
    index: int = 0  # the zone's, to tell a row of buttons apart
    last: Point = (0, 0)  # where a drag was a moment ago
    other: bool = False  # the right or middle button, or Shift held
    notches: float = 0  # of the wheel, away from the user
    box: Box = Box(0, 0, 1, 1)  # noqa: RUF009 (all that the zone's canvas showed)
    point: float = 1  # the length of one point in these coordinates

    def picks(self, places: Floats) -> int | None:
        """The nearest of those places, if it is within reach."""
        apart = np.hypot(*(places - (self.x, self.y)).T)
        return int(apart.argmin()) if apart.min(initial=np.inf) <= REACH * self.point else None


@dataclass(frozen=True)
class View:
    fraction: float = 1.0  # of the way from `moment.before` to `moment.state`
    seconds: float = 0.0  # for motion that is not tied to steps; stands still while paused
    hover: Pointer | None = None
    held: Source | None = None  # something pasted, not yet placed

    # From here on, the view is saved with a run.
    second: bool = False  # the scene's second view, on X
    camera: Box | None = None  # None follows the action
    selected: int | None = None
    stage: int | None = None  # of the explanation, while it is open
    moves: tuple[int, ...] | None = None  # the class's moves, while a game is open
    options: Mapping[str, Option] = field(default_factory=dict)  # a scene's own; never user data

    def option(self, name: str, default: T) -> T:
        value = self.options.get(name)
        return value if isinstance(value, type(default)) else default

    def choosing(self, **options: Option) -> "View":
        return replace(self, options={**self.options, **options})
