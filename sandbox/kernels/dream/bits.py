"""Rows of cells packed 64 to a word, so that a population is an eighth of the size.

Cell i is bit i % 64 of word i // 64, and the bits beyond the last cell are 0. Counting a row's
live cells is then one instruction a word, and a crossover is a mask.

In the dream automaton, each row is followed by a random row, which is always the same one.

A table of all 2³² rows would not fit in memory, and filling one during the search would make the
results depend on its order. A keyed hash acts as such a table, and stores nothing.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sandbox.core.arrays import Array, Bools, Floats, Ints

Words = NDArray[np.uint64]  # a row of words for each row of cells

ALL = np.uint64(2**64 - 1)
EVERY_FOURTH = np.uint64(0x1111_1111_1111_1111)
LOW_NIBBLES = np.uint64(0x0F0F_0F0F_0F0F_0F0F)


def pack(rows: Bools) -> Words:
    padded = np.zeros((len(rows), 64 * math.ceil(rows.shape[1] / 64)), bool)
    padded[:, : rows.shape[1]] = rows
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def unpack(words: Words, cells: int) -> Bools:
    octets = words.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=cells, bitorder="little").view(bool)


@lru_cache(2)
def _tails(cells: int) -> Words:
    full = pack(np.ones((1, cells), bool))
    cleared = np.arange(cells + 1)[:, None] - np.arange(0, cells, 64)  # bits, in each word
    table: Words = full & ALL << cleared.clip(0, 64).astype(np.uint64)
    table.flags.writeable = False
    return table


def tail_masks(cuts: int | Ints, cells: int) -> Words:
    """For each cut, a row with every cell on from there to the end."""
    return np.asarray(_tails(cells).take(cuts, axis=0))


def random(rows: int, cells: int, rng: Generator) -> Words:
    full = tail_masks(0, cells)
    words = rng.bit_generator.random_raw((rows, len(full)))
    words[:, -1] &= full[-1]
    return words


def count_alive(words: Words) -> Floats:
    """A product with ones adds up short rows sooner than `sum` does."""
    return np.asarray(np.bitwise_count(words).astype(np.float32).dot(_ones(words.shape[1])), float)


@lru_cache(2)
def _ones(count: int) -> Array:
    return np.ones(count, np.float32)


def count_by_cell(words: Words, cells: int) -> Ints:
    """How many rows have each cell on.

    With only every fourth bit kept, a word is 16 counters, and 15 words add up without a carry.
    When each counter is widened to a byte, 17 of those sums can be added.
    """
    batches = math.ceil(len(words) / (15 * 17))
    rows = np.zeros((15 * 17 * batches, words.shape[1]), np.uint64)
    rows[: len(words)] = words
    nibbles = np.empty((4, rows.size // 15), np.uint64)
    for counters in nibbles:
        np.add.reduce((rows & EVERY_FOURTH).reshape(15, -1), out=counters)
        rows >>= np.uint64(1)
    octets = np.concatenate([nibbles, nibbles >> 4]) & LOW_NIBBLES
    sums = octets.reshape(8, 17, batches, -1).sum(axis=1).astype("<u8").view(np.uint8)
    return np.asarray(sums.sum(axis=1, dtype=np.uint16).T.ravel()[:cells])


def mix(firsts: Words, seconds: Words, swapped: Words) -> Words:
    """The second parent's cells where `swapped` is on, and the first parent's elsewhere."""
    mixed = firsts ^ seconds
    mixed &= swapped
    mixed ^= firsts
    return mixed


def flip(words: Words, sites: Ints) -> Words:
    """`sites` are (row, cell) pairs, with no row twice."""
    rows, cells = sites.T
    flipped = words.copy()
    flipped.ravel()[rows * words.shape[1] + (cells >> 6)] ^= 1 << (cells & 63).astype(np.uint64)
    return flipped


def scramble(rows: Words, cells: int, key: int) -> Words:
    """The next row of each. Changing one cell changes each new cell with a chance of ½."""
    salts = _mix(np.arange(rows.shape[1], dtype=np.uint64) + np.uint64(key))
    digests = _mix(rows ^ salts).sum(axis=1, keepdims=True)
    return _mix(digests + salts) & tail_masks(0, cells)


def _mix(words: Words) -> Words:
    """The finaliser of SplitMix64 (Steele, Lea and Flood, 2014)."""
    words = (words ^ words >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> 27) * np.uint64(0x94D049BB133111EB)
    return np.asarray(words ^ words >> 31, np.uint64)
