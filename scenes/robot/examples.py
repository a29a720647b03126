"""Of thousands of children, those whose stories can be read from the back row."""

from functools import lru_cache

import numpy as np

from sandbox.kernels.robot import State
from sandbox.kernels.robot.forest import plant, sizes
from sandbox.kernels.robot.programs import Program

SHORTLIST = 60  # children whose subtrees are measured
HANDY = 5  # nodes in a subtree that is plainly a tree, yet is read at a glance


@lru_cache(1)
def legible_child(before: State, state: State) -> int:
    """Of small parents, with subtrees of a handy size, and if possible fitter than both."""
    record = state.breeding
    assert record
    gained = state.fitness[: len(record.cuts)] > record.fitness[record.parents].max(axis=1)
    bulk = sizes(before.genomes)[record.parents].max(axis=1)
    shortlist = np.lexsort([bulk, ~gained, record.cuts.min(axis=1) <= 0])[:SHORTLIST].tolist()

    def awkwardness(child: int) -> float:
        misfits = map(_misfit, before.genomes[record.parents[child]], record.cuts[child])
        return float(sum(misfits) + bulk[child] / 8 - 4 * gained[child])

    return int(min(shortlist, key=awkwardness))


@lru_cache(1)
def legible_mutant(state: State) -> int | None:
    record = state.breeding
    assert record
    nodes: dict[int, int] = dict(record.mutations.tolist())
    shortlist = sorted(nodes, key=lambda child: len(record.crossed[child]))[:SHORTLIST]

    def awkwardness(child: int) -> int:
        return sum(_misfit(trees[child], nodes[child]) for trees in (record.crossed, state.genomes))

    return min(shortlist, key=awkwardness, default=None)


@lru_cache(64)
def ends_of(program: Program) -> list[int]:
    """Just past each node's subtree."""
    ends: list[int] = plant([program]).ends[:-1].tolist()
    return ends


def _misfit(program: Program, node: int) -> int:
    """How far a subtree is from a handy size. A lone leaf or the whole tree teaches least."""
    size = ends_of(program)[node] - node
    return abs(size - HANDY) + 8 * (size == 1 or node <= 0)
