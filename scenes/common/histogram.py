"""A histogram under the curve that theory predicts for it."""

from itertools import pairwise

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import Canvas, Colour
from sandbox.core.geometry import Box


def tally(values: Floats, edges: Floats) -> Ints:
    """How many lie between each two of the evenly spaced edges. A third of np.histogram's time."""
    bins = len(edges) - 1
    place = np.clip((values - edges[0]) * (bins / (edges[-1] - edges[0])) + 1, 0, bins + 1)
    return np.bincount(place.astype(np.intp), minlength=bins + 2)[1:-1]


def bell(x: Floats, mean: Floats | float, variance: float) -> Floats:
    """The Gaussian density."""
    return np.asarray(np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance))


def draw_bars(
    axes: Canvas, edges: Floats, counts: Ints, colour: Colour, *, sideways: bool = False
) -> None:
    gap = min(axes.point[sideways], (edges[1] - edges[0]) / 10)
    for (low, high), amount in zip(pairwise(edges.tolist()), counts.tolist(), strict=True):
        if amount and sideways:
            axes.rect(Box(0, low + gap, amount, high - gap), colour)
        elif amount:
            axes.rect(Box(low + gap, 0, high - gap, amount), colour)
