"""What lies inside a closed outline, and its exact area, even where it crosses itself.

A point is inside unless the outline's turns round it, clockwise less anticlockwise, come to 0.
So both loops of an 8 count, and the middle of a five-pointed star counts once. The shoelace
formula would give the 8 no area, and count the middle of the star twice.
"""

import numpy as np

from sandbox.core.arrays import Bools, Floats, Ints

MOST_CORNERS = 256  # the work of `area` can grow with the cube of their number


def contains(corners: Floats, points: Floats) -> Bools:
    """Walk right from each point, adding 1 for an edge that goes up and −1 for one going down."""
    x, direction = crossings(corners, points[:, 1])
    return np.asarray((direction * (x > points[:, :1])).sum(axis=1) != 0)


def area(corners: Floats) -> float:
    """Slice at every corner and knot. Each slice is then trapezia: height times middle width."""
    cuts = np.unique(np.concatenate([corners[:, 1], knots(corners)]))
    slices, left, right = spans(corners, (cuts[:-1] + cuts[1:]) / 2)
    return float(np.sum(np.diff(cuts)[slices] * (right - left)))


def spans(corners: Floats, heights: Floats) -> tuple[Ints, Floats, Floats]:
    """The stretches inside the outline at those heights: which height, left end and right end."""
    x, direction = crossings(corners, heights)
    order = x.argsort(axis=1)
    x, direction = np.take_along_axis(x, order, 1), np.take_along_axis(direction, order, 1)
    rows, edges = np.nonzero(direction.cumsum(axis=1))
    return rows, x[rows, edges], x[rows, edges + 1]


def crossings(corners: Floats, heights: Floats) -> tuple[Floats, Ints]:
    """Where each edge meets each height, and whether it passes up (1), down (−1) or not at all."""
    (x, y), (next_x, next_y) = corners.T, np.roll(corners, -1, axis=0).T
    level = heights[:, None]
    direction = (y <= level).astype(np.int8) - (next_y <= level)
    slope = (next_x - x) / np.where(next_y == y, 1, next_y - y)
    return np.where(direction, x + (level - y) * slope, np.inf), direction


def knots(corners: Floats) -> Floats:
    """The heights at which two edges cross."""
    along = np.roll(corners, -1, axis=0) - corners
    gap = corners - corners[:, None]
    turn = _cross(along[:, None], along)
    with np.errstate(divide="ignore", invalid="ignore"):  # parallel edges never cross
        first, second = _cross(gap, along) / turn, _cross(gap, along[:, None]) / turn
    edge, other = np.nonzero(np.triu((first > 0) & (first < 1) & (second > 0) & (second < 1)))
    return np.asarray(corners[edge, 1] + first[edge, other] * along[edge, 1])


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
