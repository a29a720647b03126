"""Nearest neighbours by the plain definition: measure every distance, and keep the smallest."""

import numpy as np

from sandbox.core.arrays import Floats, Ints


def distances(these: Floats, those: Floats, metric: str) -> Floats:
    """A row for each of `these`, and a column for each of `those`."""
    across, up = (these[:, None, axis] - those[:, axis] for axis in (0, 1))
    if metric == "manhattan":
        return np.asarray(np.abs(across) + np.abs(up))
    if metric == "chebyshev":
        return np.asarray(np.maximum(np.abs(across), np.abs(up)))
    return np.asarray(np.sqrt(across**2 + up**2))


def nearest_among(positions: Floats, of: Ints, among: Ints, k: int, metric: str) -> Ints:
    """A row of k neighbours for each particle in `of`. `among` is sorted, and includes those."""
    apart = distances(positions[of], positions[among], metric)
    apart[np.arange(len(of)), among.searchsorted(of)] = np.inf  # none is its own neighbour
    return np.asarray(among[smallest_columns(apart, k)])


def smallest_columns(values: Floats, k: int) -> Ints:
    """Where each row's k smallest values are, from left to right."""
    next_smallest = np.partition(values, k, axis=1)[:, [k]]
    places = np.flatnonzero(values < next_smallest)
    if len(places) == k * len(values):
        return np.asarray(places % values.shape[1]).reshape(len(values), k)
    return np.sort(np.argpartition(values, k, axis=1)[:, :k], axis=1)  # slower, but it breaks ties
