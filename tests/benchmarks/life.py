"""Conway's rule on soups and on sparse patterns, through the `simulate` command."""

from functools import partial

from sandbox.kernels.life import squares
from tests.benchmarks.harness import Load, Race
from tests.benchmarks.simulating import simulating


def soup(edges, side, generations):
    values = {"pattern": "soup", "density": 0.5, "edges": edges, "width": side, "height": side}
    return simulating("life", generations, side * side, values)


def leap(pattern, power):
    """From empty tables, as the peer starts."""
    squares.sweep()
    return simulating("life", 1, 2**power, {"pattern": pattern, "leap": power})()


RACES = [
    Race(
        "Life, 2048² torus",
        "QuickLife",
        "life_bgolly.py --pattern torus --size 2048 --generations 500",
        8,
        soup("torus", 2048, 500),
    ),
    Race(
        "Life, 1024² soup on the infinite plane",
        "QuickLife",
        "life_bgolly.py --pattern plane --size 1024 --generations 1000",
        0.3,
        soup("infinite", 1024, 1000),
    ),
    Race(
        "Life, acorn to 2^20 in one leap",
        "HashLife",
        f"life_bgolly.py --pattern acorn --algorithm HashLife --generations {2**20}",
        0.1,
        partial(leap, "acorn", 20),
    ),
    Race(
        "Life, acorn for 5,206 single steps",
        "QuickLife",
        "life_bgolly.py --pattern acorn --generations 5206",
        0.01,
        simulating("life", 5206, 1, {"pattern": "acorn"}),
    ),
    Race(
        "Life, Gosper's gun for 20,000 single steps",
        "QuickLife",
        "life_bgolly.py --pattern gun --generations 20000",
        0.05,
        simulating("life", 20_000, 1, {"pattern": "gosper-gun"}),
    ),
]
LOADS = [
    Load("life", 60, {"width": 2048, "height": 2048}, "soup"),
    Load("life", 60, preset="trillion"),
]
