"""Outlines to throw darts at, each a row of (x, y) for every corner, all within ±1."""

import numpy as np

from sandbox.core.arrays import Floats


def _round(radii: Floats | float, angles: Floats) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


_TURN = np.linspace(0, 2 * np.pi, 180, endpoint=False)
_WOBBLE = 0.17 * np.sin(3 * _TURN + 0.6) + 0.13 * np.cos(5 * _TURN) + 0.06 * np.sin(8 * _TURN + 1)
_TEETH = np.column_stack([np.linspace(0.68, -0.68, 15), 0.86 - 0.12 * (np.arange(15) % 2)])

OUTLINES = {
    "squiggle": _round(0.68 + _WOBBLE, _TURN),
    "circle": _round(1, _TURN),
    "bag": np.array([(-0.62, -0.86), (0.62, -0.86), (0.74, -0.5), *_TEETH, (-0.74, -0.5)]),
    "drawn": _round(1, np.radians(90 + 144 * np.arange(5))) - (0, 0.09),  # until one is: a star
}
