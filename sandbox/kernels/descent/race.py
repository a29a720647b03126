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
from sandbox.kernels import annealing
from sandbox.kernels.descent.params import METHODS, Params
from sandbox.kernels.landscapes import Landscape

COMPASS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
START = np.array([0.067, 0.717])  # shares of the way across the map and up it
LEVEL = 1e-3  # a slope this gentle counts as none
FOOTPRINTS = 1000

Fate = Literal["", "settled", "stuck", "frozen", "off the map", "no ground"]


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
    params.check_parsed()
    ground = params.landscape
    return race_from(ground.low + (ground.high - ground.low) * START, params)


def step(state: State, params: Params, rng: Generator) -> State:
    racers = {name: move(name, state, params, rng) for name in state.racers}
    return State(racers, state.start, annealing.cooled(state.temperature), state.elapsed + 1)


def move(method: str, state: State, params: Params, rng: Generator) -> Racer:
    racer = state.racers[method]
    if racer.fate:
        return racer
    if method == "anneal":
        return anneal(racer, state.temperature, params, rng)
    return descend(racer, params) if method == "gradient" else climb(racer, params)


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
    racers = {method: Racer(start[None]) for method in METHODS if params.races(method)}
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
