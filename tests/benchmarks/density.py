"""A generation of 100 rules on 100 rows, beside the plain rule in the same run."""

from time import process_time

import numpy as np

from sandbox.core.run import begin
from sandbox.core.seeds import generator
from sandbox.kernels.density import judge
from sandbox.kernels.density.automaton import CASES, grow
from scenes import SCENES
from tests.benchmarks.harness import REPEATS, Load

TARGET = 50  # ms

LOADS = [
    Load("density", 60),
    Load("density", 60, preset="gkl"),
    Load("density", 30, preset="mitchell"),
]


def milliseconds(job):
    times = []
    for _ in range(REPEATS):
        start = process_time()
        job()
        times.append(1000 * (process_time() - start))
    return min(times)


def report():
    first, *_, last = (now.state for now in begin(SCENES["density"], 0).play(30))
    rows = last.rows
    chaotic = generator(0).integers(2, size=(100, CASES), dtype=np.uint8)  # none ever settles
    plain = milliseconds(lambda: [grow(rule, rows, 2 * rows.shape[1]) for rule in chaotic])
    for name, rules in ("first", first.genomes), ("evolved", last.genomes), ("chaotic", chaotic):
        took = milliseconds(lambda rules=rules: judge(rules, rows))
        short = ", SHORT" if took > TARGET else ""
        print(
            f"density, 100 {name} rules × 100 rows: {took:.1f} ms (target {TARGET}{short}), "
            f"{plain / took:.0f}× the plain rule"
        )
