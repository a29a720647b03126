"""Points in the plane, each of class 0 or 1."""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Floats, Ints

KINDS = "apart", "overlap", "xor", "bag"
CORNERS = (-1, -1), (-1, 1), (1, 1), (1, -1)
BAG, FIELD = 1.9, 2.7  # from the middle to the edge: the bag covers half of the field


def scatter(kind: str, count: int, rng: Generator) -> tuple[Floats, Ints]:
    """The points, and their classes."""
    if kind == "bag":
        points = rng.uniform(-FIELD, FIELD, (count, 2))
        return points, (np.abs(points).max(axis=1) < BAG).astype(int)
    centres = np.array(CORNERS if kind == "xor" else CORNERS[::2])
    clouds = rng.integers(len(centres), size=count)
    return rng.normal(centres[clouds], 1.4 if kind == "overlap" else 0.5), clouds % 2
