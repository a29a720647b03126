"""Growing trees at random, and grafting them on one another."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Ints
from sandbox.kernels.robot.forest import plant, population, sizes
from sandbox.kernels.robot.programs import ARITY, IF, LARGEST, NAMES

DEEPEST = 17
BUD = len(NAMES)  # a place where a node has yet to grow
UNCUT = -1


def ramped(count: int, shallowest: int, deepest: int, rng: Generator) -> Array:
    """Ramped half-and-half: of each depth, half the trees are full and half may stop short."""
    depth, full = rng.integers(shallowest, deepest + 1, count), rng.random(count) < 0.5
    codes, tree = np.full(count, BUD, np.uint8), np.arange(count)
    for level in range(deepest + 1):
        buds = np.flatnonzero(codes == BUD)
        last = depth[tree[buds]] == level
        forks = ~last & (full[tree[buds]] | (level < shallowest))
        codes[buds] = rng.integers(np.where(forks, IF, 0), np.where(last, IF, len(NAMES)))
        room = np.ones(len(codes), int)
        room[buds] += ARITY[codes[buds]]  # a function is followed by a bud for each child
        grown = np.full(room.sum(), BUD, np.uint8)
        grown[room.cumsum() - room] = codes
        codes, tree = grown, tree.repeat(room)
    text, edges = codes.tobytes(), np.searchsorted(tree, np.arange(count + 1)).tolist()
    return population([text[start:end] for start, end in pairwise(edges)])


def cross(parents: Array, rng: Generator) -> tuple[Array, Ints]:
    """Each couple swaps a random subtree. Also returns the node each child lost, and gained."""
    nodes, mates = rng.integers(sizes(parents)), np.arange(len(parents)) ^ 1
    children, took = graft(parents, nodes, mates, nodes[mates])
    return children, np.where(took[:, None], np.column_stack([nodes, nodes[mates]]), UNCUT)


def regrow(parents: Array, rng: Generator) -> tuple[Array, Ints]:
    """Each has a random subtree replaced by a new one, 1 to 4 deep. Also returns where."""
    count, nodes = len(parents), rng.integers(sizes(parents))
    trees = np.concatenate([parents, ramped(count, 1, 4, rng)])
    mutants, took = graft(trees, nodes, count + np.arange(count), np.zeros(count, int))
    return mutants, np.where(took, nodes, UNCUT)


def graft(trees: Array, nodes: Ints, donors: Ints, scions: Ints) -> tuple[Array, Array]:
    """In tree i, replace the subtree at nodes[i] by that at scions[i] of tree donors[i].

    Also returns which grafts took: a tree that would grow too deep or too large stays as it was.
    """
    forest, text = plant(trees), b"".join(trees)
    roots = forest.roots[: len(nodes)]
    cut, scion = roots + nodes, forest.roots[donors] + scions
    slices = np.array([roots, cut, scion, forest.ends[scion], forest.ends[cut], forest.ends[roots]])
    grafts = population(
        [text[a:b] + text[c:d] + text[e:f] for a, b, c, d, e, f in slices.T.tolist()]
    )
    took = (forest.depths()[cut] + forest.heights[scion] <= DEEPEST) & (sizes(grafts) <= LARGEST)
    return np.where(took, grafts, trees[: len(nodes)]), took
