"""A generation, and the earlier champions."""

from dataclasses import dataclass, replace

import numpy as np

from sandbox.core.arrays import Array, Floats
from sandbox.core.errors import InputError
from sandbox.kernels.genetic.breeding import Breeding

NO_CASES = np.empty(0)
MOST_CHAMPIONS = 100  # the number that are remembered


@dataclass(frozen=True)
class Champion:
    generation: int  # in which it became the best
    genes: Array
    fitness: float

    IDENTITY = "generation genes fitness"


@dataclass(frozen=True)
class State:
    generation: int
    genomes: Array
    born: Array  # the genomes as they were bred, before the user changed any
    cases: Array  # the test cases that they were scored on, if the problem has any
    scores: Array  # a row for each genome, and a column for each case
    fitness: Floats  # the mean of each row
    champions: tuple[Champion, ...]  # each one that set a record, and then the current one
    record: Breeding | None = None

    IDENTITY = "generation genomes born cases scores fitness champions record"

    @property
    def champion(self) -> Array:
        """The fittest of this generation."""
        genes: Array = self.genomes[self.fitness.argmax()]
        return genes

    @staticmethod
    def first(genomes: Array, cases: Array, scores: Array) -> "State":
        fitness = scores.mean(axis=1)
        champions = update_best((), 0, genomes, fitness)
        return State(0, genomes, genomes, cases, scores, fitness, champions)

    def next(self, genomes: Array, cases: Array, scores: Array, record: Breeding | None) -> "State":
        generation = self.generation + 1
        fitness = scores.sum(axis=1) / scores.shape[1]  # quicker than `mean`
        champions = update_best(self.champions, generation, genomes, fitness)
        return State(generation, genomes, genomes, cases, scores, fitness, champions, record)

    def with_member(self, member: int, genes: Array, own_scores: Array) -> "State":
        """The state with these genes in place of one member."""
        if not 0 <= member < len(self.genomes):
            raise InputError(f"The members are numbered from 0 to {len(self.genomes) - 1}.")
        genomes = self.genomes.copy()
        genomes[member] = genes
        scores = self.scores.copy()
        scores[member] = own_scores
        fitness = scores.mean(axis=1)
        champions = update_best(self.champions, self.generation, genomes, fitness)
        return replace(self, genomes=genomes, scores=scores, fitness=fitness, champions=champions)

    def reaches(self, goal: float | None) -> bool:
        return goal is not None and bool(self.fitness.max() >= goal)


def update_best(
    champions: tuple[Champion, ...], generation: int, genomes: Array, fitness: Floats
) -> tuple[Champion, ...]:
    """The champion changes only when the best fitness changes."""
    if champions and champions[-1].fitness == fitness.max():
        return champions
    earlier = [one for one in champions if one.generation < generation]
    if len(earlier) > 1 and earlier[-1].fitness <= earlier[-2].fitness:
        earlier.pop()  # it set no record
    best = Champion(generation, genomes[fitness.argmax()].copy(), float(fitness.max()))
    return (*earlier, best)[-MOST_CHAMPIONS:]
