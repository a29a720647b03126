"""Every rule of the generation, one to a line, beside a bar for its fitness."""

import numpy as np

from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.core.words import count
from sandbox.kernels.genetic.selection import ranked
from scenes.common.widgets import heading
from scenes.density.bags import OFF, ring
from scenes.density.shown import Shown, under

BAR = 50  # cells in a full bar


def member_under(pointer: Pointer, shown: Shown) -> int:
    level, _ = under(pointer)
    return int(ranked(shown.state.fitness)[::-1][level])


def draw_population(canvas: Canvas, box: Box, shown: Shown) -> None:
    state = shown.state
    order = ranked(state.fitness)[::-1]
    body = heading(canvas, box, f"{count(len(order), 'rule')}, best on top")
    labels, body = body.cut_bottom(30, gap=2)
    bars, genes = body.cut_right(body.width / 4, gap=8)
    canvas.cells(state.genomes[order], genes, [OFF, "blue"])
    canvas.cells(np.arange(BAR) + 0.5 < BAR * state.fitness[order, None], bars, [OFF, "green"])
    canvas.text("answers", (genes.centre[0], labels.centre[1]), SMALL, "muted")
    canvas.text("fitness", (bars.centre[0], labels.centre[1]), SMALL, "muted")
    lines = canvas.world(Box(0, 0, 1, len(order)), body, stretch=True)
    lines.zone("population")
    level = order.tolist().index(shown.member)
    ring(lines, Box(0, level, 1, level + 1))
