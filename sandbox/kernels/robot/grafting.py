"""`programs.graft` for thousands of trees at once, with the limits on their depth and size.

Finding where a subtree ends is the slow part, so `PackedTrees` finds all the ends at once.
"""

import numpy as np

from sandbox.core.arrays import Array, Bools, Ints
from sandbox.kernels.robot.forest import as_array, pack_programs, sizes
from sandbox.kernels.robot.programs import DEEPEST, LARGEST


def graft_all(trees: Array, nodes: Ints, donors: Ints, donor_nodes: Ints) -> tuple[Array, Bools]:
    """In tree i, replace the subtree at nodes[i] by that at donor_nodes[i] of tree donors[i].

    It also returns which were replaced, since a tree that would grow too deep or too large stays as
    it was.
    """
    # A fit tree is chosen many times, but it is packed only once.
    numbers = {tree: number for number, tree in enumerate(dict.fromkeys(trees.tolist()))}
    forest = pack_programs(list(numbers))
    roots = forest.roots[list(map(numbers.__getitem__, trees.tolist()))]

    root = roots[: len(nodes)]
    cut = root + nodes
    new = roots[donors] + donor_nodes
    slices = np.array([root, cut, new, forest.ends[new], forest.ends[cut], forest.ends[root]])
    text = forest.codes.tobytes()
    pieces = zip(*slices.tolist(), strict=True)
    grafts = as_array([text[a:b] + text[c:d] + text[e:f] for a, b, c, d, e, f in pieces])

    is_shallow = forest.depths()[cut] + forest.heights[new] <= DEEPEST
    replaced = is_shallow & (sizes(grafts) <= LARGEST)
    return np.where(replaced, grafts, trees[: len(nodes)]), replaced
