"""Forest fire: trees grow slowly and burn fast.

A tree catches fire from a burning neighbour, or from lightning. Click to start a fire.
"""

import numpy as np

from sandbox import param

EMPTY, TREE, FIRE = 0, 1, 2


class Params:
    growth = param(0.01, low=0, high=0.1, live=True)
    lightning = param(0.0002, low=0, high=0.01, live=True)
    side = param(60, low=5, high=300)


def init(params, rng):
    return rng.choice([EMPTY, TREE], (params.side, params.side))


def step(forest, params, rng):
    fire = np.pad(forest == FIRE, 1)
    beside_fire = fire[:-2, 1:-1] | fire[2:, 1:-1] | fire[1:-1, :-2] | fire[1:-1, 2:]
    luck = rng.random(forest.shape)
    catches = (forest == TREE) & (beside_fire | (luck < params.lightning))
    grows = (forest == EMPTY) & (luck < params.growth)
    forest[forest == FIRE] = EMPTY
    forest[catches] = FIRE
    forest[grows] = TREE
    return forest


def draw(canvas, forest, params):
    canvas.grid(forest, ["card", "green", "orange"])


def metrics(forest, params):
    return {"trees": np.mean(forest == TREE), "burning": np.mean(forest == FIRE)}


def click(forest, params, rng, x, y):
    forest[y, x] = FIRE
    return forest
