"""OneMax, with the metrics and the blind guessing that every run carries."""

from numpy.random import default_rng

from sandbox.kernels import dream
from tests.benchmarks.harness import Load, Race

SIZE, GENERATIONS = 1000, 100


def onemax():
    params, rng = dream.Params(cells=SIZE, population=SIZE), default_rng(0)
    first = dream.init(params, rng)

    def job():
        state = first
        for _ in range(GENERATIONS):
            state = dream.step(state, params, rng)
            dream.metrics(state, params)
        return SIZE * GENERATIONS

    return job


RACES = [Race("OneMax, 1,000 × 1,000", "DEAP", "onemax_deap.py --generations 20", 25, onemax)]
LOADS = [
    Load("dream", 60),
    Load("dream", 60, preset="noise"),
    Load("dream", 30, {"cells": SIZE, "population": SIZE}),
]
