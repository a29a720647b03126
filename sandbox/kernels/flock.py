"""Particles that follow their nearest neighbours look for the way out of a paper bag.

Each jitters, finds the mean m of its k nearest neighbours, and moves along each axis by

    (m − x) × (U(−½, ½) + pull)

With no pull it is as likely to back away from them as to approach. Nothing here knows where the
way out is, so a real pull only holds the flock together.

After Buontempo, Genetic Algorithms and Machine Learning for Programmers.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param

MOST_PARTICLES = 2000  # each measures its distance to every other
TRAILED, TRAIL = 12, 100  # particles that leave a trail, and its length in steps


@dataclass(frozen=True)
class Params(Parameters):
    pull: float = param(
        0, "Pull", "Bias toward the neighbours, or away from them", low=-0.5, high=1, live=True
    )
    neighbours: int = param(5, "Neighbours", "How many each follows", low=0, high=50, live=True)
    particles: int = param(10, "Particles", "At the start", low=1, high=MOST_PARTICLES)
    jitter: float = param(
        2.5, "Jitter", "The largest random move along an axis", low=0, high=100, live=True
    )
    metric: str = param(
        "euclidean",
        "Distance",
        "As the crow flies, along the axes, or the larger of the two gaps",
        choices=("euclidean", "manhattan", "chebyshev"),
        live=True,
    )
    bag: float = param(600, "Bag side", "Its width and height", low=50, high=2000)


@dataclass(frozen=True)
class State:
    positions: Floats  # a row of (x, y) for each particle; the centre of the bag is (0, 0)
    trails: Floats  # (steps, particles, 2), oldest first
    time: int = 0
    variance: float = 0  # along one axis, had there been nothing but jitter


def init(params: Params, rng: Generator) -> State:
    positions = np.zeros((params.particles, 2))
    return State(positions, positions[None, :TRAILED].copy())


def step(state: State, params: Params, rng: Generator) -> State:
    shape, moving = state.positions.shape, ~outside(state.positions, params)[:, None]
    positions = state.positions + moving * rng.uniform(-params.jitter, params.jitter, shape)
    neighbours = nearest(positions, params)
    if neighbours.size:
        toward = positions[neighbours].mean(axis=1) - positions
        positions = positions + moving * toward * (rng.uniform(-0.5, 0.5, shape) + params.pull)
    trails = np.concatenate([state.trails[1 - TRAIL :], positions[None, :TRAILED]])
    return State(positions, trails, state.time + 1, state.variance + params.jitter**2 / 3)


def distances(these: Floats, those: Floats, metric: str) -> Floats:
    """A row for each of `these`, and a column for each of `those`."""
    across, up = (np.abs(these[:, None, axis] - those[:, axis]) for axis in (0, 1))
    if metric == "manhattan":
        return np.asarray(across + up)
    if metric == "chebyshev":
        return np.asarray(np.maximum(across, up))
    return np.asarray(np.sqrt(across**2 + up**2))


def nearest(positions: Floats, params: Params, of: Ints | None = None) -> Ints:
    """A row of neighbours for each particle, or for those named. None is its own neighbour."""
    of = np.arange(len(positions)) if of is None else of
    apart = distances(positions[of], positions, params.metric)
    apart[np.arange(len(of)), of] = np.inf
    k = min(params.neighbours, len(positions) - 1)
    # Sorted, since the order of a partition varies with the processor, and a sum with the order.
    return np.sort(np.argpartition(apart, k, axis=1)[:, :k], axis=1)


def outside(positions: Floats, params: Params) -> Bools:
    return np.asarray(np.abs(positions).max(axis=1) > params.bag / 2)


def metrics(state: State, params: Params) -> Metrics:
    """Root mean square distances: the spread from the flock's own centre, the distance from the
    bag's, and what theory gives for each by jitter alone."""
    return {
        "escaped": float(outside(state.positions, params).mean()),
        "spread": float(np.sqrt(state.positions.var(axis=0).sum())),
        "distance": float(np.sqrt(2 * np.mean(state.positions**2))),
        "alone": float(np.sqrt(2 * state.variance)),
        "spread_alone": float(np.sqrt(2 * state.variance * (1 - 1 / len(state.positions)))),
    }


def done(state: State, params: Params) -> bool:
    return bool(outside(state.positions, params).all())


def result(state: State, params: Params) -> Result:
    return {"particles": len(state.positions), "centre": state.positions.mean(axis=0).tolist()}


def add(state: State, params: Params, rng: Generator, x: float, y: float) -> State:
    """One more particle, inside the bag."""
    if len(state.positions) >= MOST_PARTICLES:
        raise InputError(f"A flock has at most {MOST_PARTICLES:,} particles.")
    place = np.clip([[x, y]], -params.bag / 2, params.bag / 2)
    waited = np.tile(place, (len(state.trails), 1, 1))
    trails = np.concatenate([state.trails, waited], axis=1)[:, :TRAILED]
    return replace(state, positions=np.concatenate([state.positions, place]), trails=trails)
