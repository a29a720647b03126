"""A genetic algorithm fills in the table. All that it is told is how long the pole stayed up."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints
from sandbox.core.kernel import Metrics
from sandbox.core.params import param
from sandbox.kernels import evolution
from sandbox.kernels.evolution import Genome, State, Trials, bits, mutation_param
from sandbox.kernels.genetic.breeding import generations_param
from sandbox.kernels.pole.boxes import BOXES, MOST_STEPS, survival
from sandbox.kernels.pole.cart import random_starts

GENOME = bits(BOXES)
HELD_BACK = 100  # starts that nobody is scored on, to test the champion with
FRESH, SCORED = np.s_[:, :HELD_BACK], np.s_[:, HELD_BACK:]


@dataclass(frozen=True)
class Params(evolution.Params):
    starts: int = param(5, "Starts", "Drawn once, and used to score everyone", low=1, high=30)
    mutation: float = mutation_param(0.02, GENOME.mutation_help)
    generations: int = generations_param(60)


class Pole(Trials[Params]):
    def genome(self, params: Params) -> Genome:
        return GENOME

    def trials(self, params: Params, rng: Generator) -> Floats:
        return random_starts(HELD_BACK + params.starts, rng)

    def marks(self, genomes: Ints, trials: Floats, params: Params, rng: Generator) -> Ints:
        # Score: for how many steps does the pole stay up, from each start?
        return survival(genomes, trials[SCORED])

    def goal(self, params: Params) -> float:
        return MOST_STEPS

    def metrics(self, state: State, params: Params) -> Metrics:
        lasted = survival(state.champion[None], state.trials[FRESH])
        return {**super().metrics(state, params), "unseen": float(np.mean(lasted == MOST_STEPS))}


KERNEL = Pole()
init, step = KERNEL.init, KERNEL.step
metrics, done, result = KERNEL.metrics, KERNEL.done, KERNEL.result
