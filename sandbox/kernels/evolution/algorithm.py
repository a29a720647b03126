"""The generational genetic algorithm, as a kernel."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, TypeVar

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.kernels.evolution.genomes import Genome
from sandbox.kernels.evolution.params import Params
from sandbox.kernels.evolution.state import State, succession
from sandbox.kernels.genetic.breeding import Breeding, Cross, Mutate, breed, summary
from sandbox.kernels.genetic.quotas import truncation
from sandbox.kernels.genetic.selection import Select, selector

G = TypeVar("G", bound=Params)


class Evolution(ABC, Generic[G]):
    fresh_trials: ClassVar[bool] = False  # each generation has its own, or one lot serves the run

    @abstractmethod
    def genome(self, params: G) -> Genome: ...

    @abstractmethod
    def fitness(self, genomes: Array, params: G, rng: Generator) -> Floats:
        """Of each row. Higher is better."""

    def goal(self, params: G) -> float | None:
        """The run is done at this fitness."""
        return None

    def founders(self, params: G, rng: Generator) -> Array:
        return self.genome(params).random(params.population, rng)

    def trials(self, params: G, rng: Generator) -> Array:
        """What everyone is scored on. A plain fitness needs nothing."""
        return np.empty(0)

    def marks(self, genomes: Array, trials: Array, params: G, rng: Generator) -> Array:
        """A row for each genome, and a column for each trial. A plain fitness is the one mark."""
        # Score: how good is each individual?
        return self.fitness(genomes, params, rng)[:, None]

    def selection(self, params: G) -> Select:
        if params.selection == "truncation":
            return partial(truncation, breeders=params.breeders)
        return selector(params.selection, params.tournament)

    def crossover(self, params: G) -> Cross:
        return self.genome(params).crossovers[params.crossover]

    def mutation(self, params: G) -> Mutate:
        return partial(self.genome(params).mutate, rate=params.mutation)

    def init(self, params: G, rng: Generator) -> State:
        genomes = self.founders(params, rng)
        trials = self.trials(params, rng)
        marks = self.marks(genomes, trials, params, rng)
        fitness = marks.mean(axis=1)
        champions = succession((), 0, genomes, fitness)
        return State(0, genomes, genomes, trials, marks, fitness, champions)

    def step(self, state: State, params: G, rng: Generator) -> State:
        select = self.selection(params)
        cross = self.crossover(params)
        mutate = self.mutation(params)
        genomes, record = breed(state.genomes, state.fitness, params, rng, cross, mutate, select)
        return self.scored(genomes, record, state, params, rng)

    def scored(
        self, genomes: Array, record: Breeding | None, last: State, params: G, rng: Generator
    ) -> State:
        """The generation after `last`."""
        trials = self.trials(params, rng) if self.fresh_trials else last.trials
        marks = self.marks(genomes, trials, params, rng)
        fitness = marks.mean(axis=1)
        generation = last.generation + 1
        champions = succession(last.champions, generation, genomes, fitness)
        return State(generation, genomes, genomes, trials, marks, fitness, champions, record)

    def metrics(self, state: State, params: G) -> Metrics:
        return summary(state.fitness, self.genome(params).diversity(state.genomes))

    def reached(self, state: State, params: G) -> bool:
        goal = self.goal(params)
        return goal is not None and bool(state.fitness.max() >= goal)

    def done(self, state: State, params: G) -> bool:
        return self.reached(state, params) or state.generation >= params.generations

    def result(self, state: State, params: G) -> Result:
        return {"champion": state.champion.tolist()}

    def put(self, state: State, params: G, rng: Generator, member: int, genes: Array) -> State:
        """These genes take one member's place, and are scored on the same trials."""
        genome = self.genome(params)
        if not 0 <= member < len(state.genomes):
            raise InputError(f"The members are numbered from 0 to {len(state.genomes) - 1}.")
        if genes.shape != (genome.genes,):
            raise InputError(f"A genome has {genome.genes} genes, not {genes.size}.")
        genomes = state.genomes.copy()
        genomes[member] = genome.admit(genes)
        marks = state.marks.copy()
        marks[member] = self.marks(genomes[[member]], state.trials, params, rng)[0]
        fitness = marks.mean(axis=1)
        champions = succession(state.champions, state.generation, genomes, fitness)
        return replace(state, genomes=genomes, marks=marks, fitness=fitness, champions=champions)
