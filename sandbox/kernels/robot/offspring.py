"""One generation of trees begets the next. Each couple is crossed, mutated or copied."""

from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.kernels.genetic import breeding
from sandbox.kernels.genetic.record import Breeding, couples
from sandbox.kernels.genetic.selection import Selection, fittest, select
from sandbox.kernels.robot.variation import UNCUT, cross, regrow


class Settings(breeding.Settings, Protocol):
    @property
    def mutation(self) -> float: ...
    @property
    def copied(self) -> float: ...


def breed(
    genomes: Array, fitness: Floats, eligible: Ints, params: Settings, rng: Generator
) -> tuple[Array, Breeding]:
    """In the record, a child's cut is two nodes: the one it lost, and the one its mate gave."""
    elite = fittest(fitness, params.elite)
    count = len(genomes) - len(elite)
    selection = select_among(eligible, fitness, count + count % 2, params, rng)
    fate = rng.random(len(selection.chosen) // 2).repeat(2)

    crossed, cuts = genomes[selection.chosen], np.full((len(fate), 2), UNCUT)
    crossing = fate >= params.mutation + params.copied
    crossed[crossing], cuts[crossing] = cross(crossed[crossing], rng)

    children, mutants = crossed[:count].copy(), np.flatnonzero(fate[:count] < params.mutation)
    children[mutants], nodes = regrow(children[mutants], rng)

    parents = couples(selection.chosen, count)
    mutations = np.column_stack([mutants, nodes])[nodes != UNCUT]
    record = Breeding(
        fitness, selection, parents, cuts[:count], crossed[:count], mutations, elite, "subtree"
    )
    return np.concatenate([children, genomes[elite]]), record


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
