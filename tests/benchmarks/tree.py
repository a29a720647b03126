"""A full tree on binary columns with 5% of the labels wrong, as the peer grows it."""

import tracemalloc
from time import process_time

import numpy as np
from pygame import Surface

from sandbox.cli.doctor import FULL_HD
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.frame.compose import compose
from sandbox.frame.controls import Controls
from sandbox.kernels import tree
from sandbox.kernels.tree.table import Column, Table
from sandbox.paint.pixels import Pixels
from sandbox.player.frame import Frame
from sandbox.player.session import Session
from scenes import SCENES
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


def large_frames():
    """Milliseconds for each frame while a table's thousands of splits rush by."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(ROWS, 6)).round(3)
    y = (x[:, 0] * x[:, 1] + x[:, 2] > 0) ^ (rng.random(ROWS) < 0.05)
    lines = [",".join(map(str, row)) for row in np.column_stack([x, y]).tolist()]
    file = Source("large.csv", "\n".join(["a,b,c,d,e,f,y", *lines]).encode())
    session = Session(Recipe((begin(SCENES["tree"], 0, values={"file": file}),), 3000))
    device = Pixels(Surface(FULL_HD, depth=32))
    for _ in range(40):
        session.tick(1 / 60)
        start = process_time()
        compose(device, Frame(session.showing()), Controls())
        yield 1000 * (process_time() - start)


def report():
    median, p95 = np.percentile(list(large_frames())[5:], [50, 95])
    print(f"Tree, a frame of {ROWS:,} rows: {median:.1f} ms, and {p95:.1f} at the 95th percentile")
    (brief, small), (long, large) = cost(ROWS // 10), cost(ROWS)
    print(
        f"Tree, ten times the rows: {brief:.3f} to {long:.3f} s ({long / brief:.1f}×), "
        f"{small / 1e6:.1f} to {large / 1e6:.1f} MB ({large / small:.1f}×; linear is 10×)"
    )


RACES = [Race("A full tree, 100,000 × 20", "scikit-learn", "tree_sklearn.py", 1 / 3, grow)]
LOADS = [
    Load("tree", 30, {"data": "scatter", "points": 20_000, "noise": 0.1}),
    Load("tree", 30, {"trees": 200}, "forest"),
]
