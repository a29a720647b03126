"""A genetic algorithm whose genomes are tours, with Davis's order crossover.

Swapping tails would visit some cities twice. Instead a child keeps a stretch of one parent in
place and, carrying on from there, takes the remaining cities in the order of the other:

    1 2 [3 4 5] 6 7  ×  7 5 3 1 6 4 2  →  1 6 [3 4 5] 2 7

Fitness is 1 / length. A mutation reverses a stretch.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.genetic.breeding import Breeding, breed
from sandbox.kernels.salesman.cities import Cities
from sandbox.kernels.salesman.params import Params
from sandbox.kernels.salesman.reversal import reverse, stretches


@dataclass(frozen=True)
class Population:
    tours: Ints
    leader: Ints  # the shortest of them
    breeding: Breeding | None = None


def populate(cities: Cities, params: Params, rng: Generator) -> Population:
    in_order = np.tile(np.arange(len(cities), dtype=np.int16), (params.population, 1))
    tours = rng.permuted(in_order, axis=1)
    return Population(tours, tours[fitness(tours, cities).argmax()])


def evolve(population: Population, cities: Cities, params: Params, rng: Generator) -> Population:
    scores, mutate = fitness(population.tours, cities), partial(invert, rate=params.mutation)
    tours, record = breed(population.tours, scores, params, rng, order_crossover, mutate)
    return Population(tours, tours[fitness(tours, cities).argmax()], record)


def fitness(tours: Ints, cities: Cities) -> Floats:
    return np.asarray(1 / np.maximum(cities.lengths(tours), 1e-9))


def order_crossover(firsts: Ints, seconds: Ints, rng: Generator) -> tuple[Ints, Ints]:
    """Siblings share their two cuts."""
    children, cities = firsts.shape
    cuts = stretches(cities, (children + 1) // 2, rng).repeat(2, axis=0)[:children]
    return weave(firsts, seconds, cuts), cuts


def weave(firsts: Ints, seconds: Ints, cuts: Ints) -> Ints:
    """Each child keeps first[start:stop]. Both parents are read from `stop`, round and round."""
    rows, places = np.arange(len(firsts))[:, None], np.arange(firsts.shape[1])
    start, stop = cuts[:, :1], cuts[:, 1:]
    order = (stop + places) % len(places)
    woven, donor = firsts[rows, order], seconds[rows, order]
    vacant = places < len(places) - (stop - start)
    missing = np.empty(firsts.shape, bool)
    missing[rows, woven] = vacant
    woven[vacant] = donor[missing[rows, donor]]
    return woven[rows, (places - stop) % len(places)]


def invert(tours: Ints, rng: Generator, rate: float) -> tuple[Ints, Ints]:
    """Also returns (child, gene) pairs for the two ends of each reversed stretch."""
    children = np.flatnonzero(rng.random(len(tours)) < rate)
    spans, mutants = stretches(tours.shape[1], len(children), rng), tours.copy()
    for child, (start, stop) in zip(children, spans, strict=True):
        mutants[child] = reverse(tours[child], start, stop)
    return mutants, np.column_stack([children.repeat(2), (spans - (0, 1)).ravel()])


def diversity(tours: Ints, leader: Ints) -> float:
    """The share of all the tours' edges that the leader does not use."""
    places = leader.argsort()[tours]
    apart = np.abs(places - np.roll(places, 1, axis=1))
    return float(np.mean((apart > 1) & (apart < len(leader) - 1))) if tours.size else 0
