"""Reversing a stretch of a tour, which swaps two of its edges for two others.

    … a b … c d …   becomes   … a c … b d …        Δ = ac + bd − ab − cd

2-opt (Croes, 1958) does so until no reversal is left that shortens the tour.
"""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints

NOISE = 1e-12  # of the tour's length; a smaller gain may be rounding, and could go on for ever


def two_opt(tour: Ints, distance: Floats) -> Ints:
    """Takes each edge ab in turn, and weighs it against all later edges cd at once."""
    ring = np.append(tour, tour[:1])
    legs, improved = distance[ring[:-1], ring[1:]], True
    least = -NOISE * legs.sum()
    while improved:
        improved = False
        for start in range(1, len(tour) - 1):
            from_a, from_b = distance[ring[start - 1]], distance[ring[start]]
            change = from_a[ring[start + 1 : -1]] + from_b[ring[start + 2 :]] - legs[start + 1 :]
            if change[best := change.argmin()] - legs[start - 1] < least:
                stop = start + best + 2
                ring[start:stop] = ring[start:stop][::-1]
                legs[start - 1 : stop] = distance[ring[start - 1 : stop], ring[start : stop + 1]]
                improved = True
    return ring[:-1]


def reverse(tour: Ints, start: int, stop: int) -> Ints:
    return np.concatenate([tour[:start], tour[start:stop][::-1], tour[stop:]])


def stretches(cities: int, count: int, rng: Generator) -> Ints:
    """Random rows of (start, stop) that hold at least two cities and leave out at least two."""
    first = rng.integers(cities, size=count)
    second = (first + rng.integers(2, cities - 1, size=count)) % cities
    return np.sort(np.column_stack([first, second]))
