"""Monte Carlo integration: darts thrown at random measure the area of any shape.

The share p of n darts that hit the shape estimates its share of the board:

    area ≈ board × p        standard error = board × √(p (1 − p) / n)

So each further digit takes a hundred times the darts, whatever the shape.

After Metropolis and Ulam (1949), and Buontempo, Genetic Algorithms and Machine Learning for
Programmers.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Floats
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param, parsed
from sandbox.kernels.darts import outlines
from sandbox.kernels.darts.shapes import OUTLINES

BOARD = 4.0  # the area of the square from −1 to 1
BATCHES = 200  # in a run, unless their size is given
KEPT = 10_000  # darts that stay in the board; older ones are only counted
Z95 = 1.96


@dataclass(frozen=True)
class Params(Parameters):
    shape: str = param(
        "squiggle", "Shape", "What is measured", choices=("squiggle", "circle", "bag", "drawn")
    )
    darts: int = param(10_000, "Darts", "Thrown in all", low=1, high=BATCHES * KEPT)
    batch: int | None = param(
        None, "Darts a step", "A 200th of them, unless given", low=1, high=KEPT, live=True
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
    def handful(self) -> int:
        return self.batch or math.ceil(self.darts / BATCHES)

    @property
    def border(self) -> Floats:
        own = self.corners if self.shape == "drawn" else None
        return OUTLINES[self.shape] if own is None else own


@dataclass(frozen=True)
class State:
    area: float  # the true one, which the darts know nothing of
    thrown: int
    hits: int
    darts: Floats  # a row of (x, y) for each of the latest, oldest first
    hit: Bools  # for each of those
    estimate: float | None = field(default=None, compare=False)  # these follow from the counts
    band: tuple[float, float] | None = field(default=None, compare=False)


def init(params: Params, rng: Generator) -> State:
    params.check_parsed()
    area = math.pi if params.shape == "circle" else outlines.area(params.border)
    return State(area, 0, 0, np.empty((0, 2), np.float32), np.empty(0, bool))


def step(state: State, params: Params, rng: Generator) -> State:
    # Throw: anywhere on the board, with no aim
    handful = min(params.handful, params.darts - state.thrown)
    darts = rng.uniform(-1, 1, (handful, 2))

    # Test: all that is asked of the shape is whether a point is inside
    hit = inside(darts, params)

    # Count: add these to all the darts before them
    thrown = state.thrown + handful
    hits = state.hits + int(hit.sum())

    # Estimate: the share that hit is about the shape's share of the board
    estimate = BOARD * hits / thrown

    # Error: the band holds the true area in 19 runs out of 20
    band = interval(hits, thrown)

    kept = np.concatenate([state.darts, darts], dtype=np.float32)[-KEPT:]
    kept_hit = np.concatenate([state.hit, hit])[-KEPT:]
    return State(state.area, thrown, hits, kept, kept_hit, estimate, band)


def inside(points: Floats, params: Params) -> Bools:
    if params.shape == "circle":
        return np.asarray((points**2).sum(axis=1) <= 1)
    return outlines.contains(params.border, points)


def interval(hits: int, thrown: int) -> tuple[float, float]:
    """Wilson's 95% interval for the area. Unlike ±1.96 errors, it holds when few darts hit."""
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
