"""A pole hinged on a cart, by the equations of Barto, Sutton and Anderson (1983).

`carts` has a row for each of x, its speed, the angle and its spin, and a column for each cart.
They are in metres, radians and seconds, and to the right is positive.
"""

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Floats

X, SPEED, ANGLE, SPIN = range(4)

GRAVITY = 9.8
CART_MASS = 1.0
POLE_MASS = 0.1
MASS = CART_MASS + POLE_MASS
HALF_LENGTH = 0.5
FORCE = 10.0
DT = 0.02

MOST_X = 2.4
MOST_ANGLE = np.radians(12)
UNREST = 0.05  # how far from 0 each of the four may start


def random_starts(count: int, rng: Generator) -> Floats:
    return rng.uniform(-UNREST, UNREST, (count, 4)).T


def advance(carts: Floats, force: Floats | float) -> Floats:
    """One step of Euler's method."""
    _, speed, angle, spin = carts
    sin, cos = np.sin(angle), np.cos(angle)
    drive = (force + POLE_MASS * HALF_LENGTH * spin**2 * sin) / MASS
    inertia = HALF_LENGTH * (4 / 3 - POLE_MASS / MASS * cos**2)
    angular_acceleration = (GRAVITY * sin - cos * drive) / inertia
    acceleration = drive - POLE_MASS * HALF_LENGTH / MASS * angular_acceleration * cos
    rates: Floats = np.array([speed, acceleration, spin, angular_acceleration])
    return carts + DT * rates


def failed(carts: Floats) -> Bools:
    """The cart has left the track, or the pole leans too far."""
    return np.asarray((np.abs(carts[X]) > MOST_X) | (np.abs(carts[ANGLE]) > MOST_ANGLE))
