"""An unbounded plane of coloured cells that is never changed in place.

A run keeps its old states, and a copy of the whole plane at every move would be slow. So the plane
is cut into square tiles, of which only the painted ones exist. Painting a cell copies its tile and
shares all the others.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from sandbox.core.arrays import Ints

Cell = tuple[int, int]

SIDE = 64  # cells along a tile
BLANK = bytes(SIDE * SIDE)
MOST_TILES = 2048  # 8 MB, which a highway takes over three million moves to fill


@dataclass(frozen=True)
class Plane:
    tiles: Mapping[Cell, bytes] = field(default_factory=dict)
    coloured: int = 0  # cells that are not blank
    bounds: tuple[int, int, int, int] = 0, 0, 0, 0  # left, bottom, right and top of all painted

    def __getitem__(self, cell: Cell) -> int:
        tile, place = _address(cell)
        return self.tiles.get(tile, BLANK)[place]

    def painted(self, cell: Cell, colour: int) -> "Plane":
        tile, place = _address(cell)
        old = self.tiles.get(tile, BLANK)
        new = old[:place] + bytes([colour]) + old[place + 1 :]
        (x, y), (left, bottom, right, top) = cell, self.bounds
        return Plane(
            {**self.tiles, tile: new},
            self.coloured + bool(colour) - bool(old[place]),
            (min(left, x), min(bottom, y), max(right, x), max(top, y)),
        )

    def window(self, left: int, bottom: int, width: int, height: int) -> Ints:
        """The colours in a rectangle, with row 0 at the bottom."""
        columns = range(left // SIDE, (left + width) // SIDE + 1)
        rows = range(bottom // SIDE, (bottom + height) // SIDE + 1)
        joined = b"".join(self.tiles.get((x, y), BLANK) for y, x in product(rows, columns))
        tiles = np.frombuffer(joined, np.uint8).reshape(len(rows), len(columns), SIDE, SIDE)
        cells = tiles.swapaxes(1, 2).reshape(len(rows) * SIDE, -1)
        return cells[bottom % SIDE :, left % SIDE :][:height, :width]

    @property
    def full(self) -> bool:
        return len(self.tiles) >= MOST_TILES


def _address(cell: Cell) -> tuple[Cell, int]:
    """A cell's tile, and its place in it."""
    x, y = cell
    return (x // SIDE, y // SIDE), y % SIDE * SIDE + x % SIDE
