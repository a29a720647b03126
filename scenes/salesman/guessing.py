"""Random tours, as many as the search has tried."""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats
from sandbox.core.random_search import RandomSearch
from sandbox.kernels.salesman import FEWEST, Params
from sandbox.kernels.salesman.cities import Cities, distances
from scenes.salesman.problem import Now

MOST_STOPS = 10_000_000  # cities in all the random tours of a line
FEWEST_STEPS = 10  # a shorter line is not drawn


def random_search(moment: Now) -> RandomSearch | None:
    """Only the large chart has it, because random tours are so long that they flatten the rest."""
    cities = moment.state.cities
    tours = _tours_per_step(moment.params, len(cities))
    if not tours or len(cities) < FEWEST or tours * len(cities) * FEWEST_STEPS > MOST_STOPS:
        return None
    most = MOST_STOPS // len(cities)
    return RandomSearch(_guess, (cities,), tours, "lower", slow=True, most_guesses=most)


def _tours_per_step(params: Params, cities: int) -> int | None:
    """None for a search that uses 2-opt, whose tries are not counted."""
    return {
        "ants": None if params.two_opt else params.ants,
        "annealing": params.tries * cities,
        "genetic": None if params.memetic else params.population,
    }.get(params.method)


def _guess(count: int, rng: Generator, cities: Cities) -> Floats:
    tours = rng.permuted(np.tile(np.arange(len(cities)), (count, 1)), axis=1)
    return np.asarray(distances(cities)[tours, np.roll(tours, 1, axis=1)].sum(axis=1))
