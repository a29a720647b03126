"""A full tree on binary columns with 5% of the labels wrong, as the peer grows it."""

import tracemalloc
from time import process_time

import numpy as np

from sandbox.kernels import tree
from sandbox.kernels.tree.table import Column, Table
from tests.benchmarks.harness import REPEATS, Load, Race

ROWS, COLUMNS = 100_000, 20


def grow(rows=ROWS):
    rng = np.random.default_rng(0)
    x = rng.integers(0, 2, (rows, COLUMNS), dtype=np.uint8)
    y = (x[:, 0:6:2] & x[:, 1:6:2]).any(axis=1) ^ (rng.random(rows) < 0.05)
    x = np.asfortranarray(x, np.float32)

    def job():
        columns = tuple(Column.of_numbers(f"x{at}", column) for at, column in enumerate(x.T))
        params = tree.Params(holdout=0, table=Table(columns, Column.of_numbers("y", 1.0 * y)))
        state = tree.init(params, rng)
        while not tree.done(state, params):
            state = tree.step(state, params, rng)
        return rows * COLUMNS

    return job


def cost(rows):
    """Seconds, and the most bytes in use at once."""
    job, times = grow(rows), []
    for _ in range(REPEATS):
        start = process_time()
        job()
        times.append(process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def report():
    (brief, small), (long, large) = cost(ROWS // 10), cost(ROWS)
    print(
        f"Tree, ten times the rows: {brief:.3f} to {long:.3f} s ({long / brief:.1f}×), "
        f"{small / 1e6:.1f} to {large / 1e6:.1f} MB ({large / small:.1f}×; linear is 10×)"
    )


RACES = [Race("A full tree, 100,000 × 20", "scikit-learn", "tree_sklearn.py", 1 / 3, grow)]
LOADS = [Load("tree", 30, {"data": "scatter", "points": 20_000, "noise": 0.1})]
