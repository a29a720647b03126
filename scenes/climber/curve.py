"""The bag, whose crumpled floor is the curve, and a turtle standing on it."""

from functools import lru_cache, partial

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas, Colour, Figure
from sandbox.core.geometry import Box
from sandbox.kernels.climber import Spot
from sandbox.kernels.landscapes import Landscape
from scenes.common.bag import WALL
from scenes.common.contours import UNDEFINED
from scenes.common.turtle import FEET, TURTLE_SIDE

FACING_LEFT = Figure(
    tuple(([(-x, y) for x, y in outline], colour) for outline, colour in TURTLE_SIDE.parts)
)
STEEPEST = 0.9  # the largest tilt of a turtle, in radians
SAMPLES = 481


@lru_cache(16)
def profile(curve: Landscape, left: float, right: float) -> Floats:
    x = np.linspace(max(left, curve.low), min(right, curve.high), SAMPLES)
    return np.column_stack([x, curve.height(x[:, None])])


@lru_cache(16)
def extent(curve: Landscape) -> Box:
    """The whole curve except the tips of any spikes, which would make the rest look flat."""
    heights = curve.height(curve.samples(1))
    least, low, high, most = np.percentile(heights[np.isfinite(heights)], [0, 4, 96, 100])
    if high > low:
        least = max(least, low - 1.5 * (high - low))
        most = min(most, high + 1.5 * (high - low))
    spare = 0 if most - least > 1e-9 * abs(most) + 1e-100 else max(1, abs(most))
    return Box(curve.low, float(least - spare), curve.high, float(most + spare))


def draw_curve(world: Canvas, curve: Landscape, rim: float) -> None:
    world.backdrop((curve, rim), partial(_paint, world, curve, rim))


def _paint(world: Canvas, curve: Landscape, rim: float) -> None:
    seen, points = world.box, profile(curve, world.box.left, world.box.right)
    known = np.isfinite(points[:, 1])
    floor = np.column_stack([points[:, 0], np.clip(points[:, 1], seen.bottom - seen.height, rim)])
    (left, _), (right, _) = floor[0], floor[-1]
    world.polygon([(left, rim), *floor, (right, rim)], "bag")
    for first, last in np.flatnonzero(np.diff(known, prepend=True, append=True)).reshape(-1, 2):
        hole = Box(floor[max(first - 1, 0), 0], seen.bottom, floor[min(last, SAMPLES - 1), 0], rim)
        world.rect(hole, UNDEFINED.colour)
    floor[~known, 1] = np.nan
    world.line(floor, "kraft", WALL)
    world.marks(floor, "kraft", WALL)  # rounds the corners
    for x, y in floor[0], floor[-1]:
        if x in (curve.low, curve.high) and np.isfinite(y):
            world.line([(x, y), (x, rim)], "kraft", WALL)
            world.marks([(x, rim)], "kraft", WALL)


def draw_turtle(
    world: Canvas,
    curve: Landscape,
    spot: Spot,
    colour: Colour,
    size: float,
    *,
    leftward: bool = False,
    lift: float = 0,
) -> Floats:
    """Draw it tilted with the slope, or `lift` points up in the air. Returns its middle."""
    point = np.array(world.point)
    stance = 0.25 * size * point[0]
    rise = curve.at(min(spot.x + stance, curve.high)) - curve.at(max(spot.x - stance, curve.low))
    tilt = np.arctan2(rise / point[1], 2 * stance / point[0]) if np.isfinite(rise) else 0
    tilt = float(np.clip(tilt, -STEEPEST, STEEPEST)) * max(0, 1 - lift / size)
    up = np.array([-np.sin(tilt), np.cos(tilt)]) * (WALL / 2 - FEET * size / 2)
    feet = spot.x, min(max(spot.y, world.box.bottom), world.box.top)
    middle = np.asarray(feet + (up + np.array([0, lift])) * point)
    figure = FACING_LEFT if leftward else TURTLE_SIDE
    world.marks(middle, colour, size, figure, headings=tilt, halo="paper")
    return middle
