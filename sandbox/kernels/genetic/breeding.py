"""One generation begets the next: keep the elite, select couples, cross them, mutate."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.core.errors import InputError
from sandbox.core.params import param
from sandbox.kernels.genetic.selection import METHODS, Selection, fittest, select

Cross = Callable[[Array, Array, Generator], tuple[Array, Ints]]  # -> children, their cuts
Mutate = Callable[[Array, Generator], tuple[Array, Ints]]  # -> mutants, (child, gene) pairs


class Settings(Protocol):
    """The parameters that every genetic kernel has."""

    @property
    def population(self) -> int: ...
    @property
    def selection(self) -> str: ...
    @property
    def tournament(self) -> int: ...
    @property
    def elite(self) -> int: ...


@dataclass(frozen=True)
class Breeding:
    """Who bred with whom. The new generation is the children in order, then the elite.

    Choices 2k and 2k + 1 of the selection are a couple. Either they have child k alone, or
    they have the siblings 2k and 2k + 1.
    """

    fitness: Floats  # of the old generation, as selection saw it
    selection: Selection
    parents: Ints  # for each child: the giver of its head, and of its tail
    cuts: Ints  # for each child: where it was crossed (one place or two), or -1 for a copy
    crossed: Array  # the children before mutation
    mutations: Ints  # (child, gene) pairs
    elite: Ints

    def choices(self, child: int) -> tuple[int, int]:
        """Which of the selection's choices gave a child its parents."""
        return (2 * child, 2 * child + 1) if self._only_children else (child, child ^ 1)

    def sibling(self, child: int) -> int | None:
        return None if self._only_children or child ^ 1 >= len(self.parents) else child ^ 1

    @property
    def _only_children(self) -> bool:
        return len(self.selection.chosen) == 2 * len(self.parents)


def breed(
    genomes: Array,
    fitness: Floats,
    params: Settings,
    rng: Generator,
    cross: Cross,
    mutate: Mutate,
    *,
    siblings: bool = True,
) -> tuple[Array, Breeding]:
    """A couple has two children, or without `siblings` each child has parents of its own."""
    elite = fittest(fitness, params.elite)
    children = len(genomes) - len(elite)
    choices = children + children % 2 if siblings else 2 * children
    selection = select(params.selection, fitness, choices, rng, params.tournament)
    parents = couples(selection.chosen)[:children] if siblings else selection.chosen.reshape(-1, 2)
    crossed, cuts = cross(genomes[parents[:, 0]], genomes[parents[:, 1]], rng)
    mutants, mutations = mutate(crossed, rng)
    record = Breeding(fitness, selection, parents, cuts, crossed, mutations, elite)
    return np.concatenate([mutants, genomes[elite]]), record


def couples(chosen: Ints) -> Ints:
    """Pair off the chosen. Each couple has two children, with the parents' roles swapped."""
    return np.column_stack([chosen, chosen.reshape(-1, 2)[:, ::-1].ravel()])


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
    return param(default, "Generations", "The run ends here", low=1, high=10_000, live=True)


def selection_param(default: str) -> Any:
    return param(default, "Selection", "How parents are chosen", choices=METHODS, live=True)


def tournament_param(default: int) -> Any:
    def held(params: Settings) -> bool:
        return params.selection == "tournament"

    help = "Entrants in each tournament"
    return param(default, "Tournament size", help, low=1, high=30, live=True, when=held)


def elite_param(default: int) -> Any:
    help = "The fittest, copied unchanged into the next generation"
    return param(default, "Elite kept", help, low=0, high=20, live=True)
