"""A finite world, packed so that a cell's neighbours are the same bit of the adjacent words.

The grid is cut into 64 horizontal bands, which are stacked: bit b of every word belongs to band b.
Only at the seams between bands does anything have to be shifted.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from sandbox.core.arrays import Array, Bools, Ints
from sandbox.kernels.life import packed
from sandbox.kernels.life.cells import Area, Bounds, Cells
from sandbox.kernels.life.circuit import Words
from sandbox.kernels.life.packed import BITS, Neighbourhood
from sandbox.kernels.life.rules import ALIVE


@dataclass(frozen=True, eq=False)
class Grid:
    layers: Words  # by layer, row within its band, and column
    bounds: Bounds

    IDENTITY = "layers bounds"

    @staticmethod
    def of(alive: Bools, wraps: bool) -> "Grid":
        height, width = alive.shape
        bands = np.pad(alive, ((0, -height % BITS), (0, 0))).reshape(BITS, -1, width)
        octets = np.packbits(bands, axis=0, bitorder="little").transpose(1, 2, 0).copy()
        return Grid(octets.view(np.uint64).reshape(1, -1, width), Bounds(width, height, wraps))

    @property
    def area(self) -> Area:
        return self.bounds.area

    def neighbourhood(self) -> Neighbourhood:
        alive = packed.in_state(self.layers, ALIVE)
        rows, columns = alive.shape
        framed = np.empty((rows + 2, columns + 2), np.uint64)
        here: Array = framed[:, 1:-1]
        np.concatenate([alive[-1:] << 1, alive, alive[:1] >> 1], out=here)
        if self.bounds.wraps:
            last_band, last_row = divmod(self.bounds.height - 1, rows)
            here[0] |= alive[last_row] >> last_band & 1
            here[last_row + 2] |= (alive[0] & 1) << last_band
            framed[:, 0] = here[:, -1]
            framed[:, -1] = here[:, 0]
        else:
            framed[:, 0] = framed[:, -1] = 0
        return Neighbourhood(framed[:, :-2].copy(), here, framed[:, 2:])

    def next_generation(self, layers: Words) -> "Grid":
        """The next generation. It keeps `layers`, and may change them."""
        rows, height = layers.shape[1], self.bounds.height
        if height % BITS:  # nothing is born in the spare bits below the last row
            bands, longer = divmod(height, rows)
            layers[:, :longer] &= (2 << bands) - 1
            layers[:, longer:] &= (1 << bands) - 1
        return Grid(layers, self.bounds)

    def put(self, cells: Cells) -> "Grid":
        """The grid with these cells set. They wrap around a torus, and are dropped at a wall."""
        left, top, width, height = self.area
        if not self.bounds.wraps:
            cells = cells[self.area.holds(cells.x, cells.y)]
        band, row = np.divmod((cells.y - top) % height, self.layers.shape[1])
        layers = self.layers.copy()
        packed.write(layers, row, (cells.x - left) % width, band, cells.states)
        return replace(self, layers=layers)

    def picture(self, area: Area) -> Ints:
        """A byte for each cell. Outside its edges a torus repeats, and a walled grid is dead."""
        left, top, width, height = self.area
        x, y = np.arange(area.left, area.right), np.arange(area.top, area.bottom)
        band, row = np.divmod((y - top) % height, self.layers.shape[1])
        words = self.layers.take((x - left) % width, axis=2)
        octets = words.view(np.uint8).reshape(*words.shape, 8).transpose(0, 3, 1, 2).copy()
        masks = (1 << band % 8).astype(np.uint8)[:, None]
        seen = packed.join_digits([layer[band // 8, row] & masks != 0 for layer in octets])
        whole = self.bounds.wraps or self.area.covers(area)
        return seen if whole else seen * self.area.holds(x, y[:, None])

    def count_in(self, area: Area) -> int:
        """The cells of an area that are not dead, counted without being unpacked."""
        return packed.count(packed.occupied(self.layers) & _mask(self.bounds, area))

    def cells(self) -> Cells:
        return Cells.of(self.picture(self.area), self.area.left, self.area.top)


@lru_cache(4)
def _mask(bounds: Bounds, area: Area) -> Words:
    """The bits of a grid that lie in the area."""
    whole = bounds.area
    x, y = np.arange(whole.left, whole.right), np.arange(whole.top, whole.bottom)
    return packed.occupied(Grid.of(area.holds(x, y[:, None]), bounds.wraps).layers)
