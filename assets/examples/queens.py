"""N queens: no queen may attack another.

Gene i is the row of the queen in column i. In a permutation no two share a row, so only the
diagonals matter. Fitness is minus the number of pairs that share one.
"""

import numpy as np

from sandbox import permutation

N = 12

genome = permutation(N)
goal = 0


def attacks(rows):
    """A table of which queens share a diagonal."""
    columns = np.arange(N)
    apart = abs(columns[:, None] - columns)
    return (abs(rows[:, None] - rows) == apart) & (apart > 0)


def fitness(rows):
    return -attacks(rows).sum() // 2


def draw(canvas, rows):
    squares = np.indices((N, N)).sum(axis=0) % 2
    canvas.grid(squares, ["card", "rule"])
    queens = np.column_stack([np.arange(N), rows])
    attacked = attacks(rows).any(axis=1)
    canvas.points(queens[~attacked], "ink", shape="star")
    canvas.points(queens[attacked], "red", shape="star")
