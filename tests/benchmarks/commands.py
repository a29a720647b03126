"""Each thing that can be asked of the command line or of Python, by processor time, worst first."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from sandbox.formats.files import asset
from scenes import SCENES
from tests.benchmarks.inputs import STORED, write_cities, write_table
from tests.support.commands import LAUNCH, ROOT

WORST = 8  # rows shown of each list
PLAIN = "--help", "list", "simulate life --help", "sweep cannon --seeds 4 --jobs 1 --csv rows.csv"
PYTHON = (
    "pass",
    "sandbox.run('cannon', seed=0)",
    "sandbox.run('cannon', seed=0)[-1]._repr_png_()",
    "list(sandbox.run('flock', seed=0))",
    "sandbox.run('brownian', seed=0, particles=50_000, steps=200)[100].state",
    "sandbox.sweep('cannon', seeds=4, jobs=1)",
)


def seconds(command):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    before = sum(os.times()[2:4])
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, (command, done.stderr)
    return sum(os.times()[2:4]) - before


def files():
    """One of each kind, and a large one of each kind that can be large."""
    soup = np.random.default_rng(0).choice(list(".O"), (1500, 1500))
    Path("soup.cells").write_text("\n".join(map("".join, soup)))
    Path("soup.rle").write_text(
        "x = 1500, y = 1500\n"
        + "$\n".join(map("".join, soup)).translate(str.maketrans(".O", "bo"))
        + "!"
    )
    return [
        asset("patterns", "acorn.rle"),
        asset("examples", "queens.py"),
        *(STORED / "format-1" / name for name in ("pets.csv", "nim.json", "still.png", "clip.mp4")),
        Path("soup.cells"),
        Path("soup.rle"),
        write_table("large.csv", 70_000),
        write_cities("large.tsp", 2500),
    ]


def show(title, commands, most=None):
    costs = sorted(((seconds(command), name) for name, command in commands.items()), reverse=True)
    print(f"{title}: median {np.median([cost for cost, _ in costs]):.2f} s of processor")
    for cost, name in costs[:most]:
        print(f"{cost:8.2f}  {name}")


def report(options):
    show("Commands", {line: [*LAUNCH, *line.split()] for line in PLAIN})
    show("Python", {code: [sys.executable, "-c", f"import sandbox; {code}"] for code in PYTHON})
    show("Opening a file", {f.name: [*LAUNCH, "simulate", f, "--steps=0"] for f in files()})
    if options.quick:
        return
    whole = {name: [*LAUNCH, "simulate", name, "--seed=7"] for name in SCENES}
    show("A whole default run", whole, WORST)
    stills = {
        name: [*LAUNCH, "record", name, "--seed=7", "--steps=5", "--out", f"{name}.png"]
        for name in SCENES
    }
    show("A still of step 5", stills, WORST)
