"""One generation of packed rows begets the next, with a contest between child and parents."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.kernels.dream import bits
from sandbox.kernels.dream.bits import Words
from sandbox.kernels.genetic import breeding
from sandbox.kernels.genetic.record import Breeding, couples, parents_needed
from sandbox.kernels.genetic.selection import fittest, select
from sandbox.kernels.genetic.variation import UNCUT, sites_per_child, two_cuts


class Settings(breeding.Settings, Protocol):
    @property
    def cells(self) -> int: ...
    @property
    def split(self) -> str: ...
    @property
    def contest(self) -> bool: ...
    @property
    def mutation(self) -> float: ...


def breed(
    genomes: Words,
    fitness: Floats,
    score: Callable[[Words], Floats],
    params: Settings,
    rng: Generator,
) -> tuple[Words, Breeding]:
    count = len(genomes) - params.elite

    # Select: the fitter are picked more often
    needed = parents_needed(count, params.crossover, siblings=False)
    selection = select(params.selection, fitness, needed, rng, params.tournament)
    parents = couples(selection.chosen, count)

    # Cross: a child takes cells from both parents, and in a contest it must match them both
    firsts, seconds = genomes.take(parents.T, axis=0)
    swapped, cuts = cells_to_swap(count, params, rng)
    crossed = bits.mix(firsts, seconds, swapped)
    if params.contest:
        rivals = fitter(parents, fitness)
        beaten = np.flatnonzero(score(crossed) < fitness.take(rivals))
        crossed[beaten] = genomes.take(rivals.take(beaten), axis=0)

    # Mutate: some children have one cell flipped
    mutations = sites_per_child((count, params.cells), params.mutation, rng)
    children = bits.flip(crossed, mutations)

    # Replace: the children take over, beside the elite
    elite = fittest(fitness, params.elite)
    generation = np.concatenate([children, genomes[elite]])

    record = Breeding(
        fitness, selection, parents, cuts, crossed, mutations, elite, params.crossover
    )
    return generation, record


def cells_to_swap(count: int, params: Settings, rng: Generator) -> tuple[Words, Array]:
    """For each child, the cells that it takes from its second parent; and the cuts."""
    cells = params.cells
    if params.crossover == "none":
        ends = np.full(count, cells)  # in a contest, the second parent still has a part
        return bits.tails(ends, cells), ends if params.contest else np.full(count, UNCUT)
    if params.crossover == "uniform":
        coins = bits.random(count, cells, rng)
        return coins, coins
    if params.crossover == "two-point":
        cuts = two_cuts(cells, count, rng)
        return bits.tails(cuts[:, 0], cells) ^ bits.tails(cuts[:, 1], cells), cuts
    cuts = rng.integers(1, cells, size=count)
    if params.split == "middle":
        cuts[:] = cells // 2
    return bits.tails(cuts, cells), cuts


def fitter(parents: Ints, fitness: Floats) -> Ints:
    """Of each child's two parents; the first, if they tie."""
    first, second = parents.T
    return np.asarray(first + (fitness.take(second) > fitness.take(first)) * (second - first))
