"""Round outlines, for figures and for rings on a map."""

import numpy as np

from sandbox.core.geometry import Point


def oval(centre: Point, long: float, wide: float, tilt: float = 0, arc: float = 360) -> list[Point]:
    """An ellipse, or that many degrees of one, turned by `tilt` degrees."""
    around = np.radians(np.linspace(0, arc, 73))
    rim = (long * np.cos(around) + 1j * wide * np.sin(around)) * np.exp(1j * np.radians(tilt))
    return [(centre[0] + z.real, centre[1] + z.imag) for z in rim.tolist()]


RING = np.array(oval((0, 0), 1, 1))
