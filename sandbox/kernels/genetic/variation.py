"""Crossover and mutation for genomes of one length, a row for each individual."""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Ints


def one_point(heads: Array, tails: Array, rng: Generator) -> tuple[Array, Ints]:
    """Cut each couple at one random place and swap the tails. Siblings share their cut."""
    children, genes = heads.shape
    cuts = rng.integers(1, max(genes, 2), size=(children + 1) // 2).repeat(2)[:children]
    return splice(heads, tails, cuts), cuts


def splice(heads: Array, tails: Array, cuts: Ints) -> Array:
    """Each child has its first `cut` genes from one parent and the rest from the other."""
    place = np.min_scalar_type(heads.shape[1])  # narrow integers compare several times faster
    return np.where(
        np.arange(heads.shape[1], dtype=place) < cuts.astype(place)[:, None], heads, tails
    )


def sites_per_gene(shape: tuple[int, ...], rate: float, rng: Generator) -> Ints:
    """The (child, gene) pairs to mutate when every gene has this chance. Only hits are drawn."""
    total = shape[0] * shape[1]
    hits = np.sort(rng.choice(total, rng.binomial(total, rate), replace=False))
    return np.column_stack(np.divmod(hits, shape[1]))


def sites_per_child(shape: tuple[int, ...], rate: float, rng: Generator) -> Ints:
    """The (child, gene) pairs to mutate when every child has this chance of one mutation."""
    children = np.flatnonzero(rng.random(shape[0]) < rate)
    return np.column_stack([children, rng.integers(shape[1], size=len(children))])


def flip(bits: Array, sites: Ints) -> Array:
    flipped = bits.copy()
    flipped[sites[:, 0], sites[:, 1]] ^= True
    return flipped
