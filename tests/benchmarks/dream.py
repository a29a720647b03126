"""OneMax, with the metrics and the blind guessing that every run carries."""

from numpy.random import default_rng

from sandbox.kernels.dream import search
from tests.benchmarks.harness import Load, Race

SIZE, GENERATIONS = 1000, 100


def onemax():
    params, rng = search.Params(cells=SIZE, population=SIZE), default_rng(0)
    first = search.init(params, rng)

    def job():
        state = first
        for _ in range(GENERATIONS):
            state = search.step(state, params, rng)
            search.metrics(state, params)
        return SIZE * GENERATIONS

    return job


RACES = [Race("OneMax, 1,000 × 1,000", "DEAP", "onemax_deap.py --generations 20", 25, onemax)]
LOADS = [
    Load("dream", 60),
    Load("dream", 60, preset="noise"),
    Load("dream", 30, {"cells": SIZE, "population": SIZE}),
]
