"""The champion and those before it race out of a paper bag."""

from collections.abc import Sequence

import numpy as np

from sandbox.core.canvas import SMALL, Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.kernels.walker.walking import bound
from scenes.walker.cast import LANES, Entrant
from scenes.walker.insect import camera, draw_sketch, pose

LENS = camera(0, 56)
LANE = 16  # wide, in the walker's own lengths
NOSE = 12  # the room that a walker needs before and behind its middle
HURRY = 3  # times as fast as the close-up, for a walker of speed 1
REST = 1.15  # times as long as the fastest gait needs, before the race starts again
TEETH = 16


def draw_race(
    canvas: Canvas, entrants: Sequence[Entrant], shown: Entrant, time: float, load: int
) -> None:
    """It stops when the fastest gait that there could be would reach the line."""
    room = canvas.measure("Generation 100", SMALL, bold=True) + canvas.measure("0.000", SMALL) + 30
    names, track = canvas.box.cut_left(room, gap=12)
    scale = min(track.height / LANES / LANE, 4.6)
    course = track.width / scale - 2 * NOSE
    lap = course / bound(load)
    raced = min(time * HURRY / np.sqrt(bound(load)) % (lap * REST), lap)

    rows = canvas.box.rows(*[1] * LANES)
    for row in rows[::2]:
        canvas.rect(row, Tint("muted", 0.07), radius=8)
    _draw_bag(canvas, track.cut_left(2 * NOSE * scale)[0])
    line = track.cut_right(18)[0]
    canvas.cells(np.indices((2 * TEETH, 2)).sum(axis=0) % 2, line, ["card", "muted"])
    for lane, (entrant, row) in enumerate(zip(entrants, rows, strict=False)):
        canvas.zone("lane", row, lane)
        y = row.centre[1]
        lit = entrant == shown
        speed = f"{entrant.stride.speed:.3f}"
        fit = names.width - canvas.measure(speed, SMALL) - 20
        canvas.text(entrant.label, (names.left + 10, y), SMALL, anchor="left", bold=lit, fit=fit)
        canvas.text(speed, (names.right, y), SMALL, "muted", anchor="right")
        start = track.left + NOSE * scale
        x = start + float(entrant.stride.travelled(raced)) * scale
        canvas.line([(start, y), (x, y)], Tint(entrant.colour, 0.35), 4)
        around = Box.centred((x, y), 2 * NOSE * scale, 2 * NOSE * scale)
        world = canvas.world(Box.centred((0, 0.8), 2 * NOSE, 2 * NOSE), around)
        draw_sketch(world, LENS, pose(entrant.stride, raced), entrant.colour)


def _draw_bag(canvas: Canvas, box: Box) -> None:
    """On its side, with a pinked mouth."""
    box = box.inset(0, 3)
    heights = np.linspace(box.bottom, box.top, 2 * TEETH + 1)
    mouth = np.column_stack([box.right - 8 * (np.arange(len(heights)) % 2), heights])
    canvas.polygon([box.at(0, 0), *mouth, box.at(0, 1)], "bag")
    canvas.line([box.at(1, 0), box.at(0, 0), box.at(0, 1), box.at(1, 1)], "kraft", 5)
