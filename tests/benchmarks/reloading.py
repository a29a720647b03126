"""From saving a scene's file to seeing the new version at the same step."""

from pathlib import Path
from time import perf_counter, sleep

from sandbox.formats.files import asset
from sandbox.window.loop import HERTZ, IDLE_FRAMES
from tests.benchmarks.harness import verdict
from tests.support.lecturer import Lecturer


def save_to_screen(folder, step):
    """Seconds until the new version is painted at the same step, in an idle loop."""
    code = asset("examples", "schelling.py").read_text()
    file = folder / "schelling.py"
    file.write_text(code)
    lecturer = Lecturer(folder, (1920, 1080))
    lecturer.drop(file).press("ctrl+y").open("schelling", step=step).wait(1)
    file.write_text(code.replace("Schelling:", "Saved:"))
    start = last = perf_counter()
    while "Saved" not in lecturer.words or not lecturer.session.playback.arrived:
        sleep(IDLE_FRAMES / HERTZ)
        now = perf_counter()
        lecturer.ui.tick(now - last, now)
        lecturer.paint()
        last = now
    lecturer.app.close()
    return perf_counter() - start


def report(options):
    for step in 0, 100, 500:
        (folder := Path(str(step)).resolve()).mkdir()
        seconds = save_to_screen(folder, step)
        print(
            f"Schelling at step {step}, save to screen: {seconds:.2f} s", verdict(1, seconds <= 1)
        )
