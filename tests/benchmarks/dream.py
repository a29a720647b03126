"""OneMax as `simulate` plays it, with the metrics and the blind guessing that every run carries."""

from collections import deque

from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import Load, Race

SIZE, GENERATIONS = 1000, 100


def onemax():
    values = {"cells": SIZE, "population": SIZE, "generations": GENERATIONS}
    run = begin(SCENES["dream"], 0, values=values)
    return lambda: SIZE * deque(run.play(GENERATIONS), maxlen=1)[0].step


RACES = [Race("OneMax, 1,000 × 1,000", "DEAP", "onemax_deap.py --generations 20", 80, onemax)]
LOADS = [
    Load("dream", 60),
    Load("dream", 60, preset="noise"),
    Load("dream", 30, {"cells": SIZE, "population": SIZE}),
]
