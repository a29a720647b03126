"""Monte Carlo integration: darts thrown at random measure the area of any shape.

The share p of n darts that hit the shape estimates its share of the board:

    area ≈ board × p        standard error = board × √(p (1 − p) / n)

So each further digit takes a hundred times the darts, whatever the shape.

After Metropolis and Ulam (1949), and Buontempo, Genetic Algorithms and Machine Learning for
Programmers.
"""

import math
from dataclasses import dataclass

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


def init(params: Params, rng: Generator) -> State:
    params.check_parsed()
    area = math.pi if params.shape == "circle" else outlines.area(params.border)
    return State(area, 0, 0, np.empty((0, 2), np.float32), np.empty(0, bool))


def step(state: State, params: Params, rng: Generator) -> State:
    darts = rng.uniform(-1, 1, (min(params.handful, params.darts - state.thrown), 2))
    hit = inside(darts, params)
    return State(
        state.area,
        state.thrown + len(darts),
        state.hits + int(hit.sum()),
        np.concatenate([state.darts, darts], dtype=np.float32)[-KEPT:],
        np.concatenate([state.hit, hit])[-KEPT:],
    )


def inside(points: Floats, params: Params) -> Bools:
    if params.shape == "circle":
        return np.asarray((points**2).sum(axis=1) <= 1)
    return outlines.contains(params.border, points)


def interval(hits: int, thrown: int) -> tuple[float, float]:
    """Wilson's 95% interval for the area. Unlike ±1.96 errors, it holds when few darts hit."""
    middle = hits + Z95**2 / 2
    margin = Z95 * math.sqrt(hits * (thrown - hits) / thrown + Z95**2 / 4)
    scale = BOARD / (thrown + Z95**2)
    return scale * (middle - margin), scale * (middle + margin)


def metrics(state: State, params: Params) -> Metrics:
    """The error is how far the estimate is from the true area."""
    if not state.thrown:
        return dict.fromkeys(["estimate", "error", "low", "high"])
    estimate = BOARD * state.hits / state.thrown
    low, high = interval(state.hits, state.thrown)
    return {"estimate": estimate, "error": abs(estimate - state.area), "low": low, "high": high}


def done(state: State, params: Params) -> bool:
    return state.thrown >= params.darts


def result(state: State, params: Params) -> Result:
    return {"area": state.area, "thrown": state.thrown, "hits": state.hits}
