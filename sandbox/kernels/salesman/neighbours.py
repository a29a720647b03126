"""Candidate lists. A short tour seldom joins cities that lie far apart, so on a large map each
search looks only at the few that are nearest.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.salesman.cities import Cities, distances
from sandbox.kernels.salesman.reversal import NOISE, Ring, two_opt

SCREENED = 500  # tries at a time


@lru_cache(2)
def nearest(cities: Cities, count: int) -> Ints:
    """A row of other cities for each city, nearest first. The lower number wins a tie."""
    rows = []
    for city, apart in enumerate(distances(cities)):
        within = np.flatnonzero(apart <= np.partition(apart, count)[count])
        others = within[within != city]
        rows.append(others[apart[others].argsort(kind="stable")[:count]])
    return np.array(rows)


def near_tours(appeal: Floats, near: Ints, count: int, rng: Generator) -> Ints:
    """An ant's wheel holds only near cities. With all those visited, it takes the best other."""
    cities = len(appeal)
    ants = np.arange(count)
    near_appeal = np.take_along_axis(appeal, near, axis=1)
    unvisited = np.ones((count, cities), appeal.dtype)
    rows = ants[:, None] * cities  # where each ant's row begins, once flattened
    spins = 1 - rng.random((cities, count, 1), np.float32)
    tours = np.empty((cities, count), int)
    tours[0] = rng.integers(cities, size=count)
    for move in range(1, cities):
        here = tours[move - 1]
        unvisited[ants, here] = 0
        offered = near.take(here, axis=0)
        totals = (near_appeal.take(here, axis=0) * unvisited.take(rows + offered)).cumsum(axis=1)
        tours[move] = offered[ants, (totals >= spins[move] * totals[:, -1:]).argmax(axis=1)]
        for ant in np.flatnonzero(totals[:, -1] == 0).tolist():
            tours[move, ant] = (appeal[here[ant]] * unvisited[ant]).argmax()
    return tours.T


def near_tries(
    ring: Ring, distance: Floats, near: Ints, count: int, temperature: float, rng: Generator
) -> Iterator[tuple[int, int, float]]:
    """Reversals that join a city to a near one, as (start, stop, draw), while the ring changes.

    Most would be refused, so each batch is weighed at once against the tour as it then stands, and
    only the hopeful are handed on. The first goes on whole, so that a refusal can be explained.
    """
    cities = len(near)
    for begun in range(0, count, SCREENED):
        size = min(SCREENED, count - begun)
        pairs, sides = np.divmod(rng.integers(2 * near.size, size=size), 2)
        tries = np.array([pairs // near.shape[1], near.take(pairs), sides])
        draws = 1 - rng.random(size)
        if begun:
            cuts = (ring.places.take(tries[:2]) + sides) % cities
            a, c = ring.tour.take(cuts - 1)
            b, d = ring.tour.take(cuts)
            change = distance[a, c] + distance[b, d] - distance[a, b] - distance[c, d]
            hopeful = (change < -temperature * np.log(draws)) & (b != c) & (a != d)
            tries, draws = tries[:, hopeful], draws[hopeful]
        for city, other, side, draw in zip(*tries.tolist(), draws.tolist(), strict=True):
            start, stop = ring.joining(city, other, side)
            if 1 < stop - start < cities - 1:
                yield start, stop, draw


def untangle(tour: Ints, cities: Cities, listed: int) -> Ints:
    """2-opt, among so many of each city's nearest or, with 0, among all."""
    if listed:
        return near_two_opt(tour, distances(cities), nearest(cities, listed))
    return two_opt(tour, distances(cities))


def near_two_opt(tour: Ints, distance: Floats, near: Ints) -> Ints:
    """After Bentley: a city is looked at again only when one of its edges has changed.

    That can miss a reversal, so all are looked at once more until none is found.
    """
    ring = Ring(tour)
    least = -NOISE * float(distance[tour, np.roll(tour, 1)].sum())
    apart = distance.data
    lists = near.tolist()
    improved = True
    while improved:
        improved = False
        waiting = deque(ring.tour.tolist())
        while waiting:
            city = waiting.pop()
            if stretch := _shortening(ring, apart, city, lists[city], least):
                waiting.extend(ring.corners(*stretch))
                ring.reverse(*stretch)
                improved = True
    return ring.tour


def _shortening(
    ring: Ring, apart: memoryview, city: int, near: list[int], least: float
) -> tuple[int, int] | None:
    """To shorten the tour, some city must be joined to one nearer than the one that it leaves."""
    for side in 0, 1:
        left = ring.beside(city, side)
        for other in near:
            gain = apart[city, left] - apart[city, other]
            if gain <= 0:
                break
            parted = ring.beside(other, side)
            if apart[left, parted] - apart[other, parted] - gain < least:
                return ring.joining(city, other, side)
    return None
