"""Which genes a child has from which parent."""

from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Array, Bools, Ints
from scenes.common.breeding.species import Shade


class Heredity(NamedTuple):
    of_first: Bools  # the genes that A passed on
    of_second: Bools
    shades: Ints  # of the child's genes


def by_swapping(swapped: Bools) -> Heredity:
    """Every gene keeps its place, and those that were swapped are B's."""
    return Heredity(~swapped, swapped, np.where(swapped, Shade.SECOND, Shade.FIRST))


def by_likeness(first: Array, second: Array, child: Array) -> Heredity:
    """For a crossover that leaves no cuts: a gene is of the parent that has it in that place."""
    of_first, of_second = child == first, child == second
    cases = [of_first & of_second, of_first, of_second]
    shades = np.select(cases, [Shade.PLAIN, Shade.FIRST, Shade.SECOND], Shade.NEW)
    return Heredity(of_first, of_second, shades)
