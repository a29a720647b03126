"""Random search on a landscape, for the chart of any scene that minimises one."""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats
from sandbox.core.random_search import RandomSearch
from sandbox.kernels.landscapes import Landscape

MOST_COORDINATES = 2_000_000  # in all the guesses of a line


def landscape_search(landscape: Landscape, dimensions: int) -> RandomSearch:
    most = MOST_COORDINATES // dimensions
    return RandomSearch(_guess, (landscape, dimensions), "lower", most_guesses=most)


def _guess(count: int, rng: Generator, landscape: Landscape, dimensions: int) -> Floats:
    heights = landscape.height(rng.uniform(landscape.low, landscape.high, (count, dimensions)))
    return np.where(np.isfinite(heights), heights, np.nan)
