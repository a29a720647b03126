"""Scenes in one file, played with their copies and metrics, as any run is."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.formats.files import asset
from sandbox.own import load_scene, open_scene
from sandbox.window.loop import HERTZ, IDLE_FRAMES
from tests.benchmarks.harness import Race
from tests.support.lecturer import Lecturer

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


def save_to_screen(folder, step):
    """Seconds until the new version is painted at the same step, in an idle loop."""
    file = folder / "schelling.py"
    file.write_text(SCHELLING.read_text())
    lecturer = Lecturer(folder, (1920, 1080))
    lecturer.drop(file).press("ctrl+y").open("schelling", step=step).wait(1)
    file.write_text(SCHELLING.read_text().replace("Schelling:", "Saved:"))
    start = last = perf_counter()
    while "Saved" not in lecturer.words or not lecturer.session.playback.arrived:
        sleep(IDLE_FRAMES / HERTZ)
        now = perf_counter()
        lecturer.desk.tick(now - last, now)
        lecturer.paint()
        last = now
    lecturer.app.close()
    return perf_counter() - start


def report():
    for step in 0, 100, 500:
        with TemporaryDirectory() as folder:
            seconds = save_to_screen(Path(folder), step)
        print(f"Schelling at step {step}, from a save to the screen: {seconds:.2f} s (target 1)")
