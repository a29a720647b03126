"""A round robin of 200 players, a whole generation of them against Axelrod's bare matches."""

import numpy as np

from sandbox.kernels import dilemma
from tests.benchmarks.harness import Load, Race

PLAYERS, ROUNDS = 200, 150


def generation():
    params, rng = dilemma.Params(population=PLAYERS, rounds=ROUNDS), np.random.default_rng(0)
    state = dilemma.init(params, rng)

    def job():
        dilemma.step(state, params, rng)
        return PLAYERS * (PLAYERS - 1) // 2 * ROUNDS

    return job


RACES = [
    Race("Dilemma, 200 players, round robin", "Axelrod", "dilemma_axelrod.py", 1000, generation)
]
LOADS = [Load("dilemma", 30, {"population": PLAYERS})]
