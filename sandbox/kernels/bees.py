"""A bee colony finds its way out of a paper bag. Higher food is better.

Scouts explore, workers exploit, and the inactive wait. At home all dance, and the news spreads:

    scout:    try x + buzz · N(0, 1), and move there if it is higher
    worker:   x ← x + (up to buzz / 2 toward its food) + N(0, 1)
    meeting:  two bees swap roles, and both keep the better food

After Karaboga's artificial bee colony (2005), by way of Buontempo, Genetic Algorithms and Machine
Learning for Programmers.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param

WORKER, INACTIVE, SCOUT = range(3)
WIDTH, HEIGHT = 500, 400  # of the bag
OUTSIDE = 410  # food above this is out of the bag
HIVE, FIRST_FOOD = np.array([250.0, 10.0]), np.array([WIDTH, 0.0])
LOWEST, HIGHEST = np.array([0.0, 0.0]), np.array([WIDTH, np.inf])  # two walls, a floor, no ceiling

Phase = Literal["foraging", "returning", "swarming"]


@dataclass(frozen=True)
class Params(Parameters):
    scouts: int = param(3, "Scouts", "Bees that search for higher food", low=0, high=100)
    workers: int = param(10, "Workers", "Bees that fly to the food they know", low=0, high=200)
    inactive: int = param(5, "Inactive", "Bees that wait at home", low=0, high=100)
    buzz: float = param(10, "Buzz", "How far a bee flies in a step", low=1, high=50, live=True)
    trip: int = param(
        100, "Trip", "How long the bees stay out", low=5, high=500, unit="steps", live=True
    )

    def check(self) -> None:
        if not self.workers + self.inactive + self.scouts:
            raise InputError("The hive needs a bee: workers, inactive and scouts are all 0.")


@dataclass(frozen=True)
class State:
    time: int
    roles: Ints
    places: Floats  # a row of (x, y) for each bee
    foods: Floats  # the best that each knows
    phase: Phase = "foraging"
    began: int = 0  # the time at which this phase did
    dances: int = 0
    partners: Ints | None = None  # whom each bee met at the last dance


def init(params: Params, rng: Generator) -> State:
    roles = np.repeat([WORKER, INACTIVE, SCOUT], [params.workers, params.inactive, params.scouts])
    foods = np.where(roles[:, None] == SCOUT, HIVE, FIRST_FOOD)
    return State(0, roles, np.tile(HIVE, (len(roles), 1)), foods)


def step(state: State, params: Params, rng: Generator) -> State:
    state = replace(state, time=state.time + 1)
    if state.phase == "foraging":
        return forage(state, params, rng)
    if state.phase == "swarming":
        return replace(state, places=toward(state.places, best_food(state), params.buzz))
    if (state.places != HIVE).any():
        return replace(state, places=toward(state.places, HIVE, params.buzz))
    return dance(state, rng)


def forage(state: State, params: Params, rng: Generator) -> State:
    """A scout is always at the best food it knows, so its search goes on from there."""
    scouts, workers = state.roles[:, None] == SCOUT, state.roles[:, None] == WORKER
    noise = rng.standard_normal(state.places.shape)
    tried = np.clip(state.foods + params.buzz * noise, LOWEST, HIGHEST)
    foods = np.where(scouts & (tried[:, 1:] > state.foods[:, 1:]), tried, state.foods)
    flown = np.clip(toward(state.places, foods, params.buzz / 2) + noise, LOWEST, HIGHEST)
    places = np.where(scouts, foods, np.where(workers, flown, state.places))
    if state.time - state.began < params.trip:
        return replace(state, places=places, foods=foods)
    return replace(state, places=places, foods=foods, phase="returning", began=state.time)


def dance(state: State, rng: Generator) -> State:
    """Each bee in turn meets one drawn from the whole hive, which may be itself."""
    roles, foods = state.roles.copy(), state.foods.copy()
    partners = rng.integers(len(roles), size=len(roles))
    for bee, other in enumerate(partners):
        roles[bee], roles[other] = roles[other], roles[bee]
        better = bee if foods[bee, 1] > foods[other, 1] else other
        foods[[bee, other]] = foods[better]
    phase: Phase = "swarming" if (foods[:, 1] > OUTSIDE).all() else "foraging"
    return State(
        state.time, roles, state.places, foods, phase, state.time, state.dances + 1, partners
    )


def toward(places: Floats, goals: Floats, most: float) -> Floats:
    """Move by up to `most` along each axis."""
    return np.clip(goals, places - most, places + most)


def best_food(state: State) -> Floats:
    return np.asarray(state.foods[state.foods[:, 1].argmax()])


def stranded(state: State) -> bool:
    """With no scout to find food outside the bag, and none known, the hive can never swarm."""
    return SCOUT not in state.roles and best_food(state)[1] <= OUTSIDE


def metrics(state: State, params: Params) -> Metrics:
    heights = state.foods[:, 1]
    return {
        "best_food": float(heights.max()),
        "mean_food": float(heights.mean()),
        "swarmed_at": state.began if state.phase == "swarming" else None,
    }


def done(state: State, params: Params) -> bool:
    return state.phase == "swarming" and bool((state.places == best_food(state)).all())


def result(state: State, params: Params) -> Result:
    return {"food": best_food(state).tolist(), "dances": state.dances}


def tip_off(state: State, params: Params, rng: Generator, x: float, y: float) -> State:
    """Tell the bee with the poorest food of a flower, which it keeps only if that is better."""
    bee, foods = state.foods[:, 1].argmin(), state.foods.copy()
    if y > foods[bee, 1]:
        foods[bee] = np.clip([x, y], LOWEST, HIGHEST)
    return replace(state, foods=foods)
