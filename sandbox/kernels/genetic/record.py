"""Who is paired with whom, and the record of a generation's breeding that Explain draws."""

from dataclasses import dataclass, field

import numpy as np

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.kernels.genetic.selection import Selection


@dataclass(frozen=True)
class Breeding:
    """Who bred with whom. The new generation is the children in order, then the elite.

    Choices 2k and 2k + 1 of the selection are a couple. Either they have child k alone, or
    they have the siblings 2k and 2k + 1.
    """

    fitness: Floats  # of the old generation, as selection saw it
    selection: Selection
    parents: Ints  # for each child: its first parent and its second
    cuts: Array  # for each child: what its crossover returned, or `UNCUT` for a copy
    crossed: Array  # the children before mutation
    mutations: Ints  # (child, gene) pairs
    elite: Ints
    crossover: str = field(default="one-point", compare=False)  # which says how to read the cuts

    def choices(self, child: int) -> tuple[int, int]:
        """Which of the selection's choices gave a child its parents."""
        return (2 * child, 2 * child + 1) if self._only_children else (child, child ^ 1)

    def sibling(self, child: int) -> int | None:
        return None if self._only_children or child ^ 1 >= len(self.parents) else child ^ 1

    @property
    def _only_children(self) -> bool:
        return len(self.selection.chosen) == 2 * len(self.parents)


def parents_needed(children: int, crossover: str, siblings: bool = True) -> int:
    """One for each sibling or copy, in whole couples; and two for an only child."""
    if siblings or crossover == "none":
        return children + children % 2
    return 2 * children


def couples(chosen: Ints, children: int) -> Ints:
    """Pair off the chosen, into a row of two parents for each child.

    With too few couples for a child each, every couple has two, with the parents' roles swapped.
    """
    pairs = chosen.reshape(-1, 2)
    if len(pairs) == children:
        return pairs
    return np.column_stack([chosen, pairs[:, ::-1].ravel()])[:children]
