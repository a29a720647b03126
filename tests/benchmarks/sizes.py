"""Costs that have a bound of their own: density's scoring, and how a tree's grow with its rows."""

import tracemalloc

import numpy as np

import sandbox
from sandbox.core.seeds import generator
from sandbox.kernels.density import classifies
from sandbox.kernels.density.evolution import CASES
from tests.benchmarks.harness import afresh, cost, our_try, verdict
from tests.benchmarks.inputs import write_bits
from tests.support.commands import paperbag

TARGET = 50  # ms


def report_density(tries):
    run = sandbox.run("density", seed=0, steps=30)
    first, last = run[0].state, run[-1].state
    chaotic = generator(0).integers(2, size=(100, CASES), dtype=np.uint8)  # none ever settles
    for name, rules in ("first", first.genomes), ("evolved", last.genomes), ("chaotic", chaotic):
        took = 1000 * min(cost(classifies, rules, last.cases) for _ in range(tries))
        print(
            f"Density, 100 {name} rules × 100 rows: {took:.1f} ms", verdict(TARGET, took <= TARGET)
        )


def peak(words):
    """The most bytes in use at once, apart from imports."""
    paperbag("simulate tree --steps 0")
    tracemalloc.start()
    assert paperbag(f"simulate {words} --seed 0").status == 0
    return tracemalloc.get_traced_memory()[1]


def report(options):
    report_density(options.tries)
    for rows in 10_000, 100_000:
        words = f"tree --file {write_bits('bits.csv', rows, 20)} --holdout 0 --steps {rows}"
        seconds = min(our_try(words)["cpu_seconds"] for _ in range(options.tries))
        print(f"A full tree, {rows:,} × 20: {seconds:.2f} s, {afresh(peak, words) >> 20} MB")
