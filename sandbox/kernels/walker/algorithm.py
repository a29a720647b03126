"""The usual genetic algorithm, with a gait's speed for its fitness."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.errors import InputError
from sandbox.core.kernel import Result
from sandbox.core.params import Parameters, param
from sandbox.kernels import evolution
from sandbox.kernels.evolution import Evolution, Genome, State, mutation_param, population_param
from sandbox.kernels.walker.gaits import GENOME, name
from sandbox.kernels.walker.walking import AIR_TIMES, CYCLE, LEGS, LIFTS, STROKE, bound, speed


@dataclass(frozen=True)
class Load(Parameters):
    """A class of its own, so that it heads the panel."""

    load: int = param(3, "Load, in legs", "The legs that must be down to bear it", low=3, high=5)


@dataclass(frozen=True)
class Params(evolution.Params, Load):
    population: int = population_param(200)
    mutation: float = mutation_param(0.08, "The chance that each gene is drawn afresh")


class Walker(Evolution[Params]):
    def genome(self, params: Params) -> Genome:
        return GENOME

    def fitness(self, genomes: Array, params: Params, rng: Generator) -> Floats:
        return speed(genomes, params.load)

    def goal(self, params: Params) -> float:
        return bound(params.load)

    def result(self, state: State, params: Params) -> Result:
        return {**super().result(state, params), "gait": name(state.champion, params.load)}


@dataclass(frozen=True, kw_only=True)
class Retimed(State):
    bred: Array  # the generation before anyone was changed by hand


def retime(
    state: State, params: Params, rng: Generator, member: int, leg: int, lift: int, air: int
) -> State:
    """Set the two genes of one member's leg."""
    if not (0 <= member < len(state.genomes) and 0 <= leg < len(LEGS)):
        raise InputError(f"There are {len(state.genomes)} walkers, with {len(LEGS)} legs each.")
    genomes = state.genomes.copy()
    genomes[LIFTS][member, leg] = lift % CYCLE
    genomes[AIR_TIMES][member, leg] = np.clip(air, 1, STROKE)
    fitness = speed(genomes, params.load)
    return Retimed(state.generation, genomes, fitness, state.record, bred=as_bred(state))


def as_bred(state: State) -> Array:
    return state.bred if isinstance(state, Retimed) else state.genomes
