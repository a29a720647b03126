"""Speed, as ratios to peers and as frame times: python -m tests.benchmarks [GROUP ...]

Each other module here that lists RACES or LOADS, or has a `report`, is a group.
"""

import argparse
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from sandbox.cli.doctor import time_frames
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import our_rate, peer_rate

BY_NAME_ONLY = ("__main__", "extremes", "soak")


def main():
    found = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*")
    parser.add_argument("--peers", type=Path, help="the folder of the peers' timing scripts")
    parser.add_argument("--python", default=sys.executable, help="one that has the peers")
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    for name in args.groups or [name for name in found if name not in BY_NAME_ONLY]:
        group = import_module(f"tests.benchmarks.{name}")
        for race in getattr(group, "RACES", ()):
            print(run_race(race, args.peers, args.python))
        for load in getattr(group, "LOADS", ()):
            print(run_load(load))
        if hasattr(group, "report"):
            group.report()


def run_race(race, peers, python):
    if not peers:
        return f"{race.work}: not raced, for want of --peers"
    ratio = our_rate(race) / peer_rate(race, peers, python)
    short = ", SHORT" * (ratio < race.target)
    return f"{race.work}: {ratio:,.2f}× {race.peer} (target {round(race.target, 2):,}×{short})"


def run_load(load):
    times = time_frames(Recipe((begin(SCENES[load.scene], 0, load.preset, load.values),)))
    values = ", ".join(f"{k} {getattr(v, 'name', v)}" for k, v in load.values.items())
    short = ", SHORT" * (times["median_ms"] > 1000 / load.hertz)
    return (
        f"{load.scene} ({values or load.preset}): median {times['median_ms']:.1f} ms, "
        f"95% {times['p95_ms']:.1f} ms (target {load.hertz} Hz{short})"
    )


if __name__ == "__main__":
    main()
