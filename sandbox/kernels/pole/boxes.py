"""A controller is a table: for each box of percepts, one bit says which way to push."""

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.pole.cart import FORCE, advance, failed

CUTS = (
    np.array([-0.8, 0.8]),  # x
    np.array([-0.5, 0.5]),  # its speed
    np.radians([-6, -1, 0, 1, 6]),  # the angle
    np.radians([-50, 50]),  # its spin
)
BANDS = tuple(len(cuts) + 1 for cuts in CUTS)
BOXES = int(np.prod(BANDS))
PUSHES = np.array([-FORCE, FORCE])  # a 0 pushes left, and a 1 right
MOST_STEPS = 500


def box(carts: Floats) -> Ints:
    """The box that each cart is in. Its four bands are the digits of the box's number."""
    x, speed, angle, spin = map(np.ndarray.searchsorted, CUTS, carts)
    return np.asarray(np.ravel_multi_index((x, speed, angle, spin), BANDS))


def survival(genomes: Ints, starts: Floats) -> Ints:
    """The steps that each genome (a row) survives from each start (a column), all at once."""
    steps = np.full((len(genomes), starts.shape[1]), MOST_STEPS)
    genome, start = np.indices(steps.shape).reshape(2, -1)
    carts = starts[:, start]
    for step in range(MOST_STEPS):
        carts = advance(carts, PUSHES[genomes[genome, box(carts)]])
        down = failed(carts)
        if down.any():
            steps[genome[down], start[down]] = step
            if down.all():
                break
            genome, start, carts = genome[~down], start[~down], carts.compress(~down, axis=1)
    return steps
