"""Crossover and mutation for packed rows, and the contest between a child and its parents."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.kernels.dream import bits
from sandbox.kernels.dream.bits import Words
from sandbox.kernels.genetic.variation import sites_per_child, two_cuts


def swapped(
    crossover: str, split: str, count: int, cells: int, rng: Generator
) -> tuple[Words, Array]:
    """For each child, the cells that it takes from its second parent; and the cuts."""
    if crossover == "none":  # cut at the very end, so that the second parent may still compete
        cuts = np.full(count, cells)
        return bits.tails(cuts, cells), cuts
    if crossover == "uniform":
        coins = bits.random(count, cells, rng)
        return coins, coins
    if crossover == "two-point":
        cuts = two_cuts(cells, count, rng)
        return bits.tails(cuts[:, 0], cells) ^ bits.tails(cuts[:, 1], cells), cuts
    cuts = rng.integers(1, cells, size=count)
    if split == "middle":
        cuts[:] = cells // 2
    return bits.tails(cuts, cells), cuts


def best_of_three(
    children: Words, firsts: Words, seconds: Words, score: Callable[[Words], Floats]
) -> Words:
    """Each child goes on, unless a parent is fitter."""
    child, first, second = score(children), score(firsts), score(seconds)
    winners = children.copy()
    beaten = np.flatnonzero(child < first)
    winners[beaten] = firsts.take(beaten, axis=0)
    beaten = np.flatnonzero(np.maximum(child, first) < second)
    winners[beaten] = seconds.take(beaten, axis=0)
    return winners


def flip_one(genomes: Words, rng: Generator, rate: float, cells: int) -> tuple[Words, Ints]:
    """With this chance, a child has one cell flipped."""
    sites = sites_per_child((len(genomes), cells), rate, rng)
    return bits.flip(genomes, sites), sites
