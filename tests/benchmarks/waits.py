"""What a lecturer waits for: the window, a seek, a sweep."""

import random
import subprocess
from statistics import median
from time import perf_counter

from tests.benchmarks.harness import scenes
from tests.support.commands import LAUNCH
from tests.support.desktop import virtual_display
from tests.support.runs import timeline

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


def slowest_seek(name, steps, seeks):
    line, waits = timeline(name), []
    last = line.seek(steps).step
    for step in random.Random(0).choices(range(last + 1), k=seeks):
        began = perf_counter()
        line.seek(step)
        waits.append(perf_counter() - began)
    return last, max(waits) * 1000


def sweep(seeds, jobs):
    began = perf_counter()
    words = f"{SWEEP} {seeds} --jobs {jobs}".split()
    subprocess.run([*LAUNCH, *words], check=True, capture_output=True)
    return perf_counter() - began


def report(options):
    with virtual_display() as display:
        print(f"The window is up in {median(start_up(display) for _ in range(5)):.2f} s")
    steps, seeks = (1000, 10) if options.quick else (10_000, 50)
    slowest = {name: slowest_seek(name, steps, seeks) for name in scenes(options)}
    for name, (last, wait) in sorted(slowest.items(), key=lambda item: -item[1][1])[:5]:
        print(f"Slowest of {seeks} seeks in {last:,} steps of {name}: {wait:.0f} ms")
    seeds = 40 if options.quick else 160
    one, two = sweep(seeds, 1), sweep(seeds, 2)
    print(f"A sweep: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f}×")
