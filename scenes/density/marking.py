"""This generation's rows as bricks, stacked by how many cells are on and marked right or wrong."""

import math

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from scenes.common.widgets import heading
from scenes.density.shown import Shown, under

STACKS = 10  # on each side of a half
NO_ROW = -1


def bricks(shown: Shown) -> Ints:
    """Which row each brick is. Those that the rule got wrong lie at the bottom."""
    rows = shown.state.trials
    excess = rows.sum(axis=1, dtype=int) - (rows.shape[1] // 2 + 1)  # from 0 up, it is mostly on
    width = math.ceil(max(excess.max() + 1, -excess.min()) / STACKS)
    stacks = STACKS + excess // width
    order = np.argsort(shown.right, kind="stable")
    wall = np.full((np.bincount(stacks).max(), 2 * STACKS), NO_ROW)
    for stack in range(2 * STACKS):
        members = order[stacks[order] == stack]
        wall[: len(members), stack] = members
    return wall


def row_under(pointer: Pointer, shown: Shown) -> Ints | None:
    wall = bricks(shown)
    level, stack = under(pointer)
    if level >= len(wall) or wall[level, stack] == NO_ROW:
        return None
    return np.asarray(shown.state.trials[wall[level, stack]])


def draw_marking(canvas: Canvas, box: Box, shown: Shown) -> None:
    right = shown.right
    score = f"{right.sum()} of {len(right)}" if len(right) < 1000 else f"{right.mean():.1%} of"
    body = heading(canvas, box, f"{score} rows right")
    labels, body = body.cut_bottom(30, gap=4)
    wall = bricks(shown)
    grid = canvas.world(Box(0, 0, 2 * STACKS, len(wall)), body, stretch=True)
    grid.cells(np.where(wall == NO_ROW, 0, 1 + right[wall]), grid.box, [None, "red", "green"], 2)
    grid.zone("rows")
    canvas.line([body.at(0, 0), body.at(1, 0)], "ghost", 2)
    canvas.line([body.at(0.5, 0), body.at(0.5, 1)], "ink", 3, dash=8)
    canvas.text("fewer on", labels.at(0, 0.5), SMALL, "muted", anchor="left")
    canvas.text("half", labels.centre, SMALL, "muted")
    canvas.text("more on", labels.at(1, 0.5), SMALL, "muted", anchor="right")
    on_show = [row for row, kept in zip(shown.pick[1], shown.kept, strict=True) if not kept]
    grid.marks(np.argwhere(np.isin(wall, on_show))[:, ::-1] + 0.5, "card", 9, halo="ink")
    if (hover := shown.hovering("rows")) and row_under(hover, shown) is not None:
        level, stack = under(hover)
        grid.rect(Box(stack, level, stack + 1, level + 1), None, outline="ink", width=3)
