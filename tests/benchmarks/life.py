"""Soups under Conway's rule, stepped and measured as any run is."""

from collections import deque
from functools import partial

from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import Load, Race

GENERATIONS = 1000


def soup(edges, side):
    run = begin(SCENES["life"], 0, "soup", {"edges": edges, "width": side, "height": side})
    start = next(run.play(0))

    def job():
        deque(run.play(GENERATIONS, start), maxlen=0)
        return side * side * GENERATIONS

    return job


RACES = [
    Race(
        "Life, 2048² torus",
        "QuickLife",
        f"life_bgolly.py --pattern torus --size 2048 --generations {GENERATIONS}",
        8,
        partial(soup, "torus", 2048),
    ),
    Race(
        "Life, 1024² soup on the infinite plane",
        "QuickLife",
        f"life_bgolly.py --pattern plane --size 1024 --generations {GENERATIONS}",
        0.3,
        partial(soup, "infinite", 1024),
    ),
]
LOADS = [Load("life", 60, {"width": 2048, "height": 2048}, "soup")]
