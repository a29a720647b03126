"""ID3 grows a decision tree, one split a step, always asking what tells most about the class.

    H = −Σ p log₂ p        gain = H(all) − Σ (share of the rows in a branch) · H(branch)

Leaves are split level by level. No leaf's split depends on another's, so those of a whole level
are chosen together (`growth.deepen`) and then made one at a time. Read `plain.py` first.

After Quinlan, Induction of Decision Trees (1986), and Buontempo, Genetic Algorithms and Machine
Learning for Programmers.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Ints
from sandbox.core.geometry import Box
from sandbox.core.kernel import Metrics, Result
from sandbox.kernels import turtle
from sandbox.kernels.tree import growth, points
from sandbox.kernels.tree.growth import Tree
from sandbox.kernels.tree.params import Params
from sandbox.kernels.tree.pruning import Cuts, worthless
from sandbox.kernels.tree.reading import Reading
from sandbox.kernels.tree.table import Table


@dataclass(frozen=True)
class State:
    table: Table = field(compare=False)  # the same at every step, and it may be large
    tree: Tree  # with the rest of the present level's splits, which are chosen but not yet made
    score: Ints  # the leaves, and the training and the held-out rows that they get right
    splits: int = 0  # made so far
    pruned: int = 0  # cuts made so far

    @property
    def growing(self) -> bool:
        return self.splits < len(self.tree.splits.node)

    @property
    def cuts(self) -> Cuts:
        return worthless(self.tree)

    @cached_property
    def reading(self) -> Reading:
        forks = np.zeros(len(self.tree.nodes.parent), bool)
        forks[self.tree.splits.node[: self.splits]] = True
        if self.pruned:
            forks[self.cuts.node[: self.pruned]] = False
        return Reading(self.table, self.tree, forks)


def init(params: Params, rng: Generator) -> State:
    params.check_parsed()
    table = params.table or make_table(params, rng)
    tests = min(round(params.holdout * table.rows), table.rows - 1) * (not params.tiny)
    tree = growth.seedling(table, rng.permutation(table.rows) < tests)
    guess = tree.majority(0)
    score = np.array([1, tree.nodes.trained[0, guess], tree.nodes.tested[0, guess]])
    return State(table, deepen(tree, table, params), score)


def step(state: State, params: Params, rng: Generator) -> State:
    table, tree = state.table, state.tree
    if not state.growing:
        score = state.score + state.cuts.change[state.pruned]
        return replace(state, score=score, pruned=state.pruned + 1)
    score = state.score + tree.splits.change[state.splits]
    if state.splits + 1 == len(tree.splits.node):  # the last of its level
        tree = deepen(tree, table, params)
    return State(table, tree, score, state.splits + 1)


def deepen(tree: Tree, table: Table, params: Params) -> Tree:
    return growth.deepen(tree, table, params.max_depth, params.purity, params.splits == "category")


def make_table(params: Params, rng: Generator) -> Table:
    if params.tiny:
        return points.tiny(params.data)
    if params.data == "scatter":
        places = rng.uniform(-points.FIELD, points.FIELD, (params.points, 2))
        return points.labelled(places, params.noise, rng)
    walk = turtle.Params(path=params.data, turtles=params.turtles)
    return points.labelled(points.walked(walk, rng), params.noise, rng)


def metrics(state: State, params: Params) -> Metrics:
    leaves, trained, tested = state.score.tolist()
    tests = sum(state.tree.nodes.tested[0].tolist())
    return {
        "leaves": leaves,
        "train_accuracy": trained / (state.table.rows - tests),
        "test_accuracy": tested / tests if tests else None,
    }


def done(state: State, params: Params) -> bool:
    return not (state.growing or (params.prune and state.pruned < len(state.cuts.node)))


def result(state: State, params: Params) -> Result:
    reading, root, bag = state.reading, None, found_bag(state, params)
    if reading.forks[0]:
        column, threshold = state.tree.question(0)
        root = {
            "column": state.table.columns[column].name,
            "threshold": None if isnan(threshold) else threshold,
            "gain": float(state.tree.splits.gains[0, column]),
        }
    return {
        "rows": state.table.rows,
        "root": root,
        "rules": [reading.rule(leaf) for leaf in reading.leaves],
        "edges": list(bag) if bag else None,
        "remarks": list(state.table.remarks),
    }


def found_bag(state: State, params: Params) -> Box | None:
    """The box around the points that the tree calls inside."""
    inside = state.reading.verdicts == 0
    if params.table or not inside.any():
        return None
    return Box.around(np.column_stack([c.values[c.codes[inside]] for c in state.table.columns]))
