"""How six legs move a body. Each function takes one gait, or a row for each of many.

A gait has two genes for each leg: the tick at which it lifts, and the ticks that it stays up.
"""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from sandbox.core.arrays import Bools, Floats, Ints

LEGS = ("L1", "L2", "L3", "R1", "R2", "R3")  # left and right, from the front
RING = [0, 1, 2, 5, 4, 3]  # the legs in order around the body
CYCLE = 12  # ticks
STROKE = 6  # how far a leg can swing
LIFTS, AIR_TIMES = np.s_[..., 0::2], np.s_[..., 1::2]


def raised(gaits: Ints, tick: int) -> Bools:
    return np.asarray((tick - gaits[LIFTS]) % CYCLE < gaits[AIR_TIMES])


def stands(up: Bools, load: int) -> Bools:
    """No two neighbours are raised, and enough legs are down to bear the load."""
    ring = up[..., RING]
    topples = (ring & np.roll(ring, 1, axis=-1)).any(axis=-1)
    return np.asarray(~topples & ((~up).sum(axis=-1) >= load))


def walk(gaits: Ints, load: int) -> Iterator[tuple[Bools, Floats]]:
    """Tick after tick, from spent strokes: the legs that push, and how far the body advances."""
    stroke = np.zeros_like(gaits[LIFTS])  # how far each leg can still push
    for tick in count():
        up = raised(gaits, tick)
        standing = stands(up, load)[..., None]  # on a fallen tick nothing moves
        swinging = standing & up & (stroke < STROKE)
        pushing = standing & ~up & (stroke > 0)
        stroke = stroke + swinging - pushing
        lowered = (~up).sum(axis=-1)
        yield pushing, pushing.sum(axis=-1) / np.maximum(lowered, 1)


def speed(gaits: Ints, load: int) -> Floats:
    """The mean advance over the third cycle, rounded so that equal gaits tie exactly."""
    third_cycle = islice(walk(gaits, load), 2 * CYCLE, 3 * CYCLE)
    return np.asarray(np.mean([advance for _, advance in third_cycle], axis=0).round(12))


def bound(load: int) -> float:
    """No gait is faster: a leg pushes only as far as it has swung, and few can swing at once."""
    return (len(LEGS) - load) / load
