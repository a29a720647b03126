"""The Game of Life as it is defined, with a byte for each cell. Read this file first.

    cells = np.zeros((50, 50), np.uint8)
    cells[25, 24:27] = 1
    for generation in range(10):
        cells = step(cells)

The kernel gets the same answers from 64 cells at a time (see `packed`).
"""

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.kernels.life.rules import ALIVE, LIFE, Rule

AROUND = [(down, across) for down in (0, 1, 2) for across in (0, 1, 2) if (down, across) != (1, 1)]


def step(cells: Ints, rule: Rule = LIFE, wrap: bool = True) -> Ints:
    """Every cell looks up its fate at the same instant."""
    return np.asarray(rule.table[cells, neighbours(cells, wrap)])


def neighbours(cells: Ints, wrap: bool = True) -> Ints:
    """How many of the eight cells round each one are alive: the sum of eight shifted copies."""
    height, width = cells.shape
    alive = np.pad(cells == ALIVE, 1, "wrap" if wrap else "constant")
    return np.asarray(np.sum([alive[y : y + height, x : x + width] for y, x in AROUND], axis=0))
