"""Crossover and mutation for genomes of one length, a row for each individual.

A crossover takes each child's first and second parent, and returns the children and their cuts.
Children 2k and 2k + 1 share their random draws, so siblings get complementary genes. A mutation
returns the mutants, and the (child, gene) pairs that it changed.
"""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Bools, Floats, Ints

UNCUT = -1  # the cut of a child that is a copy of its first parent
REACH = 0.5  # how far beyond its parents a blended gene may lie, as a share of their distance
STRIDE = 0.1  # the standard deviation of a real gene's mutation, as a share of its range


def one_point(firsts: Array, seconds: Array, rng: Generator) -> tuple[Array, Ints]:
    """Cut each couple at one random place, and swap the tails."""
    children, genes = firsts.shape
    cuts = per_child(rng.integers(1, max(genes, 2), size=pairs(children)), children)
    return splice(firsts, seconds, cuts), cuts


def two_point(firsts: Array, seconds: Array, rng: Generator) -> tuple[Array, Ints]:
    """Cut each couple at two random places and swap the middles."""
    children, genes = firsts.shape
    cuts = per_child(two_cuts(genes, pairs(children), rng), children)
    return np.where(between(cuts, genes), seconds, firsts), cuts


def uniform(firsts: Array, seconds: Array, rng: Generator) -> tuple[Array, Bools]:
    """Toss a coin for every gene. It returns the swapped genes instead of cuts."""
    children, genes = firsts.shape
    swapped = per_child(rng.random((pairs(children), genes)) < 0.5, children)
    return np.where(swapped, seconds, firsts), swapped


def blend(
    firsts: Floats, seconds: Floats, rng: Generator, low: float = -np.inf, high: float = np.inf
) -> tuple[Floats, Ints]:
    """BLX-0.5: each real gene is drawn from between the parents' genes, or a little outside."""
    shares = per_child(
        rng.uniform(-REACH, 1 + REACH, (pairs(len(firsts)), firsts.shape[1])), len(firsts)
    )
    return np.clip(firsts + shares * (seconds - firsts), low, high), no_cuts(len(firsts))


def no_crossover(firsts: Array, seconds: Array, rng: Generator) -> tuple[Array, Ints]:
    """Each child is a copy of its first parent."""
    return firsts, np.full(len(firsts), UNCUT)


CROSSOVERS = {
    "one-point": one_point,
    "two-point": two_point,
    "uniform": uniform,
    "none": no_crossover,
}


def pairs(children: int) -> int:
    return (children + 1) // 2


def per_child(draws: Array, children: int) -> Array:
    """Give both children of a pair the same random draw."""
    return draws.repeat(2, axis=0)[:children]


def no_cuts(children: int) -> Ints:
    """The cuts of children that were crossed in some other way."""
    return np.empty((children, 0), int)


def two_cuts(genes: int, count: int, rng: Generator) -> Ints:
    """Rows of two different places between genes. With under three genes, the end counts too."""
    places = max(genes - 1, 2)
    first = rng.integers(places, size=count)
    second = (first + rng.integers(1, places, size=count)) % places
    cuts = 1 + np.sort(np.column_stack([first, second]))
    return np.asarray(np.minimum(cuts, genes))


def between(cuts: Ints, genes: int) -> Bools:
    """The genes that lie between two cuts."""
    places = np.arange(genes)
    return (cuts[..., :1] <= places) & (places < cuts[..., 1:])


def splice(heads: Array, tails: Array, cuts: Ints) -> Array:
    """Each child has its first `cut` genes from one parent and the rest from the other."""
    place = np.min_scalar_type(heads.shape[1])  # small integer types compare faster
    return np.where(
        np.arange(heads.shape[1], dtype=place) < cuts.astype(place)[:, None], heads, tails
    )


def flip_bits(genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
    """Each bit flips with the chance `rate`."""
    sites = sites_per_gene(genomes.shape, rate, rng)
    return flip(genomes, sites), sites


def redraw(genomes: Ints, rng: Generator, rate: float, low: int, high: int) -> tuple[Ints, Ints]:
    """With the chance `rate`, each gene gets a new value from `low` to `high`, both included."""
    sites = sites_per_gene(genomes.shape, rate, rng)
    mutants = genomes.copy()
    mutants[sites[:, 0], sites[:, 1]] = rng.integers(low, high, len(sites), endpoint=True)
    return mutants, sites


def gaussian(
    genomes: Floats, rng: Generator, rate: float, low: float, high: float
) -> tuple[Floats, Ints]:
    """With the chance `rate`, add Gaussian noise to each gene, and keep it within its bounds."""
    sites = sites_per_gene(genomes.shape, rate, rng)
    mutants = genomes.copy()
    mutants[sites[:, 0], sites[:, 1]] += rng.normal(0, STRIDE * (high - low), len(sites))
    return np.clip(mutants, low, high), sites


def sites_per_gene(shape: tuple[int, ...], rate: float, rng: Generator) -> Ints:
    """The (child, gene) pairs to mutate, if each gene has the chance `rate`."""
    total = shape[0] * shape[1]
    hits = np.sort(rng.choice(total, rng.binomial(total, rate), replace=False))
    return np.array(np.divmod(hits, shape[1])).T


def sites_per_child(shape: tuple[int, ...], rate: float, rng: Generator) -> Ints:
    """The (child, gene) pairs to mutate, if each child has the chance `rate` of one mutation."""
    [children] = (rng.random(shape[0]) < rate).nonzero()
    return np.array([children, rng.integers(shape[1], size=len(children))]).T


def flip(bits: Array, sites: Ints) -> Array:
    flipped = bits.copy()
    flipped[sites[:, 0], sites[:, 1]] ^= True
    return flipped
