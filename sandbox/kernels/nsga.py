"""NSGA-II: a genetic algorithm for several objectives at once, all of which it minimises.

One individual dominates another if it is no worse in any objective, and better in at least one.
Those that nobody dominates are the first front, those that only they dominate are the second, and
so on. Parents and children compete for survival by front, and then by their distance from their
neighbours. After Deb, Pratap, Agarwal and Meyarivan, A Fast and Elitist Multiobjective Genetic
Algorithm (2002).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Bools, Floats, Ints

CROSSOVER = 0.9  # the chance that a couple is crossed
CROSSOVER_INDEX, MUTATION_INDEX = 15, 20  # η; a larger one keeps a child nearer to its parent

Vary = Callable[[Array, Array, Generator], Array]  # makes a child from each pair of parents


@dataclass(frozen=True)
class Problem:
    objectives: Callable[[Array], Floats]  # from rows of genes to rows of objectives
    low: Floats  # a bound for each gene
    high: Floats
    budget: int  # the limit on evaluations

    def evaluate(self, genes: Array) -> Floats:
        """An individual with any objective that is not finite is worse than all others."""
        scores = np.asarray(self.objectives(genes), float)
        return np.where(np.isfinite(scores).all(axis=1, keepdims=True), scores, np.inf)


class Contest(NamedTuple):
    """The parents and then their children, as they competed for survival."""

    objectives: Floats
    fronts: Ints
    distances: Floats
    survivors: Ints


@dataclass(frozen=True)
class Population:
    genes: Array  # a row for each individual
    objectives: Floats
    fronts: Ints  # 0 is the first front
    distances: Floats  # crowding distances
    evaluations: int
    contest: Contest | None = None

    IDENTITY = "genes objectives fronts distances evaluations"

    @property
    def front(self) -> Ints:
        """The members of the first front, in the order of their first objective."""
        members = np.flatnonzero((self.fronts == 0) & np.isfinite(self.objectives[:, 0]))
        return np.asarray(members[self.objectives[members, 0].argsort(kind="stable")])


def start(problem: Problem, size: int, rng: Generator) -> Population:
    return start_from(rng.uniform(problem.low, problem.high, (size, len(problem.low))), problem)


def start_from(genes: Array, problem: Problem) -> Population:
    genes = genes[: problem.budget]
    return ranked_population(genes, problem.evaluate(genes), len(genes))


def ranked_population(genes: Array, objectives: Floats, evaluations: int) -> Population:
    fronts = sort_fronts(objectives)
    return Population(genes, objectives, fronts, crowding(objectives, fronts), evaluations)


def step(
    parents: Population,
    problem: Problem,
    rng: Generator,
    spread: bool = True,
    vary: Vary | None = None,
) -> Population:
    """Without `spread`, crowding is ignored. Genes that are not real need their own `vary`."""
    size = len(parents.genes)
    count = min(size, problem.budget - parents.evaluations)
    if count <= 0:
        return parents

    # Breed: the winners of tournaments have children
    firsts, seconds = parents.genes[tournaments(parents, 2 * count, spread, rng).reshape(2, -1)]
    children = vary(firsts, seconds, rng) if vary else vary_reals(firsts, seconds, problem, rng)
    genes = np.concatenate([parents.genes, children])
    objectives = np.concatenate([parents.objectives, problem.evaluate(children)])

    # Sort: find the fronts of the parents and children together
    fronts = sort_fronts(objectives)

    # Crowding: measure the space around each individual, within its front
    distances = crowding(objectives, fronts)

    # Survive: keep whole fronts while they fit, and then the least crowded individuals
    kept = np.lexsort((-distances if spread else rng.random(len(genes)), fronts))[:size]

    contest = Contest(objectives, fronts, distances, kept)
    spent = parents.evaluations + count
    return Population(genes[kept], objectives[kept], fronts[kept], distances[kept], spent, contest)


def dominance(objectives: Floats) -> Bools:
    """Whether each row's individual dominates each column's."""
    no_worse = np.logical_and.reduce([values[:, None] <= values for values in objectives.T])
    return np.asarray(no_worse & ~no_worse.T)


def sort_fronts(objectives: Floats) -> Ints:
    """The number of each individual's front."""
    dominates = dominance(objectives)
    dominated_by = dominates.sum(axis=0)
    fronts = np.full(len(objectives), -1)
    while (fronts < 0).any():
        members = (dominated_by == 0) & (fronts < 0)
        fronts[members] = fronts.max() + 1
        dominated_by -= dominates[members].sum(axis=0)
    return fronts


def crowding(objectives: Floats, fronts: Ints) -> Floats:
    """The crowding distance: the gap between each individual's two neighbours on its front.

    The gap is a share of the front's extent, summed over the objectives. The ends of a front have
    an infinite distance, so they are kept first.
    """
    distances = np.zeros(len(objectives))
    for front in np.unique(fronts[np.isfinite(objectives[:, 0])]):
        members = np.flatnonzero(fronts == front)
        for values in objectives.T:
            order = members[values[members].argsort(kind="stable")]
            extent = values[order[-1]] - values[order[0]]
            distances[order[1:-1]] += (values[order[2:]] - values[order[:-2]]) / (extent or 1)
            distances[order[[0, -1]]] = np.inf
    return distances


def tournaments(population: Population, count: int, spread: bool, rng: Generator) -> Ints:
    """Of two individuals, the one on the better front wins, or else the less crowded one."""
    a, b = rng.integers(len(population.genes), size=(2, count))
    fronts, distances = population.fronts, population.distances
    roomier = spread & (distances[b] > distances[a])
    b_wins = np.where(fronts[a] == fronts[b], roomier, fronts[b] < fronts[a])
    return np.asarray(np.where(b_wins, b, a))


def vary_reals(firsts: Floats, seconds: Floats, problem: Problem, rng: Generator) -> Floats:
    crossed = simulated_binary_crossover(firsts, seconds, rng)
    mutants = polynomial_mutation(crossed, problem.high - problem.low, rng)
    return np.clip(mutants, problem.low, problem.high)


def simulated_binary_crossover(firsts: Floats, seconds: Floats, rng: Generator) -> Floats:
    """SBX: about half of the genes are crossed, and each of those ends up near one parent's."""
    u = rng.random(firsts.shape)
    beta = np.where(u <= 0.5, 2 * u, 1 / (2 - 2 * u)) ** (1 / (CROSSOVER_INDEX + 1))
    side = rng.choice((-1, 1), firsts.shape)
    genes = (firsts + seconds) / 2 + side * beta * (firsts - seconds) / 2
    crossed = (rng.random((len(firsts), 1)) < CROSSOVER) & (rng.random(firsts.shape) < 0.5)
    return np.where(crossed, genes, firsts)


def polynomial_mutation(genes: Floats, ranges: Floats, rng: Generator) -> Floats:
    """Polynomial mutation: about one gene in a child moves, usually by a little."""
    u = rng.uniform(-1, 1, genes.shape)
    delta = np.sign(u) * (1 - (1 - np.abs(u)) ** (1 / (MUTATION_INDEX + 1)))
    mutated = rng.random(genes.shape) < 1 / max(genes.shape[1], 2)
    return np.asarray(genes + mutated * delta * ranges)


def hypervolume(objectives: Floats, reference: Floats) -> float:
    """For two objectives: the area that these points dominate, as far as the reference point."""
    inside = objectives[(objectives < reference).all(axis=1)]
    x, y = inside[inside[:, 0].argsort()].T
    return float(np.diff(x, append=reference[0]) @ (reference[1] - np.minimum.accumulate(y)))
