"""Ant tours against scikit-opt, a thousand cities against fast-tsp, and as many on screen."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from sandbox.core.run import begin
from sandbox.formats.files import read_source
from scenes import SCENES
from tests.benchmarks.harness import Load, Race

OUTINGS = 20
SEARCHES = {  # each with the most by which its tour should be longer than fast-tsp's
    "annealing": ("annealing", {}, 0.04),
    "memetic breeding": ("memetic", {}, 0.06),
    "ants with 2-opt": ("two-opt", {"outings": 100}, 0.06),
}


def ant_tours():
    """Every ant weighs every city and there is no 2-opt, as with the peer."""
    run = begin(SCENES["salesman"], 0, values={"cities": 100, "neighbours": 0})
    return lambda: sum(len(now.state.search.tours) for now in run.play(10 * OUTINGS))


RACES = [
    Race(
        "Ant tours, 100 cities, 25 ants",
        "scikit-opt",
        f"aco_sko.py --cities 100 --ants 25 --iterations {OUTINGS}",
        45,
        ant_tours,
    )
]
LOADS = [
    Load("salesman", 30, {"cities": 1000, "method": method})
    for method in ("ants", "annealing", "genetic")
]


def report():
    """fast-tsp stops when its time is up, so this is a contest of length as well as of speed."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--python", default=sys.executable)
    args, _ = parser.parse_known_args()
    if not args.peers:
        print("A tour of 1,000 cities: not raced, for want of --peers")
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "random.tsp")
        path.write_text(random_cities(1000))
        command = [args.python, args.peers / "tsp_fast.py", path]
        peer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        source = read_source(path)
    for name, (preset, values, target) in SEARCHES.items():
        run = begin(SCENES["salesman"], 0, preset, values | {"file": source})
        start = process_time()
        *_, best = (now.metrics["best"] for now in run.play(run.params.last_step))
        times = (process_time() - start) / peer["cpu_seconds"]
        over = best / peer["best"] - 1
        short = ", SHORT" if over > target else ""
        print(
            f"A tour of 1,000 cities by {name}: {over:.1%} longer than fast-tsp's "
            f"(target {target:.0%}{short}), in {times:.0f}× its time"
        )


def random_cities(count):
    places = np.random.default_rng(0).integers(10_000, size=(count, 2))
    head = f"TYPE: TSP\nDIMENSION: {count}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
    return head + "".join(f"{city} {x} {y}\n" for city, (x, y) in enumerate(places, 1))
