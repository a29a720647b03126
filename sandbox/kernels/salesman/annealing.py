"""Simulated annealing, after Kirkpatrick, Gelatt and Vecchi.

Try reversing a random stretch of the tour. If that adds Δ to its length, take it all the same with

    chance = exp(−Δ / T)

so that a hot tour can climb out of a dead end. The temperature T falls after each round of tries.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Ints
from sandbox.kernels.annealing import chance
from sandbox.kernels.genetic.permutations import stretches
from sandbox.kernels.salesman.cities import Cities, distances
from sandbox.kernels.salesman.neighbours import near_tries, nearest
from sandbox.kernels.salesman.params import Params
from sandbox.kernels.salesman.reversal import Ring


@dataclass(frozen=True)
class Proposal:
    """One reversal that was tried."""

    tour: Ints  # before it
    start: int
    stop: int
    change: float
    chance: float
    draw: float  # from 0 to 1

    IDENTITY = "tour start stop change chance draw"

    @property
    def taken(self) -> bool:
        return self.draw < self.chance


@dataclass(frozen=True)
class Annealer:
    leader: Ints  # the tour as it stands
    shortest: Ints  # of those that it passed through in this round
    heat: float  # T, in typical distances from a city to its nearest
    temperature: float = 0  # T, as a length
    uphill: int = 0  # longer tours taken in this round
    closest: Proposal | None = None  # of this round's tries, the one whose chance was nearest evens

    IDENTITY = "leader shortest heat temperature uphill closest"

    @property
    def tours(self) -> Ints:
        return self.leader[None]


def start_annealing(cities: Cities, params: Params, rng: Generator) -> Annealer:
    tour = rng.permutation(len(cities))
    return Annealer(tour, tour, params.temperature, params.temperature * spacing(cities))


def cool(annealer: Annealer, cities: Cities, params: Params, rng: Generator) -> Annealer:
    """One round of tries, a little cooler than the last."""
    heat = annealer.heat * params.cooling
    temperature = heat * spacing(cities)
    apart = distances(cities).data  # quicker than the array, for one number at a time
    ring = Ring(annealer.leader)
    shortest = ring.tour.copy()
    excess = 0.0  # by which the tour is longer than that
    uphill = 0
    closest, certainty = None, (np.inf, np.inf)
    for start, stop, draw in tries(ring, cities, params, temperature, rng):
        # Measure: the edges ab and cd would give way to ac and bd
        a, b, c, d = ring.corners(start, stop)
        change = apart[a, c] + apart[b, d] - apart[a, b] - apart[c, d]

        # Chance: 1 for a shorter tour, and exp(−change / temperature) for a longer
        odds = chance(change, temperature)

        if _certainty(odds, change) < certainty:  # Explain shows the closest call
            closest = Proposal(ring.tour.copy(), start, stop, change, odds, draw)
            certainty = _certainty(odds, change)

        # Decide: a random draw below the chance reverses the stretch
        if draw < odds:
            ring.reverse(start, stop)
            uphill += change > 0
            excess += change
            if excess < 0:
                shortest = ring.tour.copy()
                excess = 0
    return Annealer(ring.tour, shortest, heat, temperature, uphill, closest)


def tries(
    ring: Ring, cities: Cities, params: Params, temperature: float, rng: Generator
) -> Iterable[tuple[int, int, float]]:
    """For each, where its stretch starts and stops, and a random draw from 0 to 1."""
    count = params.tries * len(cities)
    if listed := params.listed(len(cities)):
        return near_tries(ring, distances(cities), nearest(cities, listed), count, temperature, rng)
    starts, stops = stretches(len(cities), count, rng).T.tolist()
    return zip(starts, stops, rng.random(count).tolist(), strict=True)


def _certainty(odds: float, change: float) -> tuple[float, float]:
    """Least for the closest call. With no heat all are certain, and the smallest change is."""
    return abs(odds - 0.5), abs(change)


@lru_cache(2)
def spacing(cities: Cities) -> float:
    """The mean distance to the nearest city in another place, which sets the scale of T."""
    distance = distances(cities)
    gaps = distance.min(axis=1, where=distance > 0, initial=np.inf)
    return float(np.mean(gaps[np.isfinite(gaps)].tolist() or 0))
