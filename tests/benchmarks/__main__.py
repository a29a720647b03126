"""Speed, as ratios to peers and as frame times: python -m tests.benchmarks [--peers FOLDER]

Each other module here that lists RACES or LOADS, or has a `report`, is a group that can be named.
"""

import argparse
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from sandbox.cli.doctor import time_frames
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import our_rate, peer_rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*")
    parser.add_argument("--peers", type=Path, help="the folder of the peers' timing scripts")
    parser.add_argument("--python", default=sys.executable, help="one that has the peers")
    args = parser.parse_args()
    found = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    for name in args.groups or [name for name in found if name != "__main__"]:
        group = import_module(f"tests.benchmarks.{name}")
        for race in getattr(group, "RACES", ()) if args.peers else ():
            ratio = our_rate(race) / peer_rate(race, args.peers, args.python)
            print(f"{race.work}: {ratio:.2f}× {race.peer} (target {race.target:g}×)", flush=True)
        for load in getattr(group, "LOADS", ()):
            times = time_frames(Recipe((begin(SCENES[load.scene], 0, load.preset, load.values),)))
            print(f"{load.scene} {load.values}: {times} (target {load.hertz} Hz)", flush=True)
        if hasattr(group, "report"):
            group.report()


main()
