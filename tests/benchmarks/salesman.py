"""Ant tours against scikit-opt, and a thousand cities on screen."""

from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import Load, Race

OUTINGS = 20


def ant_tours():
    """Without 2-opt, which the peer does not have."""
    run = begin(SCENES["salesman"], 0, "ants-alone", {"cities": 100})
    return lambda: sum(len(now.state.search.tours) for now in run.play(10 * OUTINGS))


RACES = [
    Race(
        "Ant tours, 100 cities, 25 ants",
        "scikit-opt",
        f"aco_sko.py --cities 100 --ants 25 --iterations {OUTINGS}",
        30,
        ant_tours,
    )
]
LOADS = [
    Load("salesman", 30, {"cities": 1000, "method": method})
    for method in ("ants", "annealing", "genetic")
]
