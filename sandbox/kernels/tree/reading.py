"""Reading a tree as it stands part-way through a run: its leaves, its verdicts and its rules."""

from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.kernels.tree.growth import Tree
from sandbox.kernels.tree.table import Table


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    tree: Tree
    forks: Bools  # the nodes that have been split, and not pruned since

    @cached_property
    def stop(self) -> Ints:
        """For each node, where a row on its way there now stops: itself, or a leaf above it."""
        parent = self.tree.nodes.parent
        stop = np.arange(len(parent))
        for level in self.tree.levels():
            above = stop[parent[level]]
            stop[level] = np.where(self.forks[above], stop[level], above)
        return stop

    @cached_property
    def leaves(self) -> list[int]:
        """From left to right."""
        found, waiting = [], [0]
        while waiting:
            if self.forks[node := waiting.pop()]:
                waiting += reversed(self.tree.children(node))
            else:
                found.append(node)
        return found

    @cached_property
    def verdicts(self) -> Ints:
        """The class that each row is given."""
        return np.asarray(self.tree.nodes.trained.argmax(axis=1)[self.stop[self.tree.place]])

    def way(self, node: int) -> list[int]:
        """From the root down to a node."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(int(self.tree.nodes.parent[nodes[-1]]))
        return nodes[::-1]

    def training_rows(self, node: int) -> Ints:
        below = np.arange(len(self.forks)) == node
        for level in self.tree.levels():
            below[level] |= below[self.tree.nodes.parent[level]]
        return np.flatnonzero(below[self.tree.place] & ~self.tree.held_out)

    def verdict(self, node: int) -> str:
        return self.table.target.word(self.tree.majority(node))

    def conditions(self, node: int, digits: int) -> list[str]:
        """What it takes to get to a node. Of several bounds on a column, the tightest are kept."""
        nodes, said, bounds = self.tree.nodes, {}, dict[int, tuple[float, float]]()
        for child in self.way(node)[1:]:
            index, threshold = self.tree.question(int(nodes.parent[child]))
            column, branch = self.table.columns[index], int(nodes.branch[child])
            if isnan(threshold):
                said[index] = f"{column.name} = {column.word(branch, digits)}"
                continue
            low, high = bounds.get(index, (-inf, inf))
            low, high = bounds[index] = (threshold, high) if branch else (low, threshold)
            under = f"{column.name} <= {column.figure(high, digits)}"
            over = f"{column.name} > {column.figure(low, digits)}"
            between = f"{column.figure(low, digits)} < "
            said[index] = over if high == inf else under if low == -inf else between + under
        return list(said.values())

    def rule(self, leaf: int) -> str:
        test = " and ".join(self.conditions(leaf, digits=15))
        lead = f"if {test} then" if test else "always"
        return f"{lead} {self.table.target.name} = {self.verdict(leaf)}"
