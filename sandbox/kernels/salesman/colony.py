"""The MAX-MIN Ant System of Stützle and Hoos.

Each ant builds a tour, choosing among the cities that it has not visited. Only one good tour, of
length L, lays pheromone, and τ is held within bounds so that no edge is ever ruled out:

    chance ∝ τ^α · (1/d)^β        τ ← (1 − ρ) τ + 1/L        τmax / 20 ≤ τ ≤ τmax = 1 / (ρ · best L)
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.salesman.cities import Cities, distances
from sandbox.kernels.salesman.params import Params
from sandbox.kernels.salesman.reversal import two_opt

RANGE = 20  # τmax over τmin
RECALL = 5  # every so many outings, the best tour ever lays the pheromone
NEAREST = 0.5  # cities in one place count as this far apart
FAINTEST = 1e-30  # the least weight, so that a wheel is never empty


@dataclass(frozen=True)
class Colony:
    outing: int
    tours: Ints  # a row for each ant
    leader: Ints  # the shortest of them, after any 2-opt
    layer: Ints  # the tour that laid pheromone
    pheromone: Floats  # between each pair of cities
    ceiling: float  # τmax
    rules: tuple[float, float, float]  # α, β and ρ as they were for this outing


def go_out(
    colony: Colony | None, best: Ints, cities: Cities, params: Params, rng: Generator
) -> Colony:
    """The next outing or, with no colony yet, the first."""
    distance, outing = distances(cities), colony.outing + 1 if colony else 0
    smelt = colony.pheromone if colony else np.ones(distance.shape, np.float32)
    tours = build_tours(appeal(smelt, distance, params.alpha, params.beta), params.ants, rng)
    leader = tours[cities.lengths(tours).argmin()]
    if params.two_opt:
        leader = two_opt(leader, distance)
    best = min(best, leader, key=lambda tour: float(cities.lengths(tour))) if colony else leader
    layer = leader if outing % RECALL else best
    ceiling = deposit(cities, best) / params.evaporation

    pheromone = (1 - params.evaporation) * (smelt if colony else smelt * ceiling)
    pheromone[layer, np.roll(layer, 1)] += deposit(cities, layer)
    pheromone[np.roll(layer, 1), layer] += deposit(cities, layer)
    pheromone = pheromone.clip(ceiling / RANGE, ceiling)
    rules = params.alpha, params.beta, params.evaporation
    return Colony(outing, tours, leader, layer, pheromone, ceiling, rules)


def deposit(cities: Cities, tour: Ints) -> float:
    return 1 / max(float(cities.lengths(tour)), NEAREST)


def appeal(pheromone: Floats, distance: Floats, alpha: float, beta: float) -> Floats:
    """τ^α · (1/d)^β, with each row scaled so that large powers do not vanish."""
    apart = np.maximum(distance, NEAREST, dtype=np.float32)
    np.fill_diagonal(apart, np.finfo(np.float32).max)
    nearness = apart.min(axis=1, keepdims=True, initial=np.inf) / apart
    weights = (pheromone / pheromone.max(initial=0)) ** alpha * nearness**beta
    return np.asarray(np.maximum(weights, FAINTEST))


def build_tours(appeal: Floats, count: int, rng: Generator) -> Ints:
    """All ants move together: a running total along each one's row is its roulette wheel."""
    cities, ants = len(appeal), np.arange(count)
    tours, unvisited = np.empty((cities, count), int), np.ones((count, cities), appeal.dtype)
    spins = 1 - rng.random((cities, count, 1), np.float32)
    tours[:1] = rng.integers(max(cities, 1), size=count)
    for move in range(1, cities):
        here = tours[move - 1]
        unvisited[ants, here] = 0
        edges = (appeal.take(here, axis=0) * unvisited).cumsum(axis=1)
        tours[move] = (edges >= spins[move] * edges[:, -1:]).argmax(axis=1)
    return tours.T
