"""What a lecturer waits for: the window, a seek, a sweep."""

import random
import shutil
import subprocess
import tempfile
from statistics import median
from time import perf_counter

from scenes import SCENES
from tests.support.commands import LAUNCH
from tests.support.desktop import virtual_display
from tests.support.runs import timeline

LONG = 10_000  # steps
SWEEP = "sweep bees --steps 5000 --csv rows.csv --force --seeds"


def start_up(display):
    """Until the window can be seen."""
    began = perf_counter()
    with subprocess.Popen(LAUNCH, env=display) as process:
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
        while subprocess.run(search, env=display, capture_output=True).returncode:
            assert process.poll() is None
        process.terminate()
        return perf_counter() - began


def slowest_seek(name):
    line, waits = timeline(name), []
    last = line.seek(LONG).step
    for step in random.Random(0).choices(range(last + 1), k=50):
        began = perf_counter()
        line.seek(step)
        waits.append(perf_counter() - began)
    return last, max(waits) * 1000


def sweep(seeds, jobs):
    with tempfile.TemporaryDirectory() as folder:
        began, words = perf_counter(), f"{SWEEP} {seeds} --jobs {jobs}".split()
        subprocess.run([*LAUNCH, *words], cwd=folder, check=True, capture_output=True)
        return perf_counter() - began


def report():
    if shutil.which("Xvfb") and shutil.which("xdotool"):
        with virtual_display() as display:
            print(f"The window is up in {median(start_up(display) for _ in range(5)):.2f} s")
    seeks = {name: slowest_seek(name) for name in SCENES}
    for name, (last, wait) in sorted(seeks.items(), key=lambda item: -item[1][1])[:5]:
        print(f"Slowest of 50 seeks in {last:,} steps of {name}: {wait:.0f} ms")
    seeds = round(40 * 25 / sweep(40, 1))
    one, two = sweep(seeds, 1), sweep(seeds, 2)
    print(f"A sweep: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f}×")
