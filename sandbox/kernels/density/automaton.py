"""A cellular automaton on a ring, in which a cell sees itself and three cells to each side.

The seven spell a binary number, their case, and a rule is a table of answers to all 128 cases.
"""

from collections.abc import Sequence

import numpy as np

from sandbox.core.arrays import Bools, Ints

RADIUS = 3
OFFSETS = range(-RADIUS, RADIUS + 1)  # of the cells that a cell sees
SEEN = len(OFFSETS)
CASES = 2**SEEN
ALL_OFF, ALL_ON = 0, CASES - 1
PLACES = 2 ** np.arange(SEEN)[::-1]  # what each of the seven is worth, from the left
NEIGHBOURHOODS = np.arange(CASES)[:, None] // PLACES % 2  # the cells that spell each case

# Whom a cell polls if it is off, and if it is on. GKL is Gács, Kurdyumov and Levin (1978).
VOTERS: dict[str, tuple[Sequence[int], Sequence[int]]] = {
    "gkl": ((-3, -1, 0), (0, 1, 3)),
    "majority": (OFFSETS, OFFSETS),
}


def cases(row: Ints) -> Ints:
    """What each cell sees, as a number from 0 to 127. A stack of rows is read all at once."""
    cells = row.shape[-1]
    neighbours = (np.arange(cells)[:, None] + OFFSETS) % cells
    return np.asarray(row[..., neighbours] @ PLACES)


def grow(rule: Ints, first: Ints, updates: int) -> Ints:
    """A row and those that follow it."""
    rows = [first]
    for _ in range(updates):
        rows.append(rule[cases(rows[-1])])
    return np.array(rows)


def mostly_on(rows: Ints) -> Bools:
    return np.asarray(2 * rows.sum(axis=-1) > rows.shape[-1])


def by_hand(name: str) -> Ints:
    """The table of a rule in which a cell goes with most of its voters."""
    if_off, if_on = (NEIGHBOURHOODS[:, np.add(RADIUS, voters)] for voters in VOTERS[name])
    on = NEIGHBOURHOODS[:, RADIUS]
    return np.where(on, mostly_on(if_on), mostly_on(if_off)).astype(np.uint8)
