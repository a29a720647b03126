"""Which program a turtle follows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.params import Parameters, param
from sandbox.kernels import lsystem

SPAN = 220  # an L-system is scaled to this across its longer side


def _on(path: str) -> Callable[[Any], bool]:
    return lambda params: bool(params.path == path)


@dataclass(frozen=True)
class Params(Parameters):
    path: str = param(
        "spirangles",
        "Path",
        "The program that the turtle follows",
        choices=("line", "squares", "triangles", "spirangles", "lsystem"),
    )
    turtles: int = param(
        10, "Turtles", "Each with a turn of its own", low=1, high=100, when=_on("spirangles")
    )
    count: int = param(50, "Squares", "One around another", low=1, high=200, when=_on("squares"))
    axiom: str = param("FX", "Axiom", "The word that rewriting starts from", when=_on("lsystem"))
    rules: str = param(
        "X→X+YF+, Y→-FX-Y", "Rules", "Such as F->F+F, with commas between", when=_on("lsystem")
    )
    angle: float = param(
        90, "Angle", "Of each + and −", low=0, high=180, unit="°", when=_on("lsystem")
    )
    depth: int = param(10, "Depth", "Rounds of rewriting", low=0, high=20, when=_on("lsystem"))
    heading: float = param(
        0, "Heading", "At the start; 90° is up", low=0, high=360, unit="°", when=_on("lsystem")
    )

    def check(self) -> None:
        if self.path == "lsystem":
            _ = self.plan

    @property
    def drawing(self) -> lsystem.Drawing:
        return lsystem.drawing(self.axiom, self.rules, self.depth, self.angle, self.heading)

    @cached_property
    def plan(self) -> Floats:
        """The start and end of each of the L-system's segments."""
        starts = self.drawing.starts
        segments = np.stack([starts, starts + direction(self.drawing.headings)], axis=1)
        return np.asarray(segments * SPAN / np.ptp(segments, axis=(0, 1)).max())


def direction(headings: Floats) -> Floats:
    radians = np.radians(headings)
    return np.column_stack([np.cos(radians), np.sin(radians)])
