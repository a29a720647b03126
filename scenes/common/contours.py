"""Contour maps. A darker colour is lower, and grey is where the function is undefined."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from sandbox.core.arrays import Floats
from sandbox.core.axes import TICK
from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.words import number
from sandbox.kernels.landscapes import Landscape
from scenes.common.formula_check import check_formula

RAMP: tuple[Colour, ...] = Tint("kraft", 0.55, "card"), Tint("kraft", 0.24, "card"), "card"
CONTOUR = Tint("kraft", 0.62, "card")
UNDEFINED = Symbol("undefined", Tint("ghost", 0.6), "square")
MINIMUM = Symbol("true minimum", "ink", "plus")
GRID = 241  # samples each way
MOST_CROSSINGS = 12_000  # the limit on crossings of the grid by contours
SIDE = 390  # the least width beside a map, in points


class ContourMap(NamedTuple):
    shades: Floats  # 0 at the lowest, 1 at the highest, and NaN where undefined
    contours: list[Floats]
    lowest: float
    highest: float


def map_and_side(area: Box) -> tuple[Box, Box | None]:
    """A box for a square map and its caption, and one beside it if the viewport is wide enough."""
    if area.width < 1.1 * area.height:
        return area, None
    return area.cut_left(min(area.height - 40, area.width - SIDE - 28), gap=28)


def draw_map(canvas: Canvas, box: Box, landscape: Landscape, dimensions: int = 2) -> Canvas:
    """The whole landscape over its equation and key, in `box` (in points).

    Returns a canvas in the landscape's coordinates.
    """
    side = min(box.width, box.height - 40)
    caption, square = Box.centred(box.centre, side, side + 40).cut_bottom(40)
    whole = _whole(landscape)
    world = canvas.world(whole, square)
    draw_contours(world, landscape, dimensions)
    contours = _contour_map(landscape, dimensions, whole, GRID)
    _draw_caption(canvas, caption.trim(top=8), landscape, contours)
    return world


def draw_contours(
    world: Canvas, landscape: Landscape, dimensions: int = 2, grid: int = GRID
) -> None:
    """Draw what `world` shows. Further dimensions are fixed at `hidden_coordinate`."""
    seen = Box(*np.clip(world.box, landscape.low, landscape.high).round(14).tolist())
    inside = world.clipped(seen)
    key = landscape, dimensions, seen, grid
    inside.backdrop(key, partial(_paint, inside, *key))


def hidden_coordinate(landscape: Landscape) -> float:
    """The value of the dimensions that a map cannot show. It is the minimum's, if that is known."""
    return landscape.minima[0][0] if landscape.minima else min(1, landscape.high)


def map_symbols(landscape: Landscape, dimensions: int = 2) -> list[Symbol]:
    has_gaps = check_formula(landscape, dimensions).has_gaps
    return [MINIMUM] * bool(landscape.minima) + [UNDEFINED] * has_gaps


def _whole(landscape: Landscape) -> Box:
    return Box(landscape.low, landscape.low, landscape.high, landscape.high)


def _paint(world: Canvas, landscape: Landscape, dimensions: int, seen: Box, grid: int) -> None:
    contours = _contour_map(landscape, dimensions, seen, grid)
    world.rect(seen, UNDEFINED.colour)
    world.heat(contours.shades, seen, RAMP)
    world.lines(contours.contours, CONTOUR, 2)
    world.rect(_whole(landscape), None, outline="kraft", width=3)
    world.marks(landscape.minima, MINIMUM.colour, 20, "plus")


@lru_cache(8)
def _contour_map(landscape: Landscape, dimensions: int, seen: Box, grid: int) -> ContourMap:
    """The contours enclose equal areas, so that steep edges do not hide the valley."""
    x = np.linspace(seen.left, seen.right, grid)
    y = np.linspace(seen.bottom, seen.top, grid)
    points = np.full((grid, grid, dimensions), float(hidden_coordinate(landscape)))
    points[..., 0], points[..., 1] = np.meshgrid(x, y)
    heights = np.ma.masked_invalid(landscape.height(points))
    known = heights.compressed() if heights.count() else np.zeros(1)
    shares = np.linspace(0, 1, 61)
    scale = np.quantile(known, shares**2)
    shades = np.where(heights.mask, np.nan, np.interp(heights.filled(0), scale, shares))
    tracer = contour_generator(x, y, heights)
    for every in 5, 10, 15, 30, 60:
        levels = np.unique(scale[every:-1:every])
        contours = [np.asarray(line) for level in levels for line in tracer.lines(level)]
        if sum(map(len, contours)) <= MOST_CROSSINGS:
            break
    return ContourMap(shades, contours, float(scale[0]), float(scale[-1]))


def _draw_caption(canvas: Canvas, box: Box, landscape: Landscape, contours: ContourMap) -> None:
    lowest = 0 if abs(contours.lowest) < 1e-4 * abs(contours.highest) else contours.lowest
    low, high = number(lowest, 2), number(contours.highest, 2)
    key, words = box.trim(right=canvas.measure(high, TICK) + 8).cut_right(90)
    canvas.heat(np.linspace(0, 1, 64)[None], key.inset(0, 7), RAMP)
    canvas.rect(key.inset(0, 7), None, outline=CONTOUR, width=1.4)
    canvas.text(low, key.at(0, 0.5), TICK, "muted", anchor="right", offset=(-8, 0))
    canvas.text(high, box.at(1, 0.5), TICK, "muted", anchor="right")
    room = words.width - canvas.measure(low, TICK) - 28
    canvas.text(landscape.equation, box.at(0, 0.5), SMALL, anchor="left", fit=room)
