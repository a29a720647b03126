"""A population in the plane of its two objectives. Both are held as numbers to minimise."""

from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.axes import plot
from sandbox.core.canvas import Canvas, Tint
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box, Point

FRONT = Symbol("Pareto front", "green")
DOMINATED = Symbol("dominated", "muted")
CHOSEN = Symbol("chosen", "ink", "ring")
VOLUME = Symbol("hypervolume", Tint("green", 0.16), "square")
TRUE_FRONT = Symbol("best possible", "kraft", None)
MARGIN = 0.06  # of the data's extent


class Axis(NamedTuple):
    label: str
    sign: int = 1  # −1 for an objective that is maximised, and so is held as its negative

    @property
    def title(self) -> str:
        return f"{self.label}: {'lower' if self.sign > 0 else 'higher'} is better"


class Plane(NamedTuple):
    """How a problem is plotted. Its points are also numbers to minimise."""

    x: Axis
    y: Axis
    reference: Point | None = None  # of the hypervolume
    true_front: Floats | None = None

    def places(self, objectives: Floats | Point) -> Floats:
        """The objectives as they are plotted, with the problem's own signs."""
        return np.asarray(np.asarray(objectives)[..., :2] * (self.x.sign, self.y.sign) + 0.0)


def defined(objectives: Floats) -> Floats:
    return np.asarray(objectives[np.isfinite(objectives).all(axis=1)])


def draw_axes(canvas: Canvas, box: Box, plane: Plane, objectives: Floats) -> Canvas:
    """Axes that hold those objectives, the true front and the reference point."""
    parts = [objectives[:, :2], plane.true_front, plane.reference]
    known = defined(np.vstack([part for part in parts if part is not None]))
    data = Box.around(plane.places(known) if len(known) else [(0, 0)])
    across = max(data.width, 1e-6 * abs(data.left)) or 1
    up = max(data.height, 1e-6 * abs(data.bottom)) or 1
    axes = plot(
        canvas, box, data.inset(-MARGIN * across, -MARGIN * up), plane.x.title, plane.y.title
    )
    return axes.clipped()


def draw_hypervolume(axes: Canvas, plane: Plane, front: Floats) -> None:
    """The staircase that a sorted front dominates."""
    if plane.reference is None:
        return
    inside = front[(front < plane.reference).all(axis=1)]
    if len(inside):
        x = np.append(inside[:, 0], plane.reference[0]).repeat(2)
        y = np.concatenate([plane.reference[1:], inside[:, 1].repeat(2), plane.reference[1:]])
        stairs = plane.places(np.column_stack([x, y]))
        axes.polygon(stairs, VOLUME.colour)
        axes.line(stairs[:-1], Tint("green", 0.5), 2)


def draw_dominated_region(axes: Canvas, plane: Plane, place: Floats) -> None:
    """Outline the region that is worse than this place in both objectives."""
    corner = axes.box.at(plane.x.sign > 0, plane.y.sign > 0)
    x, y = place
    axes.line([(corner[0], y), (x, y), (x, corner[1])], "ink", 2, dash=8)


def mark_size(count: int) -> float:
    return 20 if count <= 50 else 13 if count <= 200 else 8
