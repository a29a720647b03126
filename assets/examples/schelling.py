"""Schelling: mild preferences sort a whole town.

Whoever has too few neighbours of their own kind moves to an empty house.
"""

import numpy as np

from sandbox import param


class Params:
    want = param(0.5, "Wanted alike", low=0, high=1, live=True)
    side = param(40, low=5, high=200)


def around(cells):
    """How many of each cell's eight neighbours are True."""
    ones = cells.astype(np.uint8)
    columns = np.roll(ones, 1, axis=0) + ones + np.roll(ones, -1, axis=0)
    squares = np.roll(columns, 1, axis=1) + columns + np.roll(columns, -1, axis=1)
    return squares - ones


def alike(town):
    blue, orange = around(town == 1), around(town == 2)
    return np.where(town == 1, blue, orange) / np.maximum(blue + orange, 1)


def init(params, rng):
    return rng.choice(3, (params.side, params.side), p=[0.1, 0.45, 0.45])


def step(town, params, rng):
    free = (town == 0) | (alike(town) < params.want)
    town[free] = rng.permutation(town[free])
    return town


def draw(canvas, town, params):
    canvas.grid(town, ["card", "blue", "orange"])


def metrics(town, params):
    return {"alike": alike(town)[town > 0].mean()}
