"""Brownian motion, stocks and the flock."""

from collections import deque
from time import process_time

from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import Load, Race
from tests.support.runs import timeline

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


def report():
    line, times = timeline("brownian"), []
    line.seek(10_000)
    for step in range(9_999, 0, -37):
        start = process_time()
        line.seek(step)
        times.append(process_time() - start)
    print(f"Slowest seek in 10,000 Brownian steps: {1000 * max(times):.1f} ms (target 100 ms)")
