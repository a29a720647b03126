"""Epidemic: the ill infect those who wander near.

Everyone takes a random step. The ill recover in time, and do not fall ill again.
"""

import numpy as np

from sandbox import param

WELL, ILL, RECOVERED = 0, 1, 2


class Params:
    people = param(400, low=10, high=2000)
    reach = param(0.03, "Reach of infection", low=0, high=0.1, live=True)
    recovery = param(0.05, "Chance of recovery", low=0.01, high=1, live=True)


def init(params, rng):
    health = np.full(params.people, WELL)
    health[:3] = ILL
    return {"places": rng.random((params.people, 2)), "health": health}


def step(state, params, rng):
    places = np.clip(state["places"] + rng.normal(0, 0.01, (params.people, 2)), 0, 1)
    health = state["health"]
    ill = health == ILL
    distances = np.linalg.norm(places[:, None] - places[ill], axis=2)
    health[(health == WELL) & (distances < params.reach).any(axis=1)] = ILL
    health[ill & (rng.random(params.people) < params.recovery)] = RECOVERED
    return {"places": places, "health": health}


def draw(canvas, state, params):
    for health, colour in [(WELL, "blue"), (RECOVERED, "green"), (ILL, "orange")]:
        canvas.points(state["places"][state["health"] == health], colour)


def metrics(state, params):
    well, ill, recovered = np.bincount(state["health"], minlength=3)
    return {"well": well, "ill": ill, "recovered": recovered}


def done(state, params):
    return ILL not in state["health"]
