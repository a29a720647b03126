"""The champion and those before it race out of a paper bag."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import SMALL, Canvas, Figure, Tint
from sandbox.core.geometry import Box
from sandbox.kernels.walker import CYCLE, speed_limit
from scenes.walker.insect import FEELER, SEGMENTS, camera, outline_of
from scenes.walker.shown import LANES, Racer
from scenes.walker.skeleton import pose
from scenes.walker.stride import Stride

LENS = camera(0, 56)
LANE = 16  # its width, in the walker's units
LARGEST = 4.6  # points for each of those units
NOSE = 12  # the room that a walker needs before and behind its middle
RACE_SPEED = 2.5  # times as fast as the close-up, for a walker of speed 1
REST = 1.15  # the race restarts after this multiple of the fastest gait's time
TEETH = 16
POSES_PER_TICK = 2  # the racers are small and quick, so they need few
SHELLS = [centre @ LENS + outline_of(radii, LENS) for centre, radii in SEGMENTS]
BODY = Figure(tuple(((shell / NOSE).tolist(), None) for shell in SHELLS))
FEELERS = np.array([FEELER, FEELER * (1, -1, 1)])


def draw_race(
    canvas: Canvas, entrants: Sequence[Racer], shown: Racer, time: float | None, load: int
) -> None:
    """The race stops when the fastest possible gait would reach the line.

    With no time given, that is the instant shown.
    """
    room = canvas.measure("Generation 100", SMALL, bold=True) + canvas.measure("0.000", SMALL) + 30
    track = canvas.box.trim(left=room + 12)
    scale = min(track.height / LANES / LANE, LARGEST)
    bag = track.cut_left(2 * NOSE * scale)[0]
    key = tuple(entrants), shown
    canvas.backdrop(key, partial(_draw_course, canvas, bag, entrants, shown))

    lap = (track.width - bag.width) / scale / speed_limit(load)
    raced = (
        lap
        if time is None
        else min(time * RACE_SPEED / np.sqrt(speed_limit(load)) % (lap * REST), lap)
    )
    for lane, (entrant, row) in enumerate(zip(entrants, _lanes(canvas), strict=False)):
        canvas.zone("lane", row, lane)
        start = np.array([bag.centre[0], row.centre[1] - scale])
        here = start + scale * np.array([entrant.stride.travelled(raced), 0])
        canvas.line([start, here], Tint(entrant.colour, 0.35), 4)
        _draw_racer(canvas, entrant, raced, here, scale)


def _lanes(canvas: Canvas) -> list[Box]:
    return canvas.box.rows(*[1] * LANES)


def _draw_racer(canvas: Canvas, entrant: Racer, time: float, at: Floats, scale: float) -> None:
    far, body, near = _projected(entrant.stride, round(time % CYCLE * POSES_PER_TICK))
    canvas.lines(at + scale * far, entrant.colour, 2)
    canvas.marks([at + scale * body], entrant.colour, 2 * NOSE * scale, BODY)
    canvas.lines(at + scale * near, Tint("ink", 0.45, entrant.colour), 2)


@lru_cache(2 * LANES * CYCLE * POSES_PER_TICK)  # for a run and its twin
def _projected(stride: Stride, number: int) -> tuple[Floats, Floats, Floats]:
    """The far legs with the feelers, the body and the near legs, in that pose of the cycle."""
    posed = pose(stride, number / POSES_PER_TICK)
    far = np.concatenate([posed.legs[:3], posed.placed(FEELERS)])
    return far @ LENS, posed.centre @ LENS, posed.legs[3:] @ LENS


def _draw_course(canvas: Canvas, bag: Box, entrants: Sequence[Racer], shown: Racer) -> None:
    for row in _lanes(canvas)[::2]:
        canvas.rect(row, Tint("muted", 0.07), radius=8)
    _draw_bag(canvas, bag)
    line = canvas.box.cut_right(16)[0]
    canvas.cells(np.indices((2 * TEETH, 2)).sum(axis=0) % 2, line, ["card", "muted"])
    for entrant, row in zip(entrants, _lanes(canvas), strict=False):
        row = row._replace(right=bag.left).inset(12, 0)
        speed = f"{entrant.stride.speed:.3f}"
        fit = row.width - canvas.measure(speed, SMALL) - 8
        lit = entrant == shown
        canvas.text(entrant.label, row.at(0, 0.5), SMALL, anchor="left", bold=lit, fit=fit)
        canvas.text(speed, row.at(1, 0.5), SMALL, "muted", anchor="right")


def _draw_bag(canvas: Canvas, box: Box) -> None:
    """The bag lies on its side, and has a zigzag edge."""
    box = box.inset(0, 3)
    heights = np.linspace(box.bottom, box.top, 2 * TEETH + 1)
    mouth = np.column_stack([box.right - 8 * (np.arange(len(heights)) % 2), heights])
    canvas.polygon([box.at(0, 0), *mouth, box.at(0, 1)], "bag")
    canvas.line([box.at(1, 0), box.at(0, 0), box.at(0, 1), box.at(1, 1)], "kraft", 5)
