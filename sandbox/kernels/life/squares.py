"""A quadtree in which equal squares are one object, and the table of what each will become.

Every run shares these tables, from any thread, and a step may be interrupted anywhere. So there is
no lock: each entry is complete before one dictionary operation adds it, and no answer depends on
what the tables hold. A lost entry is simply calculated again.
"""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from weakref import ref

import numpy as np

from sandbox.core.arrays import Ints

LEAF = 5  # the level of the smallest squares, whose cells are the bits of one integer
SIDE = 1 << LEAF
ROW = 2 * SIDE  # bits from one row of a leaf to the next, so that four leaves fit together
MOST_ENTRIES = 800_000  # in both tables together: about 200 MB


def corner(side: int) -> int:
    """The bits of a square at the top left."""
    return sum((1 << side) - 1 << ROW * row for row in range(side))


LEAF_BITS = corner(SIDE)


class Square:
    """A square with a side of 2^level cells. It never changes, and is compared by identity."""

    __slots__ = "__weakref__", "alive", "bits", "level", "quarters"

    def __init__(self, level: int, alive: int, quarters: "tuple[Square, ...]", bits: int) -> None:
        self.level = level
        self.alive = alive
        self.quarters = quarters  # north-west, north-east, south-west, south-east; none in a leaf
        self.bits = bits


_squares: dict[Hashable, Square] = {}  # by their quarters or their bits
futures: dict[Hashable, Square] = {}
_released: list[ref[Square]] = []


def leaf(bits: int) -> Square:
    return _squares.get(bits) or _squares.setdefault(bits, Square(LEAF, bits.bit_count(), (), bits))


def join(*quarters: Square) -> Square:
    if known := _squares.get(quarters):
        return known
    nw, ne, sw, se = quarters
    alive = nw.alive + ne.alive + sw.alive + se.alive
    return _squares.setdefault(quarters, Square(nw.level + 1, alive, quarters, 0))


@cache
def empty(level: int) -> Square:
    return leaf(0) if level == LEAF else join(*[empty(level - 1)] * 4)


def bits_of(nw: Square, ne: Square, sw: Square, se: Square) -> int:
    """Four leaves as one integer."""
    return nw.bits | ne.bits << SIDE | (sw.bits | se.bits << SIDE) << SIDE * ROW


def middle(square: Square) -> Square:
    """The square half as wide, with the same centre."""
    nw, ne, sw, se = square.quarters
    if nw.level == LEAF:
        return leaf(bits_of(nw, ne, sw, se) >> SIDE // 2 * (ROW + 1) & LEAF_BITS)
    return join(nw.quarters[3], ne.quarters[2], sw.quarters[1], se.quarters[0])


def padded(square: Square) -> Square:
    """The square twice as wide, with the same centre."""
    nw, ne, sw, se = square.quarters
    o = empty(nw.level)
    return join(join(o, o, o, nw), join(o, o, ne, o), join(o, sw, o, o), join(se, o, o, o))


def nine_subsquares(square: Square) -> tuple[Square, ...]:
    """The 3 × 3 overlapping squares, each half as wide, that cover it, in reading order."""
    nw, ne, sw, se = square.quarters
    _, b, e, f = nw.quarters
    c, _, g, h = ne.quarters
    i, j, _, n = sw.quarters
    k, m, o, _ = se.quarters
    north, south = join(b, c, f, g), join(j, k, n, o)
    west, east = join(e, f, i, j), join(g, h, k, m)
    return nw, north, ne, west, join(f, g, j, k), east, sw, south, se


def squares_by_level(root: Square) -> list[list[Square]]:
    """The different squares of each size, from the root down to the leaves."""
    found = [[root]]
    for _ in range(LEAF, root.level):
        found.append(list(dict.fromkeys(q for square in found[-1] for q in square.quarters)))
    return found


def count_copies(root: Square) -> list[Counter[Square]]:
    """How often each square with live cells occurs, by level from the leaves up."""
    found = [Counter({root: 1} if root.alive else {})]
    for _ in range(LEAF, root.level):
        smaller = Counter[Square]()
        for square, number in found[-1].items():
            for quarter in square.quarters:
                if quarter.alive:
                    smaller[quarter] += number
        found.append(smaller)
    return found[::-1]


def unpacked(leaves: list[Square]) -> Ints:
    """A byte for each cell, by leaf, row and column."""
    octets = b"".join(square.bits.to_bytes(SIDE * ROW // 8, "little") for square in leaves)
    rows = np.frombuffer(octets, np.uint8).reshape(-1, SIDE, ROW // 8)
    return np.unpackbits(rows[..., : SIDE // 8], axis=2, bitorder="little")


def tables_are_full() -> bool:
    return len(_squares) + len(futures) > MOST_ENTRIES


def free_unused() -> None:
    """Forget every future, and every square that only the tables refer to."""
    futures.clear()
    with suppress(KeyError):
        while True:
            _released.append(ref(_squares.popitem()[1]))
    restore_used()


def restore_used() -> None:
    """Put back the squares that are still in use. This also finishes an interrupted clean-up."""
    for reference in _released[::-1]:
        if square := reference():
            _squares.setdefault(square.quarters or square.bits, square)
    _released.clear()
