"""The gait diagram: a row for each leg, and a column for each tick of the cycle."""

from collections.abc import Sequence

import numpy as np

from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.kernels.walker.walking import CYCLE, LEGS
from scenes.walker.insect import AIR
from scenes.walker.stride import Stride

PUSHING: Colour = "green"
SPENT: Colour = "ghost"
FALLEN = Tint("red", 0.16, "card")
CELLS = (FALLEN, Tint(PUSHING, 0.4, "card"), Tint(SPENT, 0.7, "card"), None)
GRID = Box(0, 0, CYCLE, len(LEGS))  # L1 is on top


def draw_timings(canvas: Canvas, box: Box, stride: Stride, tones: Sequence[Colour]) -> Canvas:
    """Each leg's time in the air is a bar in its tone. Returns the grid's own canvas."""
    grid = canvas.world(GRID, box, stretch=True)
    states = np.select([~stride.standing[:, None], stride.pushing, stride.spent], [0, 1, 2], 3)
    grid.cells(states.T[::-1], GRID, CELLS, gap=2)
    radius = min(9, box.width / CYCLE / 3)
    for leg, tone in enumerate(tones):
        lift, air = stride.gait[2 * leg : 2 * leg + 2]
        bar = Box(lift, GRID.top - leg - 1, lift + air, GRID.top - leg).inset(0.03, 0.1)
        grid.clipped().rect(bar, tone, radius=radius)
        if lift + air > CYCLE:
            grid.clipped().rect(bar.trim(left=-CYCLE, right=CYCLE), tone, radius=radius)
    return grid


def draw_diagram(canvas: Canvas, box: Box, stride: Stride, time: float) -> None:
    """With the advance that each tick makes, and a cursor at this time."""
    names, box = box.cut_left(52)
    ruler, box = box.cut_top(26, gap=2)
    bars, box = box.cut_bottom(max(30, box.height / 6), gap=8)
    grid = draw_timings(canvas, box, stride, [AIR] * len(LEGS))
    grid.zone("gait")
    for row, leg in enumerate(reversed(LEGS)):
        grid.text(leg, (0, row + 0.5), SMALL, anchor="right", offset=(-12, 0))
    canvas.text("tick", (names.left, ruler.centre[1]), SMALL - 2, "muted", anchor="left")
    for tick in range(0, CYCLE, 2):
        canvas.text(str(tick), ruler.at((tick + 0.5) / CYCLE, 0.5), SMALL - 2, "muted")

    canvas.text("gain", (names.left, bars.centre[1]), SMALL - 2, "muted", anchor="left")
    gains = canvas.world(Box(0, 0, CYCLE, 1), bars, stretch=True)
    gains.line([(0, 0), (CYCLE, 0)], "rule", 2)
    for tick in np.flatnonzero(stride.advance).tolist():
        gains.rect(Box(tick + 0.14, 0, tick + 0.86, stride.advance[tick]), PUSHING)
    fallen = [(tick + 0.5, 0.5) for tick in np.flatnonzero(~stride.standing).tolist()]
    gains.marks(fallen, "red", 18, "cross")

    x = box.at(time % CYCLE / CYCLE, 0)[0]
    canvas.line([(x, bars.bottom), (x, box.top)], "ink", 3)
