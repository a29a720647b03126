"""A genetic algorithm fills in the table. All that it is told is how long the pole stayed up."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param
from sandbox.kernels import evolution
from sandbox.kernels.genetic import breeding
from sandbox.kernels.genetic.breeding import breed, summary
from sandbox.kernels.pole.boxes import BOXES, MOST_STEPS, survival
from sandbox.kernels.pole.cart import random_starts

GENOME = evolution.bits(BOXES)
FRESH_STARTS = 100


@dataclass(frozen=True)
class Params(Parameters):
    population: int = evolution.population_param(100)
    starts: int = param(5, "Starts", "Drawn once, and used to score everyone", low=1, high=30)
    mutation: float = evolution.mutation_param(0.02, GENOME.mutation_help)
    crossover: str = breeding.crossover_param()
    selection: str = breeding.selection_param("tournament")
    tournament: int = breeding.tournament_param(3)
    elite: int = breeding.elite_param(1)
    generations: int = breeding.generations_param(60)

    def check(self) -> None:
        breeding.check_settings(self)


@dataclass(frozen=True, kw_only=True)
class State(evolution.State):
    starts: Floats
    fresh: Floats  # starts that nobody is scored on
    unseen: float  # the share of those that the champion survives


def fitness(genomes: Ints, starts: Floats) -> Floats:
    # Score: how many steps does the pole stay up, on average over the starts?
    return np.asarray(survival(genomes, starts).mean(axis=1))


def survived(genome: Ints, starts: Floats) -> float:
    """The share of these starts from which it lasts to the end."""
    return float(np.mean(survival(genome[None], starts) == MOST_STEPS))


def init(params: Params, rng: Generator) -> State:
    genomes = GENOME.random(params.population, rng)
    fresh = random_starts(FRESH_STARTS, rng)
    starts = random_starts(params.starts, rng)
    scores = fitness(genomes, starts)
    unseen = survived(genomes[scores.argmax()], fresh)
    return State(0, genomes, scores, starts=starts, fresh=fresh, unseen=unseen)


def step(state: State, params: Params, rng: Generator) -> State:
    cross = GENOME.crossovers[params.crossover]
    mutate = partial(GENOME.mutate, rate=params.mutation)
    genomes, record = breed(state.genomes, state.fitness, params, rng, cross, mutate)
    scores = fitness(genomes, state.starts)

    new = replace(
        state, generation=state.generation + 1, genomes=genomes, fitness=scores, record=record
    )
    if np.array_equal(new.champion, state.champion):
        return new
    return replace(new, unseen=survived(new.champion, state.fresh))


def metrics(state: State, params: Params) -> Metrics:
    return summary(state.fitness, GENOME.diversity(state.genomes)) | {"unseen": state.unseen}


def solved(state: State) -> bool:
    return bool(state.fitness.max() == MOST_STEPS)


def done(state: State, params: Params) -> bool:
    return solved(state) or state.generation >= params.generations


def result(state: State, params: Params) -> Result:
    return {"champion": state.champion.tolist()}
