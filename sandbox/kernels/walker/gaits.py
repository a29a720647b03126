"""The genome of a gait, the textbook's three gaits, and what to call any other."""

import math
from collections.abc import Sequence

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.kernels.evolution import integers
from sandbox.kernels.walker.walking import CYCLE, LEGS, STROKE, raised, stands

LOWEST = (0, 1) * len(LEGS)  # of each gene: a lift tick, then an air time
HIGHEST = (CYCLE - 1, STROKE) * len(LEGS)
OPTIONS = (CYCLE, STROKE) * len(LEGS)  # for each gene
GENOME = integers(len(LOWEST), LOWEST, HIGHEST)

TEXTBOOK = {
    "wave": (4, 2, 2, 2, 0, 2, 10, 2, 8, 2, 6, 2),
    "tetrapod": (8, 4, 4, 4, 0, 4, 0, 4, 8, 4, 4, 4),
    "tripod": (0, 6, 6, 6, 0, 6, 6, 6, 0, 6, 6, 6),
}
FAMILIES = ("shuffle", *TEXTBOOK)  # by the number of legs in the air


def number_of(gait: Sequence[int]) -> int:
    """Its genes are the digits of one number, which is how an edit carries it."""
    return int(np.ravel_multi_index(tuple(np.subtract(gait, LOWEST)), OPTIONS))


def numbered(number: int) -> Ints:
    return np.asarray(np.add(LOWEST, np.unravel_index(number % math.prod(OPTIONS), OPTIONS)))


def name(gait: Ints, load: int) -> str:
    """By how many legs it most often has in the air, and by how steadily it keeps to that."""
    up = np.array([raised(gait, tick) for tick in range(CYCLE)])
    standing = stands(up, load)
    if not standing.any():
        return "collapse"
    ticks = np.bincount(up[standing].sum(axis=1))
    family = FAMILIES[ticks.argmax()]
    if not standing.all():
        return f"stumbling {family}"
    return family if ticks.max() == CYCLE else f"rough {family}"
