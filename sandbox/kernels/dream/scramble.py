"""The dream automaton: every row is followed by a random row, the same one every time.

A table of all 2³² rows would not fit in memory, and filling one as rows turn up would make a row's
fate depend on the order of the search. A keyed hash is such a table, with nothing stored.
"""

import numpy as np

from sandbox.kernels.dream.bits import Words, tails


def scramble(rows: Words, cells: int, key: int) -> Words:
    """The row that follows each. One changed cell changes each new cell with a chance of ½."""
    salts = _mix(np.arange(rows.shape[1], dtype=np.uint64) + np.uint64(key))
    digests = _mix(rows ^ salts).sum(axis=1, keepdims=True)
    return _mix(digests + salts) & tails(0, cells)


def _mix(words: Words) -> Words:
    """The finaliser of SplitMix64 (Steele, Lea and Flood, 2014)."""
    words = (words ^ words >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> 27) * np.uint64(0x94D049BB133111EB)
    return np.asarray(words ^ words >> 31, np.uint64)
