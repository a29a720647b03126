"""Scenes in one file, played with their copies and metrics, as any run is."""

from pathlib import Path
from time import process_time

from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.formats.files import asset
from sandbox.own import load_scene, open_scene, reloaded
from tests.benchmarks.harness import Race

PEERS = Path(__file__).resolve().parent / "peers"
SCHELLING = asset("examples", "schelling.py")
ONEMAX = b"from sandbox import bits\ngenome = bits(100)\ndef fitness(genes): return genes.sum()"


def playing(run, steps):
    first = next(run.play(0))
    return lambda: list(run.play(steps, first))[-1].step


def schelling():
    return playing(begin(open_scene(SCHELLING), 0, values={"side": 200}), 5)


def onemax():
    return playing(begin(load_scene(Source("onemax.py", ONEMAX)), 0), 100)


RACES = [
    Race("Schelling in one file, 200 × 200", "Mesa", f"{PEERS}/schelling_mesa.py", 50, schelling),
    Race("OneMax in one file, 100 × 100", "PyGAD", f"{PEERS}/onemax_pygad.py", 5, onemax),
]


def report():
    run = begin(open_scene(SCHELLING), 0)
    start = process_time()
    list(reloaded(run, open_scene(SCHELLING)).play(100))
    print(f"Schelling, loaded again and played to step 100: {process_time() - start:.3f} s")
