"""Drawing a shape with the mouse. The stroke lives in the view until the button comes up."""

from dataclasses import replace

import numpy as np

from sandbox.core.actions import Change
from sandbox.core.arrays import Floats
from sandbox.core.scene import Response, Say
from sandbox.core.view import Pointer, View
from sandbox.formats.outlines import write_outline
from sandbox.kernels.darts.outlines import MOST_CORNERS, area

GRAIN = 1000  # a stroke is kept as whole numbers, this many to a unit
SMALLEST = 0.002  # an area below this was a click or a slip


def stroke(view: View) -> Floats:
    """The points drawn so far."""
    flat = [max(-GRAIN, min(GRAIN, n)) for n in view.option("stroke", (0,))[: 2 * MOST_CORNERS]]
    return np.array([n / GRAIN for n in flat[: len(flat) // 2 * 2]]).reshape(-1, 2)


def draw_with(pointer: Pointer, view: View) -> Response:
    here = np.clip([(pointer.x, pointer.y)], -1, 1)
    points = here if pointer.kind == "press" else _thinned(np.vstack([stroke(view), here]))
    if pointer.kind in ("press", "drag"):
        return view.choosing(stroke=tuple(round(n * GRAIN) for n in points.ravel().tolist()))
    if pointer.kind != "release":
        return None
    lifted = replace(view, options={})
    if area(points) < SMALLEST:
        return lifted, Say("Hold the button down and draw a loop.")
    return lifted, Change("outline", write_outline(points)), Change("shape", "drawn")


def _thinned(points: Floats) -> Floats:
    """Once there are too many, drop the corner that cuts off least (Visvalingam's rule)."""
    if len(points) <= MOST_CORNERS:
        return points
    (x, y), (next_x, next_y) = (points[1:-1] - points[:-2]).T, (points[2:] - points[1:-1]).T
    return np.delete(points, 1 + np.abs(x * next_y - y * next_x).argmin(), axis=0)
