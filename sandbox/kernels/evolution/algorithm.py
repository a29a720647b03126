"""The generational genetic algorithm, as a kernel."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.kernel import Metrics, Result
from sandbox.kernels.evolution.genomes import Genome
from sandbox.kernels.evolution.params import Params
from sandbox.kernels.genetic.breeding import Breeding, Cross, Mutate, breed, summary
from sandbox.kernels.genetic.selection import Select, selector

G = TypeVar("G", bound=Params)


@dataclass(frozen=True)
class State:
    generation: int
    genomes: Array
    fitness: Floats
    record: Breeding | None = None

    @property
    def champion(self) -> Array:
        genes: Array = self.genomes[self.fitness.argmax()]
        return genes


class Evolution(ABC, Generic[G]):
    @abstractmethod
    def genome(self, params: G) -> Genome: ...

    @abstractmethod
    def fitness(self, genomes: Array, params: G, rng: Generator) -> Floats:
        """Of each row. Higher is better."""

    def goal(self, params: G) -> float | None:
        """The run is done at this fitness."""
        return None

    def selection(self, params: G) -> Select:
        return selector(params.selection, params.tournament)

    def crossover(self, params: G) -> Cross:
        return self.genome(params).crossovers[params.crossover]

    def mutation(self, params: G) -> Mutate:
        return partial(self.genome(params).mutate, rate=params.mutation)

    def init(self, params: G, rng: Generator) -> State:
        genomes = self.genome(params).random(params.population, rng)
        return State(0, genomes, self.fitness(genomes, params, rng))

    def step(self, state: State, params: G, rng: Generator) -> State:
        select = self.selection(params)
        cross = self.crossover(params)
        mutate = self.mutation(params)
        genomes, record = breed(state.genomes, state.fitness, params, rng, cross, mutate, select)

        # Score: how good is each individual?
        fitness = self.fitness(genomes, params, rng)

        return State(state.generation + 1, genomes, fitness, record)

    def metrics(self, state: State, params: G) -> Metrics:
        return summary(state.fitness, self.genome(params).diversity(state.genomes))

    def reached(self, state: State, params: G) -> bool:
        goal = self.goal(params)
        return goal is not None and bool(state.fitness.max() >= goal)

    def done(self, state: State, params: G) -> bool:
        return self.reached(state, params) or state.generation >= params.generations

    def result(self, state: State, params: G) -> Result:
        return {"champion": state.champion.tolist()}
