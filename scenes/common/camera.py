"""Pan and zoom, for pictures larger than the screen."""

from dataclasses import replace

from sandbox.core.geometry import Box
from sandbox.core.view import Pointer, View

NOTCH = 1.25


def steer(pointer: Pointer, view: View, nearest: float, furthest: float) -> View:
    """The wheel zooms about the pointer, to a width between the two given; a drag pans."""
    seen = pointer.box
    if pointer.kind == "scroll":
        width = min(furthest, max(nearest, seen.width / NOTCH**pointer.notches))
        zoom, (x, y) = width / seen.width, seen.centre
        centre = pointer.x + (x - pointer.x) * zoom, pointer.y + (y - pointer.y) * zoom
        return replace(view, camera=Box.centred(centre, width, seen.height * zoom))
    if pointer.kind == "drag":
        x, y = (view.camera or seen).centre
        centre = x + pointer.last[0] - pointer.x, y + pointer.last[1] - pointer.y
        return replace(view, camera=Box.centred(centre, seen.width, seen.height))
    return view
