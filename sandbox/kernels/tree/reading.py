"""Reading a tree at some step of a run: its leaves, its predictions and its rules."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from math import inf, isnan
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.kernels.tree.growth import Tree
from sandbox.kernels.tree.table import Table


class Path(NamedTuple):
    """What the answers on the way to a node say about each column that was asked about."""

    bounds: dict[int, tuple[float, float]]
    conditions: dict[int, str]


@dataclass(frozen=True, eq=False)
class CurrentTree:
    table: Table
    tree: Tree
    forks: Bools  # the nodes that have been split, and not pruned since

    @cached_property
    def stop(self) -> Ints:
        """For each node, where a row stops on its way there: that node, or a leaf above it."""
        parent = self.tree.nodes.parent
        stop = np.arange(len(parent))
        for level in self.tree.levels():
            above = stop[parent[level]]
            stop[level] = np.where(self.forks[above], stop[level], above)
        return stop

    @cached_property
    def leaves(self) -> list[int]:
        """The leaves, from left to right."""
        found, waiting = [], [0]
        while waiting:
            if self.forks[node := waiting.pop()]:
                waiting += reversed(self.tree.children(node))
            else:
                found.append(node)
        return found

    @cached_property
    def predictions(self) -> Ints:
        """The class that each row is given."""
        return np.asarray(self.tree.nodes.trained.argmax(axis=1)[self.stop[self.tree.place]])

    def way(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(int(self.tree.nodes.parent[nodes[-1]]))
        return nodes[::-1]

    def training_rows(self, node: int) -> Ints:
        below = np.arange(len(self.forks)) == node
        for level in self.tree.levels():
            below[level] |= below[self.tree.nodes.parent[level]]
        return np.flatnonzero(below[self.tree.place] & ~self.tree.held_out)

    def prediction(self, node: int) -> str:
        return self.table.target.word(self.tree.majority(node))

    def conditions(self, node: int, digits: int) -> list[str]:
        """The conditions that a row must meet to reach a node."""
        path, wording = Path({}, {}), Wording(self.table, digits)
        for parent, child in pairwise(self.way(node)):
            branch = int(self.tree.nodes.branch[child])
            path = wording.extended(path, self.tree.question(parent), branch)
        return list(path.conditions.values())

    def rules(self) -> list[str]:
        """A rule for each leaf, from left to right. A node's path is made from its parent's."""
        nodes, target = self.tree.nodes, self.table.target
        questions, wording = self.tree.questions(), Wording(self.table, digits=15)
        first_child = nodes.parent.searchsorted(np.arange(len(self.forks) + 1)).tolist()
        branches = nodes.branch.tolist()
        majorities = nodes.trained.argmax(axis=1).tolist()
        predictions = [f"{target.name} = {target.word(code)}" for code in range(self.table.classes)]

        rules, waiting = [], [(0, Path({}, {}))]
        while waiting:
            node, path = waiting.pop()
            if self.forks[node]:
                for child in reversed(range(first_child[node], first_child[node + 1])):
                    longer = wording.extended(path, questions[node], branches[child])
                    waiting.append((child, longer))
            else:
                test = " and ".join(path.conditions.values())
                lead = f"if {test} then" if test else "always"
                rules.append(f"{lead} {predictions[majorities[node]]}")
        return rules


class Wording:
    """Puts answers into words. A large tree repeats its conditions, so each is written once."""

    def __init__(self, table: Table, digits: int) -> None:
        self._columns = table.columns
        self._digits = digits
        self._cached_range = cache(self._range)

    def extended(self, path: Path, question: tuple[int, float], branch: int) -> Path:
        """The path with one more answer. Of several bounds on a column, the tightest are kept."""
        index, threshold = question
        bounds, conditions = path
        if isnan(threshold):
            column = self._columns[index]
            condition = f"{column.name} = {column.word(branch, self._digits)}"
        else:
            low, high = bounds.get(index, (-inf, inf))
            low, high = (threshold, high) if branch else (low, threshold)
            bounds = bounds | {index: (low, high)}
            condition = self._cached_range(index, low, high)
        return Path(bounds, conditions | {index: condition})

    def _range(self, index: int, low: float, high: float) -> str:
        column, digits = self._columns[index], self._digits
        if high == inf:
            return f"{column.name} > {column.figure(low, digits)}"
        under = f"{column.name} <= {column.figure(high, digits)}"
        return under if low == -inf else f"{column.figure(low, digits)} < {under}"
