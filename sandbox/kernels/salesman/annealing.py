"""Simulated annealing, after Kirkpatrick, Gelatt and Vecchi.

Try reversing a random stretch of the tour. If that adds Δ to its length, take it all the same with

    chance = exp(−Δ / T)

so that a hot tour can climb out of a dead end. The temperature T falls after each round of tries.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.annealing import chance
from sandbox.kernels.salesman.cities import Cities, distances
from sandbox.kernels.salesman.params import Params
from sandbox.kernels.salesman.reversal import stretches


@dataclass(frozen=True)
class Trial:
    """One reversal that was tried."""

    tour: Ints  # before it
    start: int
    stop: int
    change: float
    chance: float
    draw: float  # from 0 to 1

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
    closest: Trial | None = None  # of this round's tries, the one whose chance was nearest evens

    @property
    def tours(self) -> Ints:
        return self.leader[None]


def melt(cities: Cities, params: Params, rng: Generator) -> Annealer:
    heat, tour = params.temperature, rng.permutation(len(cities))
    return Annealer(tour, tour, heat, heat * spacing(distances(cities)))


def cool(annealer: Annealer, cities: Cities, params: Params, rng: Generator) -> Annealer:
    distance, heat = distances(cities), annealer.heat * params.cooling
    temperature, tour = heat * spacing(distance), annealer.leader.tolist()
    uphill, closest, apart = 0, None, distance.item
    shortest, excess = tour.copy(), 0.0  # by which the tour is longer than that
    tries = stretches(len(tour), params.tries * len(tour), rng).tolist()
    for (start, stop), draw in zip(tries, rng.random(len(tries)).tolist(), strict=True):
        a, b, c, d = tour[start - 1], tour[start], tour[stop - 1], tour[stop]
        change = apart(a, c) + apart(b, d) - apart(a, b) - apart(c, d)
        odds = chance(change, temperature)
        if closest is None or _certainty(odds, change) < _certainty(closest.chance, closest.change):
            closest = Trial(np.array(tour), start, stop, change, odds, draw)
        if draw < odds:
            tour[start:stop] = tour[start:stop][::-1]
            uphill += change > 0
            if (excess := excess + change) < 0:
                shortest, excess = tour.copy(), 0
    return Annealer(np.array(tour), np.array(shortest), heat, temperature, uphill, closest)


def _certainty(odds: float, change: float) -> tuple[float, float]:
    """Least for the closest call. With no heat all are certain, and the smallest change is."""
    return abs(odds - 0.5), abs(change)


def spacing(distance: Floats) -> float:
    """The mean distance to the nearest city in another place, which sets the scale of T."""
    nearest = distance.min(axis=1, where=distance > 0, initial=np.inf)
    return float(np.mean(nearest[np.isfinite(nearest)].tolist() or 0))
