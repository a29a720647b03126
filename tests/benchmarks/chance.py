"""Brownian motion, stocks and the flock."""

from collections import deque

from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import Load, Race

PATHS, STEPS = 100_000, 250


def price_paths():
    """The peer's market. Ours also works out its fan and metrics at every step."""
    market = {"paths": PATHS, "price": 100, "drift": 0.05, "volatility": 0.2}
    run = begin(SCENES["stocks"], 0, values=market | {"time": 1, "dt": 1 / STEPS})
    return lambda: PATHS * deque(run.play(STEPS), maxlen=1)[0].step


RACES = [
    Race("Price paths", "numpy", f"gbm_numpy.py --paths {PATHS} --steps {STEPS}", 1, price_paths)
]
LOADS = [
    Load("brownian", 30, {"particles": 100_000}),
    Load("stocks", 30, {"paths": 10_000}),
    Load("flock", 30, {"particles": 500}),
]
