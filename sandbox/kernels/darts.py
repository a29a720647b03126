"""Monte Carlo integration: darts thrown at random measure the area of any shape.

The share p of n darts that hit the shape estimates its share of the board:

    area ≈ board × p        standard error = board × √(p (1 − p) / n)

So one more correct digit needs a hundred times as many darts, for any shape.

After Metropolis and Ulam (1949), and Buontempo, Genetic Algorithms and Machine Learning for
Programmers.

A point is inside a drawn outline if the outline's winding number around it is not 0. So both loops
of an 8 count, and the middle of a five-pointed star counts once. The shoelace formula would give
the 8 no area, and count the star's middle twice.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param, parsed

BOARD = 4.0  # the area of the square from −1 to 1
BATCHES = 200  # the number of batches in a run, unless their size is given
KEPT = 10_000  # the number of darts that stay on the board; older ones are only counted
Z95 = 1.96
MOST_CORNERS = 256  # the time to find the area can grow with the cube of this number


def _round(radii: Floats | float, angles: Floats) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


_TURN = np.linspace(0, 2 * np.pi, 180, endpoint=False)
_WOBBLE = 0.17 * np.sin(3 * _TURN + 0.6) + 0.13 * np.cos(5 * _TURN) + 0.06 * np.sin(8 * _TURN + 1)
_TEETH = np.column_stack([np.linspace(0.68, -0.68, 15), 0.86 - 0.12 * (np.arange(15) % 2)])

OUTLINES = {
    "squiggle": _round(0.68 + _WOBBLE, _TURN),
    "circle": _round(1, _TURN),
    "bag": np.array([(-0.62, -0.86), (0.62, -0.86), (0.74, -0.5), *_TEETH, (-0.74, -0.5)]),
    "drawn": _round(1, np.radians(90 + 144 * np.arange(5))) - (0, 0.09),  # a star at first
}


@dataclass(frozen=True)
class Params(Parameters):
    shape: str = param(
        "squiggle",
        "Shape",
        "The shape whose area is measured",
        choices=("squiggle", "circle", "bag", "drawn"),
    )
    darts: int = param(10_000, "Darts", "The total number of darts", low=1, high=BATCHES * KEPT)
    batch: int | None = param(
        None,
        "Darts a step",
        "The number thrown in each step. The default is a 200th of the total",
        low=1,
        high=KEPT,
        live=True,
    )
    outline: str = param(
        "",
        "Outline",
        "Corners of the drawn shape, as x,y x,y … within ±1; the mouse fills this in",
        blank="a star",
        when=lambda params: params.shape == "drawn",
    )
    corners: Floats | None = parsed("outline", needs={"shape": "drawn"})

    @property
    def batch_size(self) -> int:
        return self.batch or math.ceil(self.darts / BATCHES)

    @property
    def border(self) -> Floats:
        own = self.corners if self.shape == "drawn" else None
        return OUTLINES[self.shape] if own is None else own


@dataclass(frozen=True)
class State:
    area: float  # the true area, which the estimate does not use
    thrown: int
    hits: int
    darts: Floats  # a row of (x, y) for each recent dart, oldest first
    hit: Bools  # whether each of those hit the shape
    estimate: float | None = field(default=None, compare=False)  # calculated from the counts
    band: tuple[float, float] | None = field(default=None, compare=False)

    IDENTITY = "area thrown hits darts hit"


def init(params: Params, rng: Generator) -> State:
    params.check_parsed()
    area = math.pi if params.shape == "circle" else polygon_area(params.border)
    return State(area, 0, 0, np.empty((0, 2), np.float32), np.empty(0, bool))


def step(state: State, params: Params, rng: Generator) -> State:
    # Throw: every point of the board is equally likely
    batch_size = min(params.batch_size, params.darts - state.thrown)
    darts = rng.uniform(-1, 1, (batch_size, 2))

    # Test: we only need to know whether each point is inside the shape
    hit = inside(darts, params)

    # Count: add these darts to the earlier ones
    thrown = state.thrown + batch_size
    hits = state.hits + int(hit.sum())

    # Estimate: the share that hit is about the shape's share of the board
    estimate = BOARD * hits / thrown

    # Error: the band holds the true area in 19 runs out of 20
    band = confidence_interval(hits, thrown)

    kept = np.concatenate([state.darts, darts], dtype=np.float32)[-KEPT:]
    kept_hit = np.concatenate([state.hit, hit])[-KEPT:]
    return State(state.area, thrown, hits, kept, kept_hit, estimate, band)


def inside(points: Floats, params: Params) -> Bools:
    if params.shape == "circle":
        return np.asarray((points**2).sum(axis=1) <= 1)
    return contains(params.border, points)


def confidence_interval(hits: int, thrown: int) -> tuple[float, float]:
    """Wilson's 95% interval for the area. Unlike ±1.96 standard errors, it works with few hits."""
    middle = hits + Z95**2 / 2
    margin = Z95 * math.sqrt(hits * (thrown - hits) / thrown + Z95**2 / 4)
    scale = BOARD / (thrown + Z95**2)
    return max(0, scale * (middle - margin)), min(BOARD, scale * (middle + margin))


