"""The infinite plane, as tiles of 64 × 64 cells that exist only where something is alive.

A tile is a column of 64 words, a word for each row of cells, and all tiles are stepped as one
array. Nothing travels faster than a cell a generation, so the tiles within `MARGIN` cells of a live
cell are enough for that many generations. Then the tiles are chosen again.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import or_

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.core.errors import InputError
from sandbox.kernels.life import packed
from sandbox.kernels.life.cells import NOWHERE, Area, Cells, check_reach
from sandbox.kernels.life.circuit import Words
from sandbox.kernels.life.packed import BITS, Neighbourhood
from sandbox.kernels.life.rules import ALIVE

MARGIN = 12
MOST_TILES = 60_000  # in all layers together, so that a generation stays under 32 MB
ROW = 1 << 32  # a tile's key is its row times this, plus its column
EMPTY_KEY = 1 << 62  # the key of one empty tile, which stands for every missing one
AROUND = np.add.outer(np.array([-ROW, 0, ROW], np.int64), [-1, 0, 1])  # to add to a tile's key
# The bits of a word that are near its west side, anywhere in it, and near its east side.
SIDES = np.array([2**MARGIN - 1, 2**BITS - 1, 2**BITS - 2 ** (BITS - MARGIN)], np.uint64)


@dataclass(frozen=True, eq=False)
class Plane:
    layers: Words  # by layer, row within the tile, and tile
    keys: Ints  # sorted, so `EMPTY_KEY` is last
    links: Ints  # the tiles to the north, south, west and east of each
    safe_generations: int  # generations until a live cell could reach a missing tile
    corners: tuple[Ints, Ints] = field(compare=False)  # the x and y of each tile's top left cell

    IDENTITY = "layers keys links safe_generations"

    @staticmethod
    def of(alive: Bools) -> "Plane":
        """A plane with these cells, centred on the origin."""
        area = Area.centred(*alive.shape[::-1])
        whole = _whole_tiles(area)
        above, before = area.top - whole.top, area.left - whole.left
        spare = (above, whole.bottom - area.bottom), (before, whole.right - area.right)
        words = np.packbits(np.pad(alive, spare), axis=1, bitorder="little").view(np.uint64)
        tiles = words.reshape(-1, BITS, words.shape[1]).transpose(1, 0, 2).reshape(1, BITS, -1)
        y, x = np.mgrid[whole.top : whole.bottom : BITS, whole.left : whole.right : BITS]
        return _with_margin(tiles, _key(x, y).ravel())

    @staticmethod
    def of_tiles(words: Words, x: Ints, y: Ints) -> "Plane":
        """From the words of each tile, and its top left cell."""
        keys = np.append(_key(x, y), EMPTY_KEY)
        order = keys.argsort()
        return _with_margin(
            np.pad(words, ((0, 1), (0, 0))).T[None].take(order, axis=2), keys[order]
        )

    def neighbourhood(self) -> Neighbourhood:
        """Tiles that are side by side on the plane are also side by side in memory.

        Where a tile is missing between two, their facing sides are dead, so they do not interact.
        """
        alive = packed.in_state(self.layers, ALIVE)
        north, south = self.links[:2]
        here = np.concatenate([alive[-1][north][None], alive, alive[0][south][None]])
        from_west = here + here  # a shift by one bit, but quicker
        from_west.ravel()[1:] |= here.ravel()[:-1] >> BITS - 1
        from_east = np.right_shift(here, 1)
        from_east.ravel()[:-1] |= here.ravel()[1:] << BITS - 1
        return Neighbourhood(from_west, here, from_east)

    def next_generation(self, layers: Words) -> "Plane":
        """The next generation."""
        if self.safe_generations == 1:
            return _with_margin(layers, self.keys)
        return Plane(layers, self.keys, self.links, self.safe_generations - 1, self.corners)

    def put(self, cells: Cells) -> "Plane":
        """The plane with these cells set."""
        check_reach(cells.area)
        wanted = _key(cells.x, cells.y)
        keys = _union([self.keys, wanted])
        layers = _spread(self.layers, self.keys, keys)
        tile = np.searchsorted(keys, wanted)
        packed.write(layers, cells.y % BITS, tile, cells.x % BITS, cells.states)
        return _with_margin(layers, keys)

    @cached_property
    def area(self) -> Area:
        """The smallest area that holds every cell."""
        words = packed.occupied(self.layers)
        columns = np.bitwise_or.reduce(words, axis=0)
        used = columns.nonzero()[0]
        if not len(used):
            return NOWHERE
        x, y = self.corners[0][used], self.corners[1][used]
        left = int(x[x.argmin()])
        right = int(x[x.argmax()])
        top = int(y[0])
        bottom = int(y[-1])
        first = reduce(or_, columns[used[x == left]].tolist())
        last = reduce(or_, columns[used[x == right]].tolist())
        upper = words.take(used[y == top], axis=1).nonzero()[0]
        lower = words.take(used[y == bottom], axis=1).nonzero()[0]
        return Area.between(
            left + (first & -first).bit_length() - 1,
            top + int(upper[0]),
            right + last.bit_length(),
            bottom + int(lower[-1]) + 1,
        )

    def picture(self, area: Area) -> Ints:
        """A byte for each cell."""
        whole, (x, y) = _whole_tiles(area), self.corners
        seen = whole.holds(x, y)
        mosaic = np.zeros((whole.height // BITS, BITS, whole.width // BITS, BITS), np.uint8)
        row, column = (y[seen] - whole.top) // BITS, (x[seen] - whole.left) // BITS
        mosaic[row, :, column] = _unpacked(self.layers[..., seen])
        picture = mosaic.reshape(whole.height, whole.width)
        return picture[area.top - whole.top :, area.left - whole.left :][
            : area.height, : area.width
        ]

    def cells(self) -> Cells:
        row, tile = packed.occupied(self.layers).nonzero()
        found = Cells.of(_unpacked(self.layers[:, None, row, tile])[:, 0])
        (x, y), tile = self.corners, tile[found.y]
        return replace(found, x=x[tile] + found.x, y=y[tile] + row[found.y])

    def crowds(self) -> tuple[Ints, Ints, Ints]:
        """The x, y and population of each square of 8 × 8 cells that is not empty."""
        octets = np.ascontiguousarray(packed.occupied(self.layers)).view(np.uint8)
        counts = np.bitwise_count(octets).reshape(8, 8, -1, 8).sum(axis=1, dtype=np.uint8)
        down, tile, across = counts.nonzero()
        x, y = self.corners
        return x[tile] + 8 * across, y[tile] + 8 * down, counts[down, tile, across]


def _with_margin(layers: Words, keys: Ints) -> Plane:
    """Keep the tiles in use, and add an empty one beyond each side that has live cells near it."""
    words = packed.occupied(layers)
    bands = words[:MARGIN], words, words[-MARGIN:]
    columns = np.array([np.bitwise_or.reduce(band, axis=0) for band in bands])
    down, across, tile = (columns[:, None] & SIDES[:, None] != 0).nonzero()
    laid = _union([keys[tile] + AROUND[down, across], np.array([EMPTY_KEY])])
    links = _find(laid, laid + np.array([[-ROW], [ROW], [-1], [1]]))
    row = (laid + ROW // 2) // ROW
    corners = (laid - row * ROW) * BITS, row * BITS
    return Plane(_spread(layers, keys, laid), laid, links, MARGIN, corners)


def _union(parts: list[Ints]) -> Ints:
    """Like `np.union1d`, which is slower."""
    ordered = np.sort(np.concatenate(parts))
    return np.asarray(ordered[np.append(True, ordered[1:] != ordered[:-1])])


def _spread(layers: Words, keys: Ints, onto: Ints) -> Words:
    """The same cells on another set of tiles."""
    if len(onto) > (most := MOST_TILES // len(layers)):
        raise InputError(
            f"The pattern needs more than the plane's limit of {most:,} tiles of 64 × 64 cells."
        )
    source = _find(keys, onto)
    spread = layers.take(source, axis=2)
    spread[..., keys[source] != onto] = 0
    return spread


def _find(keys: Ints, wanted: Ints) -> Ints:
    """The index of each wanted key, or the last index if it is missing."""
    places = np.searchsorted(keys[:-1], wanted)
    return np.where(keys[places] == wanted, places, len(keys) - 1)


def _key(x: Ints, y: Ints) -> Ints:
    return np.asarray(y, np.int64) // BITS * ROW + x // BITS


def _whole_tiles(area: Area) -> Area:
    right, bottom = area.right + -area.right % BITS, area.bottom + -area.bottom % BITS
    return Area.between(area.left - area.left % BITS, area.top - area.top % BITS, right, bottom)


def _unpacked(layers: Words) -> Ints:
    """States by tile, row and column."""
    octets = np.ascontiguousarray(layers.transpose(0, 2, 1))[..., None].view(np.uint8)
    return packed.join_digits(
        [np.unpackbits(layer, axis=-1, bitorder="little") for layer in octets]
    )
