"""Making the next generation: keep the elite, select couples, cross them and mutate the children.

`plain.py` is the same algorithm in plain Python, one child at a time.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.core.errors import InputError
from sandbox.core.params import param
from sandbox.kernels.genetic.selection import METHODS, Select, Selection, fittest, selector
from sandbox.kernels.genetic.variation import CROSSOVERS

Cross = Callable[[Array, Array, Generator], tuple[Array, Array]]  # returns the children and cuts
Mutate = Callable[[Array, Generator], tuple[Array, Ints]]  # returns mutants and their sites


@dataclass(frozen=True)
class Breeding:
    """A record of one breeding. The new generation is the children in order, then the elite.

    Choices 2k and 2k + 1 of the selection are a couple. They have either only child k, or the
    siblings 2k and 2k + 1.
    """

    fitness: Floats  # the old generation's, as selection saw it
    selection: Selection
    parents: Ints  # for each child: its first parent and its second
    cuts: Array  # for each child: what its crossover returned, or `UNCUT` for a copy
    crossed: Array  # the children before mutation
    mutations: Ints  # (child, gene) pairs
    elite: Ints
    crossover: str = field(default="one-point", compare=False)  # tells how to read the cuts

    IDENTITY = "fitness selection parents cuts crossed mutations elite"

    def choices(self, child: int) -> tuple[int, int]:
        """Which of the selection's choices gave a child its parents."""
        return (2 * child, 2 * child + 1) if self._only_children else (child, child ^ 1)

    def sibling(self, child: int) -> int | None:
        return None if self._only_children or child ^ 1 >= len(self.parents) else child ^ 1

    @property
    def _only_children(self) -> bool:
        return len(self.selection.chosen) == 2 * len(self.parents)


def parents_needed(children: int, crossover: str, siblings: bool = True) -> int:
    """A couple has two siblings or copies, but without siblings each child needs two parents."""
    if siblings or crossover == "none":
        return children + children % 2
    return 2 * children


def couples(chosen: Ints, children: int) -> Ints:
    """Arrange the chosen individuals into a row of two parents for each child.

    If there are fewer couples than children, each has two, with the parents in opposite order.
    """
    pairs = chosen.reshape(-1, 2)
    if len(pairs) == children:
        return pairs
    return np.array([chosen, pairs[:, ::-1].ravel()]).T[:children]


class Settings(Protocol):
    """The parameters that every genetic kernel has."""

    @property
    def population(self) -> int: ...
    @property
    def selection(self) -> str: ...
    @property
    def tournament(self) -> int: ...
    @property
    def crossover(self) -> str: ...
    @property
    def elite(self) -> int: ...


def breed(
    genomes: Array,
    fitness: Floats,
    params: Settings,
    rng: Generator,
    cross: Cross,
    mutate: Mutate,
    select: Select | None = None,
    *,
    siblings: bool = True,
    contest: Callable[[Array, Ints], Array] | None = None,
) -> tuple[Array, Breeding]:
    """A couple has two children, or without `siblings` each child has parents of its own.

    A `contest` is given the children and their parents' indices, and returns the winners.
    """
    select = select or selector(params.selection, params.tournament)
    count = len(genomes) - params.elite

    # Select: fitter individuals are picked more often
    selection = select(fitness, parents_needed(count, params.crossover, siblings), rng)
    parents = couples(selection.chosen, count)

    # Cross: each child takes genes from both its parents
    firsts, seconds = genomes.take(parents.T, axis=0)
    crossed, cuts = cross(firsts, seconds, rng)
    if contest:
        crossed = contest(crossed, parents)

    # Mutate: a few genes change at random
    children, mutations = mutate(crossed, rng)

    # Replace: the children and the elite are the new generation
    elite = fittest(fitness, params.elite)
    generation = np.concatenate([children, genomes.take(elite, axis=0)])

    record = Breeding(
        fitness, selection, parents, cuts, crossed, mutations, elite, params.crossover
    )
    return generation, record


def selects(params: Settings) -> bool:
    """Whether fitter individuals are more likely to be parents. A tournament of one is random."""
    return params.selection != "tournament" or params.tournament > 1


def summary(fitness: Floats, diversity: float) -> dict[str, float]:
    """The metrics of every genetic kernel."""
    return {"best": float(fitness.max()), "mean": float(fitness.mean()), "diversity": diversity}


def disagreement(genomes: Array) -> float:
    """Diversity of whole-number genes: the chance that two individuals differ at a gene."""
    tally = np.min_scalar_type(len(genomes))
    alleles = range(int(genomes.min()), int(genomes.max()))
    counts = [(genomes == allele).sum(axis=0, dtype=tally) for allele in alleles]
    shares = np.reshape(counts, (len(alleles), genomes.shape[1])) / len(genomes)
    last = 1 - shares.sum(axis=0)
    return float(np.mean(1 - (shares**2).sum(axis=0) - last**2))


def check_settings(params: Settings) -> None:
    if params.elite >= params.population:
        raise InputError(f"elite must be less than the population of {params.population}.")


def generations_param(default: int) -> Any:
    return param(
        default,
        "Generations",
        "The number of generations after which the run ends",
        low=1,
        high=10_000,
        live=True,
    )


def selection_param(default: str, choices: Iterable[str] = METHODS) -> Any:
    return param(default, "Selection", "How parents are chosen", choices=(*choices,), live=True)


def crossover_param(default: str = "one-point", choices: Iterable[str] = CROSSOVERS) -> Any:
    help = "How two parents' genes are mixed; with none, a child is a copy of one"
    return param(default, "Crossover", help, choices=(*choices,), live=True)


def tournament_param(default: int) -> Any:
    def held(params: Settings) -> bool:
        return params.selection == "tournament"

    help = "The number of individuals in each tournament"
    return param(default, "Tournament size", help, low=1, high=30, live=True, when=held)


def elite_param(default: int) -> Any:
    help = "This many of the fittest are copied unchanged into the next generation"
    return param(default, "Elite kept", help, low=0, high=20, live=True)
