"""The ground that ants walk on. Points are numbered row by row from the floor; food is on top."""

from dataclasses import dataclass

import numpy as np

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.core.geometry import Point

DIRECTIONS = np.array([(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)])


@dataclass(frozen=True)
class Grid:
    walls: Bools  # by y, then x
    places: Ints  # each point's (x, y)
    neighbours: Ints  # for each point and direction; the point itself where the way is barred
    to_food: Floats  # by the shortest route, which no ant is told; infinite where there is none

    @property
    def food(self) -> Bools:
        return np.asarray(self.places[:, 1] == len(self.walls) - 1)

    @property
    def ways(self) -> Bools:
        """For each point and direction, whether an ant can go that way."""
        return np.asarray(self.neighbours != np.arange(len(self.places))[:, None])

    def lengths(self, paths: Ints) -> Floats:
        moves = np.diff(self.places[paths], axis=-2)
        return np.asarray(np.hypot(moves[..., 0], moves[..., 1]).sum(axis=-1))

    def directions(self, path: Ints) -> Ints:
        return np.asarray((self.neighbours[path[:-1]] == path[1:, None]).argmax(axis=1))

    def allows(self, path: Ints) -> bool:
        return bool((self.neighbours[path[:-1]] == path[1:, None]).any(axis=1).all())


def survey(walls: Bools) -> Grid:
    """No way leads off the grid, into a wall, or between two walls that touch at a corner."""
    points = np.arange(walls.size)[:, None]
    y, x = np.divmod(points, walls.shape[1])
    to_x, to_y = x + DIRECTIONS[:, 0], y + DIRECTIONS[:, 1]
    fenced = np.pad(walls, (0, 1), constant_values=True)  # index -1 wraps round to the fence
    barred = fenced[y, x] | fenced[to_y, to_x] | (fenced[y, to_x] & fenced[to_y, x])
    neighbours = np.where(barred, points, to_y * walls.shape[1] + to_x)
    to_food = _spread(np.where(y[:, 0] == len(walls) - 1, 0, np.inf), neighbours)
    return Grid(walls, np.hstack([x, y]), neighbours, to_food)


def _spread(distances: Floats, neighbours: Ints) -> Floats:
    """Bellman and Ford: go by way of a neighbour wherever that is shorter, until it never is."""
    strides = np.hypot(*DIRECTIONS.T)
    while ((through := (distances[neighbours] + strides).min(axis=1)) < distances).any():
        distances = np.minimum(distances, through)
    return distances


def stroke(shape: tuple[int, ...], start: Point, end: Point) -> Bools:
    """The points along a line where a wall may stand: neither the floor nor the food."""
    rows, columns = shape
    first, last = np.clip([start, end], -1, (columns, rows)).round()
    x, y = np.linspace(first, last, int(np.abs(last - first).max()) + 1).round().astype(int).T
    inside = (x >= 0) & (x < columns) & (y > 0) & (y < rows - 1)
    struck = np.zeros(shape, bool)
    struck[y[inside], x[inside]] = True
    return struck