def metrics(state: State, params: Params) -> Metrics:
    """The error is how far the estimate is from the true area."""
    if state.estimate is None or state.band is None:
        return dict.fromkeys(["estimate", "error", "low", "high"])
    error = abs(state.estimate - state.area)
    low, high = state.band
    return {"estimate": state.estimate, "error": error, "low": low, "high": high}


def done(state: State, params: Params) -> bool:
    return state.thrown >= params.darts


def result(state: State, params: Params) -> Result:
    return {"area": state.area, "thrown": state.thrown, "hits": state.hits}


def contains(corners: Floats, points: Floats) -> Bools:
    """Walk right from each point, adding 1 for an edge that goes up and −1 for one going down."""
    x, direction = crossings(corners, points[:, 1])
    return np.asarray((direction * (x > points[:, :1])).sum(axis=1) != 0)


def polygon_area(corners: Floats) -> float:
    """Cut the shape at the height of every corner and crossing, and add up the trapezia."""
    cuts = np.unique(np.concatenate([corners[:, 1], crossing_heights(corners)]))
    slices, left, right = inside_spans(corners, (cuts[:-1] + cuts[1:]) / 2)
    return float(np.sum(np.diff(cuts)[slices] * (right - left)))


def inside_spans(corners: Floats, heights: Floats) -> tuple[Ints, Floats, Floats]:
    """The parts of each horizontal line that are inside: its index, left end and right end."""
    x, direction = crossings(corners, heights)
    order = x.argsort(axis=1)
    x = np.take_along_axis(x, order, 1)
    direction = np.take_along_axis(direction, order, 1)
    rows, edges = np.nonzero(direction.cumsum(axis=1))
    return rows, x[rows, edges], x[rows, edges + 1]


def crossings(corners: Floats, heights: Floats) -> tuple[Floats, Ints]:
    """Where each edge meets each height, and whether it passes up (1), down (−1) or not at all."""
    (x, y), (next_x, next_y) = corners.T, np.roll(corners, -1, axis=0).T
    level = heights[:, None]
    direction = (y <= level).astype(np.int8) - (next_y <= level)
    slope = (next_x - x) / np.where(next_y == y, 1, next_y - y)
    return np.where(direction, x + (level - y) * slope, np.inf), direction


def crossing_heights(corners: Floats) -> Floats:
    """The heights at which two edges cross."""
    along = np.roll(corners, -1, axis=0) - corners
    gap = corners - corners[:, None]
    turn = _cross(along[:, None], along)
    with np.errstate(divide="ignore", invalid="ignore"):  # parallel edges never cross
        first, second = _cross(gap, along) / turn, _cross(gap, along[:, None]) / turn
    edge, other = np.nonzero(np.triu((first > 0) & (first < 1) & (second > 0) & (second < 1)))
    return np.asarray(corners[edge, 1] + first[edge, other] * along[edge, 1])


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
