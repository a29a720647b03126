"""The tree as arrays, and how it gains a level. Nodes and splits are numbered level by level."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.kernels.tree.gain import branches
from sandbox.kernels.tree.levels import NO_SPLIT, best_splits
from sandbox.kernels.tree.params import Params
from sandbox.kernels.tree.table import MISSING, Table


class Nodes(NamedTuple):
    parent: Ints  # -1 for the root
    branch: Ints  # the answer that leads here from the parent
    depth: Ints
    trained: Ints  # the training rows that get here, by class
    tested: Ints  # and the held-out ones


class Splits(NamedTuple):
    node: Ints
    column: Ints
    gains: Floats  # of every column that was a candidate
    thresholds: Floats
    change: Ints  # the change in leaves, in correct training rows and in correct test rows


@dataclass(frozen=True, eq=False)
class Tree:
    nodes: Nodes
    splits: Splits
    held_out: Bools
    place: Ints  # the deepest node that each row gets to

    IDENTITY = "nodes splits held_out place"

    def children(self, node: int) -> range:
        return range(*self.nodes.parent.searchsorted((node, node + 1)).tolist())

    def split_at(self, node: int) -> int:
        return int(self.splits.node.searchsorted(node))

    def question(self, node: int) -> tuple[int, float]:
        """The column and the threshold that a node is split by."""
        split = self.split_at(node)
        column = int(self.splits.column[split])
        return column, float(self.splits.thresholds[split, column])

    def questions(self) -> dict[int, tuple[int, float]]:
        """The question of every node that is split."""
        node, column = self.splits.node, self.splits.column
        thresholds = self.splits.thresholds[np.arange(len(node)), column]
        asked = zip(column.tolist(), thresholds.tolist(), strict=True)
        return dict(zip(node.tolist(), asked, strict=True))

    def majority(self, node: int) -> int:
        return int(self.nodes.trained[node].argmax())

    def levels(self) -> list[slice]:
        """The nodes of each level below the root."""
        depth = self.nodes.depth
        return [slice(*ends) for ends in pairwise(np.searchsorted(depth, range(1, depth[-1] + 2)))]


def single_leaf(table: Table, held_out: Bools) -> Tree:
    """One leaf that holds every row."""
    place, zero = np.zeros(table.rows, int), np.zeros(1, int)
    counts = _count_blocks(table, np.arange(table.rows), place, held_out, 1)
    none = np.empty((0, len(table.columns)))
    splits = Splits(zero[:0], zero[:0], none, none, np.empty((0, 3), int))
    return Tree(Nodes(zero - 1, zero, zero, *counts), splits, held_out, place)


def deepen(
    tree: Tree, table: Table, params: Params, offer: Callable[[Floats], Floats] | None = None
) -> Tree:
    """Split each of the deepest leaves that is still mixed. `offer` may rule some columns out."""
    nodes, deepest = tree.nodes, tree.nodes.depth[-1]
    leaves = np.flatnonzero(nodes.depth == deepest)
    counts = nodes.trained[leaves]
    leaves = leaves[counts.max(axis=1) / counts.sum(axis=1) < params.purity]
    if deepest >= params.max_depth or len(leaves) == 0:
        return tree
    rows, leaf = _rows_in(tree, leaves, ~tree.held_out)
    gains, thresholds = best_splits(table, rows, leaf, len(leaves), params.splits == "category")
    if offer:
        gains = offer(gains)
    varies = gains.max(axis=1) > NO_SPLIT  # a gain of 0 is allowed, as the next split may help
    if not varies.any():
        return tree
    return _split(tree, table, leaves[varies], gains[varies], thresholds[varies])


def _split(tree: Tree, table: Table, leaves: Ints, gains: Floats, thresholds: Floats) -> Tree:
    # Choose: each leaf asks about its column of greatest gain
    chosen = gains.argmax(axis=1)

    rows, leaf = _rows_in(tree, leaves, True)
    asked = chosen.astype(np.min_scalar_type(len(table.columns))).take(leaf)  # quick to compare
    branch = np.empty(len(rows), int)
    for column in set(chosen.tolist()):
        these = np.flatnonzero(asked == column)
        cuts = thresholds[leaf[these], column]
        branch[these] = branches(table.columns[column], cuts, rows[these])
    owner, answer, child = _make_children(leaf, branch, ~tree.held_out[rows])
    rows, child = rows[child >= 0], child[child >= 0]
    place = tree.place.copy()
    place[rows] = len(tree.nodes.parent) + child
    counts = _count_blocks(table, rows, child, tree.held_out, len(owner))
    young = Nodes(leaves[owner], answer, tree.nodes.depth[leaves[owner]] + 1, *counts)
    made = Splits(leaves, chosen, gains, thresholds, _change(tree.nodes, young, owner))
    nodes = Nodes._make(map(np.concatenate, zip(tree.nodes, young, strict=True)))
    splits = Splits._make(map(np.concatenate, zip(tree.splits, made, strict=True)))
    return Tree(nodes, splits, tree.held_out, place)


def _make_children(leaf: Ints, branch: Ints, training: Bools) -> tuple[Ints, Ints, Ints]:
    """Make a child for each answer that a training row gives.

    It returns each child's leaf and answer, and each row's child. A row with no answer follows the
    largest branch. A row with an answer that no training row gave gets -1.
    """
    span, known = branch.max() + 1, branch != MISSING
    keys = leaf * span + branch
    children, sizes = np.unique(keys[known & training], return_counts=True)
    owner, answer = np.divmod(children, span)
    largest = np.lexsort((-sizes, owner))[np.searchsorted(owner, range(owner[-1] + 1))]
    return owner, answer, np.where(known, _places(children, keys), largest.take(leaf))


def _places(ordered: Ints, keys: Ints) -> Ints:
    """Where each key is among the ordered ones, or -1."""
    if keys.max() < 4 * len(keys):  # with few keys, a table is faster than a search
        places = np.full(keys.max() + 1, -1)
        places[ordered] = np.arange(len(ordered))
        return places.take(keys)
    places = np.minimum(np.searchsorted(ordered, keys), len(ordered) - 1)
    return np.where(ordered[places] == keys, places, -1)


def _rows_in(tree: Tree, leaves: Ints, wanted: Bools | bool) -> tuple[Ints, Ints]:
    """The wanted rows that are in these leaves, and in which of them each is."""
    number = np.full(len(tree.nodes.parent), -1)
    number[leaves] = np.arange(len(leaves))
    leaf = number.take(tree.place)
    rows = np.flatnonzero((leaf >= 0) & wanted)
    return rows, leaf.take(rows)


def _count_blocks(
    table: Table, rows: Ints, node: Ints, held_out: Bools, nodes: int
) -> tuple[Ints, Ints]:
    keys = (held_out[rows] * nodes + node) * table.classes + table.target.codes[rows]
    trained, tested = np.bincount(keys, minlength=2 * nodes * table.classes).reshape(2, nodes, -1)
    return trained, tested


def _change(nodes: Nodes, young: Nodes, owner: Ints) -> Ints:
    """The change in the score, when each child's rows get its majority instead of its parent's."""
    each = np.arange(len(owner))
    new, old = young.trained.argmax(axis=1), nodes.trained[young.parent].argmax(axis=1)
    gained = [counts[each, new] - counts[each, old] for counts in (young.trained, young.tested)]
    sums = [np.bincount(owner) - 1, *(np.bincount(owner, amounts) for amounts in gained)]
    return np.column_stack(sums).astype(int)
