"""The outlines of marks, within ±1 and with y up, for any device."""

import math

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Figure
from sandbox.paint.device import Mark
from sandbox.paint.theme import RGB


def regular_polygon(radii: list[float], turn: float = 0) -> Floats:
    angles = turn + np.arange(len(radii)) * math.tau / len(radii)
    return np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii])


def rotated(points: Floats, angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


_BAR = np.array([(-1.1, -0.21), (1.1, -0.21), (1.1, 0.21), (-1.1, 0.21)])
_OUTLINES: dict[str, list[Floats]] = {
    "dot": [regular_polygon([1] * 48)],
    "square": [regular_polygon([1.2] * 4, math.pi / 4)],
    "diamond": [regular_polygon([1.15] * 4)],
    "triangle": [regular_polygon([1.2] * 3, math.pi / 2)],
    "star": [regular_polygon([1.2, 0.52] * 5, math.pi / 2)],
    "plus": [_BAR, rotated(_BAR, math.pi / 2)],
    "cross": [rotated(_BAR, math.pi / 4), rotated(_BAR, -math.pi / 4)],
}


def parts(mark: Mark) -> list[tuple[Floats, RGB]]:
    """The polygons of any shape but a ring."""
    if isinstance(mark.shape, Figure):
        return [
            (np.array(outline, float), mark.theme.rgb(own or mark.colour))
            for outline, own in mark.shape.parts
        ]
    return [(outline, mark.theme.rgb(mark.colour)) for outline in _OUTLINES[mark.shape]]


def halo_width(size: int) -> float:
    return max(1.5, min(size / 10, 3))


def ring_width(size: int) -> float:
    return max(2, min(size / 7, 4 + size / 40))
