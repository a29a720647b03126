"""Choosing the parents. Fitness is any finite number, and higher is better."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.core.errors import InputError

METHODS = ("roulette", "tournament", "rank", "sigma")


@dataclass(frozen=True)
class Selection:
    """The individuals chosen, and the wheel or the tournaments that chose them."""

    method: str
    chosen: Ints
    slices: Floats | None = None  # each individual's share of the wheel
    spins: Floats | None = None  # where the wheel stopped for each choice, from 0 to 1
    entrants: Ints | None = None  # a row for each choice

    IDENTITY = "method chosen slices spins entrants"


Select = Callable[[Floats, int, Generator], Selection]  # takes the fitness, and how many to choose


def selector(method: str, size: int = 3) -> Select:
    return partial(select, method, size=size)


def select(method: str, fitness: Floats, count: int, rng: Generator, size: int = 3) -> Selection:
    check_fitness(fitness)
    if method == "tournament":
        return tournament(fitness, count, rng, size)
    return {"roulette": roulette, "rank": rank, "sigma": sigma}[method](fitness, count, rng)


def roulette(fitness: Floats, count: int, rng: Generator) -> Selection:
    """Each individual's slice of the wheel is as wide as its fitness.

    A slice cannot be negative, so if any fitness is, all are measured from the worst.
    """
    return spin("roulette", fitness - min(fitness.min(), 0), rng.random(count))


def rank(fitness: Floats, count: int, rng: Generator) -> Selection:
    """A slice is as wide as the rank, from 1 for the worst to n. Ties get their mean rank."""
    _, group, sizes = np.unique(fitness, return_inverse=True, return_counts=True)
    places = np.cumsum(sizes) - (sizes - 1) / 2
    return spin("rank", places[group], rng.random(count))


def sigma(fitness: Floats, count: int, rng: Generator) -> Selection:
    """A slice is as wide as 1 + z, clipped to 0..2, for z standard deviations above the mean.

    It spins once, with evenly spaced pointers. This is stochastic universal sampling.
    """
    z = (fitness - fitness.mean()) / fitness.std() if np.ptp(fitness) > 1e-12 else 0 * fitness
    pointers = (rng.random() + np.arange(count)) / count
    return spin("sigma", np.clip(1 + z, 0, 2), rng.permutation(pointers))


def tournament(fitness: Floats, count: int, rng: Generator, size: int) -> Selection:
    """Each choice is the fittest of a few individuals drawn at random."""
    entrants = rng.integers(len(fitness), size=(count, size))
    best = fitness.take(entrants).argmax(axis=1)
    winners = entrants.take(np.arange(0, entrants.size, size) + best)
    return Selection("tournament", winners, entrants=entrants)


def spin(method: str, weights: Floats, spins: Floats) -> Selection:
    """Find the slice under each spin. If all weights are 0, the slices are equal."""
    weights = weights if weights.any() else np.ones(len(weights))
    edges = np.cumsum(weights)
    chosen = np.searchsorted(edges / edges[-1], spins, side="right")
    return Selection(method, chosen, weights / edges[-1], spins)


def check_fitness(fitness: Floats) -> None:
    if not np.isfinite(fitness).all():
        one = np.isfinite(fitness).argmin()
        raise InputError(f"Fitness must be a finite number, but No. {one + 1} has {fitness[one]}.")


def ranked(fitness: Floats) -> Ints:
    """All indices, best first. Ties keep their order."""
    return np.argsort(-fitness, kind="stable")


def fittest(fitness: Floats, count: int) -> Ints:
    """The indices of the fittest, best first."""
    if count <= 1:  # the usual case needs no sorting
        return np.array([fitness.argmax()])[:count]
    return ranked(fitness)[:count]
