"""Walkers: a stored run names this file."""

from sandbox import param


class Params:
    stride = param(1, low=0, high=5, live=True)


def init(params, rng):
    return rng.integers(10, size=(6, 2))


def step(places, params, rng):
    return places + params.stride * rng.integers(-1, 2, places.shape)


def click(places, params, rng, x, y):
    places[0] = x, y
