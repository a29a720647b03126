"""Three ways down one landscape: axis by axis, along the gradient, and by annealing.

Gradient descent steps against the slope, and with momentum keeps some of its last step:

    v ← β v − η ∇f(x)        x ← x + v

The slope is measured, not derived, so any formula will do. After Cauchy (1847), with the heavy
ball of Polyak (1964).
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param, parsed
from sandbox.kernels import annealing, landscapes
from sandbox.kernels.landscapes import Height, Landscape

SURFACES = {
    "bowl": landscapes.BOWL,
    "cone": landscapes.CONE,
    "rosenbrock": landscapes.ROSENBROCK,
    "himmelblau": landscapes.HIMMELBLAU,
}
METHODS = "gradient", "climb", "anneal"
COMPASS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
START = np.array([0.067, 0.717])  # shares of the way across the map and up it
LEVEL = 1e-3  # a slope this gentle counts as none
FOOTPRINTS = 1000

Fate = Literal["", "settled", "stuck", "frozen", "off the map", "no ground"]


def _racing(params: "Params", *methods: str) -> bool:
    return params.method == "all" or params.method in methods


@dataclass(frozen=True)
class Params(Parameters):
    surface: str = param("bowl", "Surface", "The landscape", choices=(*SURFACES, "formula"))
    formula: str = param(
        "x^2+3*y^2+6*sin(2*x)",
        "Formula",
        "The height, in x and y",
        when=lambda p: p.surface == "formula",
    )
    learning_rate: float = param(
        0.02,
        "Learning rate η",
        "The length of a step, for each unit of slope",
        low=0.00001,
        high=10,
        live=True,
        when=lambda p: _racing(p, "gradient"),
    )
    momentum: float = param(
        0,
        "Momentum β",
        "The share of the last step that is kept",
        low=0,
        high=0.99,
        live=True,
        when=lambda p: _racing(p, "gradient"),
    )
    method: str = param("all", "Method", "Race all three, or watch one", choices=("all", *METHODS))
    stride: float = param(
        0.1,
        "Stride",
        "A step along an axis",
        low=0.001,
        high=10,
        live=True,
        when=lambda p: _racing(p, "climb", "anneal"),
    )
    temperature: float = param(
        10, "Temperature", "At the start", low=0, high=1000, when=lambda p: _racing(p, "anneal")
    )
    jump: float = param(
        0.7,
        "Jump",
        "The standard deviation of the annealer's jump",
        low=0,
        high=20,
        live=True,
        when=lambda p: _racing(p, "anneal"),
    )
    limit: int = param(240, "Time limit", "The most steps in a race", low=1, high=100_000)
    reach: float = param(
        5,
        "Reach",
        "Of the formula's map, each way from 0",
        low=0.01,
        high=1000,
        when=lambda p: p.surface == "formula",
    )
    function: Height | None = parsed()

    @property
    def landscape(self) -> Landscape:
        if self.surface == "formula":
            return landscapes.own(self.function, -self.reach, self.reach, self.formula)
        return SURFACES[self.surface]


@dataclass(frozen=True)
class Racer:
    trail: Floats  # the latest places, ending where it stands
    steps: int = 0
    fate: Fate = ""  # why it has stopped

    @property
    def place(self) -> Floats:
        return np.asarray(self.trail[-1])

    @property
    def last_step(self) -> Floats:
        return np.asarray(self.trail[-1] - self.trail[-2:][0])

    def to(self, place: Floats, fate: Fate = "") -> "Racer":
        return Racer(np.vstack([self.trail[1 - FOOTPRINTS :], place]), self.steps + 1, fate)


@dataclass(frozen=True)
class State:
    racers: dict[str, Racer]  # by method
    start: Floats
    temperature: float
    elapsed: int = 0  # steps since the race began


def init(params: Params, rng: Generator) -> State:
    ground = params.landscape
    return race_from(ground.low + (ground.high - ground.low) * START, params)


def step(state: State, params: Params, rng: Generator) -> State:
    moves = {
        "gradient": lambda racer: descend(racer, params),
        "climb": lambda racer: climb(racer, params),
        "anneal": lambda racer: anneal(racer, state.temperature, params, rng),
    }
    racers = {name: r if r.fate else moves[name](r) for name, r in state.racers.items()}
    return State(racers, state.start, annealing.cooled(state.temperature), state.elapsed + 1)


def descend(racer: Racer, params: Params) -> Racer:
    ground = params.landscape
    slope, carried = gradient(ground, racer.place), params.momentum * racer.last_step
    if not np.isfinite(slope).all():
        return replace(racer, fate="no ground")
    if np.hypot(*slope) < LEVEL and np.hypot(*carried) < LEVEL * params.learning_rate:
        return replace(racer, fate="settled")
    place = racer.place + carried - params.learning_rate * slope
    if not ground.holds(place):
        return racer.to(place, "off the map")
    return racer.to(place) if np.isfinite(ground.at(place)) else replace(racer, fate="no ground")


def gradient(ground: Landscape, place: Floats) -> Floats:
    """By central differences. It is not finite at the brink of ground that is undefined."""
    nudge = 1e-7 * (ground.high - ground.low)
    heights = ground.height(place + nudge * COMPASS)
    with np.errstate(invalid="ignore"):
        return np.asarray((heights[:2] - heights[2:]) / (2 * nudge))


def climb(racer: Racer, params: Params) -> Racer:
    """Straight on while that is downhill, and then along whichever axis is."""
    ground, ahead = params.landscape, int((COMPASS @ racer.last_step).argmax())
    for place in racer.place + params.stride * np.roll(COMPASS, -ahead, axis=0):
        if ground.holds(place) and ground.at(place) < ground.at(racer.place):
            return racer.to(place)
    return replace(racer, fate="stuck")


def anneal(racer: Racer, temperature: float, params: Params, rng: Generator) -> Racer:
    """A stride each way and one jump, all from where it began. Below zero the stride halves."""
    ground, here = params.landscape, racer.place
    stride = params.stride * 2 ** min(temperature / annealing.FALL, 0)
    places = here + np.vstack([stride * COMPASS, params.jump * rng.normal(size=2)])
    height = ground.at(here)
    for place, there in zip(places, ground.height(places).tolist(), strict=True):
        if ground.holds(place) and rng.random() < annealing.chance(there - height, temperature):
            here, height = place, there
    return racer.to(here, "frozen" if annealing.cooled(temperature) <= annealing.FROZEN else "")


def race_from(point: Floats, params: Params) -> State:
    start = params.landscape.footing(point)
    racers = {method: Racer(start[None]) for method in METHODS if _racing(params, method)}
    return State(racers, start, params.temperature)


def metrics(state: State, params: Params) -> Metrics:
    """How high each racer stands."""
    heights = {name: params.landscape.at(racer.place) for name, racer in state.racers.items()}
    return dict.fromkeys(METHODS) | {name: h for name, h in heights.items() if np.isfinite(h)}


def done(state: State, params: Params) -> bool:
    return state.elapsed >= params.limit or all(racer.fate for racer in state.racers.values())


def result(state: State, params: Params) -> Result:
    return {
        name: {"position": racer.place.tolist(), "steps": racer.steps, "fate": racer.fate or None}
        for name, racer in state.racers.items()
    }


def restart(state: State, params: Params, rng: Generator, x: float, y: float) -> State:
    return race_from(np.array([x, y], float), params)
