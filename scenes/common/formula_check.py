"""Checking a typed formula, which may be flat, be partly undefined or have no minimum."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.errors import InputError
from sandbox.formats.formulas import read_formula
from sandbox.kernels import strategies, swarm
from sandbox.kernels.landscapes import MOST_DIMENSIONS, Landscape

P = TypeVar("P", swarm.Params, strategies.Params)

ZOOMS = 18  # each a quarter as wide as the last
LOWEST = -1e50  # a height below this counts as falling without limit


class FormulaCheck(NamedTuple):
    has_gaps: bool
    warning: str  # a sentence, if there is no minimum

    @property
    def remarks(self) -> list[str]:
        gaps = "The formula is undefined in places. The search avoids those points."
        return [self.warning] * bool(self.warning) + [gaps] * self.has_gaps


@lru_cache(32)
def check_formula(landscape: Landscape, dimensions: int) -> FormulaCheck:
    """Refuses a formula that has no value anywhere."""
    places = landscape.samples(dimensions)
    heights = landscape.height(places)
    known = heights[np.isfinite(heights)]
    if not len(known):
        span = f"{landscape.low:g} to {landscape.high:g}"
        raise InputError(f"The formula is undefined or too large all the way from {span}.")
    has_gaps, extent = len(known) < len(heights), float(np.ptp(known))
    if extent <= 1e-14 * np.abs(known).max():
        return FormulaCheck(has_gaps, "The formula is flat: no place is lower than another.")
    place, lows = _zoom_in(landscape, places[heights.argmin()])
    earlier, later = lows[5] - lows[11], lows[11] - lows[-1]
    if lows[-1] < LOWEST or later > max(earlier / 2, 1e-4 * extent):
        return FormulaCheck(has_gaps, "The formula has no minimum: it falls without limit.")
    outward = (place >= landscape.high) * 1.0 - (place <= landscape.low)
    beyond = place + outward * 1e-3 * (landscape.high - landscape.low)
    if landscape.at(beyond) < landscape.at(place):
        return FormulaCheck(
            has_gaps, "The formula is lowest at the edge, and keeps falling beyond it."
        )
    return FormulaCheck(has_gaps, "")


def _zoom_in(landscape: Landscape, place: Floats) -> tuple[Floats, list[float]]:
    """The lowest height at each zoom. The gains shrink near a true minimum, but not near a pole."""
    offsets = landscape.samples(len(place), 256) - (landscape.low + landscape.high) / 2
    lows = []
    for zoom in range(1, ZOOMS + 1):
        for _ in range(3):
            places = np.clip([place, *(place + offsets / 4**zoom)], landscape.low, landscape.high)
            place = places[landscape.height(places).argmin()]
        lows.append(landscape.at(place))
    return place, lows


def with_formula(params: P) -> P:
    """For a scene that has a `goal` in any number of `dimensions`. A bad formula is refused."""
    formula = read_formula(params.formula, MOST_DIMENSIONS)
    params = params.having_read(function=formula)
    if params.goal == "formula":
        for name, axis in formula.axes.items():
            if axis >= params.dimensions:
                raise InputError(f"formula uses {name}, so dimensions must be {axis + 1} or more.")
        check_formula(params.landscape, params.dimensions)
    return params


def formula_remarks(params: P) -> list[str]:
    if params.goal != "formula":
        return []
    return check_formula(params.landscape, params.dimensions).remarks
