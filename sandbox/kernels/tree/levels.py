"""A speed trick: the gain of one column in every leaf of a level, all at once.

A large tree has thousands of small leaves, and calling numpy for each takes far longer than the
arithmetic. So the rows are counted once, by leaf, value and class. In that order, the running
totals are the counts below every threshold of every leaf. And since

    n · H = n log₂ n − Σ c log₂ c        (n rows, c of them in each class)

entropies come from a table of n log₂ n, with no division and no logarithm. `gain.py` has the plain
rule, and a test checks that the two agree.
"""

from functools import lru_cache

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.tree.gain import CATEGORY, midpoints
from sandbox.kernels.tree.table import Column, Table

NO_SPLIT = -np.inf  # the gain of a column that is constant, or is known in only one class
DECIMALS = 12  # gains that agree to this many decimals tie, and the first wins


def best_splits(
    table: Table, rows: Ints, leaf: Ints, leaves: int, as_categories: bool
) -> tuple[Floats, Floats]:
    """The gains and the thresholds, with a row for each leaf and a column for each column."""
    n_log_n = _n_log_n(table.rows)
    groups = (table.target.codes[rows] * leaves + leaf).astype(np.int32)  # class and leaf in one
    shape = leaves, len(table.columns)
    gains, thresholds = np.full(shape, NO_SPLIT), np.full(shape, CATEGORY)
    for index, column in enumerate(table.columns):
        owner, code, counts = _count(column, rows, groups, leaves, table.classes)
        if len(owner) == 0:
            continue
        first, run = _runs(owner)
        owners = owner[first]
        if column.numeric and not as_categories:
            best, gains[owners, index] = _by_threshold(counts, first, run, n_log_n)
            around = column.values.take(code.take([best, best + 1], mode="clip"))
            thresholds[owners, index] = midpoints(*around)
        else:
            gains[owners, index] = _by_category(counts, first, run, n_log_n)
    return gains, thresholds


@lru_cache(1)
def _n_log_n(most: int) -> Floats:
    sizes = np.arange(most + 1, dtype=float)
    return np.asarray(sizes * np.log2(np.maximum(sizes, 1)))


def _count(
    column: Column, rows: Ints, groups: Ints, leaves: int, classes: int
) -> tuple[Ints, Ints, Ints]:
    """Each pair of a leaf and a known value, in order, and its count of each class."""
    span = len(column.values) + 1
    codes = column.codes.take(rows) + 1  # MISSING becomes 0
    if classes * leaves * span < 4 * len(rows):  # with few pairs, counting beats sorting
        keys = codes * (classes * leaves)
        keys += groups
        by_value = np.bincount(keys, minlength=span * classes * leaves).reshape(span, -1)
        counts = by_value.T.reshape(classes, -1)
        pairs = np.flatnonzero(counts.any(axis=0))
        counts = counts.take(pairs, axis=1)
    else:
        labels = groups // leaves
        leaf = (groups - labels * leaves).astype(int)
        keys, times = np.unique((leaf * span + codes) * classes + labels, return_counts=True)
        pairs, label = np.divmod(keys, classes)
        first, run = _runs(pairs)
        pairs, counts = pairs[first], np.zeros((classes, len(first)), np.int32)
        counts[label, run] = times
    owner = pairs // span
    code = pairs - owner * span
    known = np.flatnonzero(code > 0)
    return owner.take(known), code.take(known) - 1, counts.take(known, axis=1)


def _runs(ordered: Ints) -> tuple[Ints, Ints]:
    """Where each run of equal items begins, and which run each item is in."""
    begins = np.concatenate([[True], ordered[1:] != ordered[:-1]])
    return np.flatnonzero(begins), np.cumsum(begins) - 1


def _total_entropy(counts: Ints, n_log_n: Floats) -> Floats:
    """n · H, for each column of counts."""
    return np.asarray(n_log_n.take(counts.sum(axis=0)) - sum(map(n_log_n.take, counts)))


def _gain(totals: Ints, left: Floats, n_log_n: Floats) -> Floats:
    # Entropy: the uncertainty about the class, before the question
    uncertainty = _total_entropy(totals, n_log_n)

    # Gain: the uncertainty that the answer removes, for each row
    gains = np.abs((uncertainty - left) / totals.sum(axis=0)).round(DECIMALS)

    return np.where(uncertainty > 0, gains, NO_SPLIT)


def _by_category(counts: Ints, first: Ints, run: Ints, n_log_n: Floats) -> Floats:
    # Branches: one for each value, and the uncertainty that is left in them all
    left = np.add.reduceat(_total_entropy(counts, n_log_n), first)

    gains = _gain(np.add.reduceat(counts, first, axis=1), left, n_log_n)
    return np.where(np.bincount(run) > 1, gains, NO_SPLIT)


def _by_threshold(counts: Ints, first: Ints, run: Ints, n_log_n: Floats) -> tuple[Ints, Floats]:
    """For each leaf, the value just below its best threshold, and the gain there."""
    totals = np.add.reduceat(counts, first, axis=1).take(run, axis=1)
    below = counts.cumsum(axis=1)
    below -= (below - counts)[:, first].take(run, axis=1)

    # Branches: the uncertainty that is left below each threshold, and above it
    left = _total_entropy(below, n_log_n) + _total_entropy(totals - below, n_log_n)

    # Threshold: try one after every value, and keep the best
    gains = _gain(totals, left, n_log_n)
    gains[first - 1] = NO_SPLIT  # nothing lies above a leaf's last value
    most = np.maximum.reduceat(gains, first)
    winners = np.flatnonzero(gains == most[run])
    return winners[np.searchsorted(winners, first)], most
