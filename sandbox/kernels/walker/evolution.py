"""The usual genetic algorithm, with a gait's speed for its fitness."""

from dataclasses import dataclass

from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.core.kernel import Result
from sandbox.core.params import param
from sandbox.kernels import evolution
from sandbox.kernels.evolution import Evolution, Genome, State, mutation_param, population_param
from sandbox.kernels.walker.gaits import GENOME, name, numbered
from sandbox.kernels.walker.walking import bound, speed


@dataclass(frozen=True)
class Params(evolution.Params):
    load: int = param(3, "Load, in legs", "The legs that must be down to bear it", low=3, high=5)
    population: int = population_param(200)
    mutation: float = mutation_param(0.08, "The chance that each gene is drawn afresh")


class Walker(Evolution[Params]):
    def genome(self, params: Params) -> Genome:
        return GENOME

    def fitness(self, genomes: Ints, params: Params, rng: Generator) -> Floats:
        return speed(genomes, params.load)

    def goal(self, params: Params) -> float:
        return bound(params.load)

    def result(self, state: State, params: Params) -> Result:
        """Many gaits tie, and the first to reach their speed is the champion."""
        gait = state.champions[-1].genes
        return {"champion": gait.tolist(), "gait": name(gait, params.load)}


def put(state: State, params: Params, rng: Generator, member: int, gait: int) -> State:
    """The gait with this number takes one member's place."""
    return KERNEL.put(state, params, rng, member, numbered(gait))


KERNEL = Walker()
init, step = KERNEL.init, KERNEL.step
metrics, done, result = KERNEL.metrics, KERNEL.done, KERNEL.result
