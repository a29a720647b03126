"""Rows of cells packed 64 to a word, so that a population is an eighth of the size.

Cell i is bit i % 64 of word i // 64, and the bits beyond the last cell are 0. Counting a row's
live cells is then one instruction a word, and a crossover is a mask. `splice` and `flip` do just
what their namesakes in `genetic.variation` do to plain rows.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sandbox.core.arrays import Bools, Floats, Ints

Words = NDArray[np.uint64]  # a row of them for each row of cells

LOWEST = np.array([(1 << bits) - 1 for bits in range(65)], np.uint64)  # words with so many bits on


def pack(rows: Bools) -> Words:
    padded = np.pad(rows, [(0, 0), (0, -rows.shape[1] % 64)])
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def unpack(words: Words, cells: int) -> Bools:
    octets = words.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=cells, bitorder="little").view(bool)


def first(cells: int | Ints, words: int) -> Words:
    """A row with its first so many cells on or, for a column of numbers, a row for each."""
    return LOWEST.take(cells - 64 * np.arange(words), mode="clip")


def random(rows: int, cells: int, rng: Generator) -> Words:
    words = (cells + 63) // 64
    return rng.integers(2**64, size=(rows, words), dtype=np.uint64) & first(cells, words)


def alive(words: Words) -> Floats:
    return np.asarray(np.bitwise_count(words) @ np.ones(words.shape[1]))


def tally(words: Words, cells: int) -> Ints:
    """How many rows have each cell on. Rows are unpacked and added as many as a byte can count."""
    batches = (unpack(words[top : top + 255], cells) for top in range(0, len(words), 255))
    return np.asarray(np.sum([rows.view(np.uint8).sum(0, np.uint8) for rows in batches], axis=0))


def splice(heads: Words, tails: Words, cuts: Ints) -> Words:
    return tails ^ (heads ^ tails) & first(cuts[:, None], heads.shape[1])


def flip(words: Words, sites: Ints) -> Words:
    """`sites` are (row, cell) pairs, with no row twice."""
    flipped, (rows, cells) = words.copy(), sites.T
    flipped[rows, cells // 64] ^= LOWEST[cells % 64] + 1
    return flipped
