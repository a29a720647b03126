"""A generation, and the champions that led up to it."""

from dataclasses import dataclass

from sandbox.core.arrays import Array, Floats
from sandbox.kernels.genetic.breeding import Breeding

MOST_CHAMPIONS = 100  # that are remembered


@dataclass(frozen=True)
class Champion:
    generation: int  # in which it came to the top
    genes: Array
    fitness: float


@dataclass(frozen=True)
class State:
    generation: int
    genomes: Array
    born: Array  # the genomes as they were bred, before any was changed by hand
    trials: Array  # what they were scored on, if the problem has such a thing
    marks: Array  # a row for each genome, and a column for each trial
    fitness: Floats  # the mean of each row
    champions: tuple[Champion, ...]  # each that set a record, and last the one that reigns
    record: Breeding | None = None

    @property
    def champion(self) -> Array:
        """The fittest of this generation."""
        genes: Array = self.genomes[self.fitness.argmax()]
        return genes


def succession(
    champions: tuple[Champion, ...], generation: int, genomes: Array, fitness: Floats
) -> tuple[Champion, ...]:
    """A champion reigns until the best fitness changes, so an equal does not unseat it."""
    if champions and champions[-1].fitness == fitness.max():
        return champions
    earlier = [one for one in champions if one.generation < generation]
    if len(earlier) > 1 and earlier[-1].fitness <= earlier[-2].fitness:
        earlier.pop()  # it set no record
    heir = Champion(generation, genomes[fitness.argmax()].copy(), float(fitness.max()))
    return (*earlier, heir)[-MOST_CHAMPIONS:]
