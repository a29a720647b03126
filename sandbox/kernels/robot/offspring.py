"""One generation of trees begets the next. Each couple is crossed, mutated or copied."""

from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.kernels.genetic import breeding
from sandbox.kernels.genetic.record import Breeding, couples, parents_needed
from sandbox.kernels.genetic.selection import Selection, fittest, select
from sandbox.kernels.genetic.variation import UNCUT
from sandbox.kernels.robot.variation import cross, regrow


class Settings(breeding.Settings, Protocol):
    @property
    def mutation(self) -> float: ...
    @property
    def copied(self) -> float: ...


def breed(
    genomes: Array, fitness: Floats, eligible: Ints, params: Settings, rng: Generator
) -> tuple[Array, Breeding]:
    """In the record, a child's cut is two nodes: the one it lost, and the one its mate gave."""
    count = len(genomes) - params.elite

    # Select: the fitter are picked more often, and each couple draws its fate
    selection = select_among(
        eligible, fitness, parents_needed(count, params.crossover), params, rng
    )
    fate = rng.random(len(selection.chosen) // 2).repeat(2)
    mutating = fate < params.mutation
    crossing = (fate >= params.mutation + params.copied) & (params.crossover != "none")

    # Cross: most couples swap a subtree
    crossed = genomes[selection.chosen]
    cuts = np.full((len(crossed), 2), UNCUT)
    crossed[crossing], cuts[crossing] = cross(crossed[crossing], rng)

    # Mutate: a few have a subtree regrown instead
    children = crossed[:count].copy()
    mutants = np.flatnonzero(mutating[:count])
    children[mutants], nodes = regrow(children[mutants], rng)

    # Replace: the children take over, beside the elite
    elite = fittest(fitness, params.elite)
    generation = np.concatenate([children, genomes[elite]])

    parents = couples(selection.chosen, count)
    mutations = np.column_stack([mutants, nodes])[nodes != UNCUT]
    return generation, Breeding(
        fitness,
        selection,
        parents,
        cuts[:count],
        crossed[:count],
        mutations,
        elite,
        params.crossover,
    )


def select_among(
    eligible: Ints, fitness: Floats, count: int, params: Settings, rng: Generator
) -> Selection:
    """Only the eligible take part, but they keep their numbers in the whole population."""
    among = select(params.selection, fitness[eligible], count, rng, params.tournament)
    if among.entrants is not None:
        return replace(among, chosen=eligible[among.chosen], entrants=eligible[among.entrants])
    slices = np.zeros(len(fitness))
    slices[eligible] = among.slices
    return replace(among, chosen=eligible[among.chosen], slices=slices)
