"""One step of one path, worked with its own numbers."""

import math
from dataclasses import replace

import numpy as np

from sandbox.core.axes import plot
from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.commands import key
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import View
from sandbox.kernels.stocks import Params, State
from scenes.common.histogram import draw_chance
from scenes.common.panes import beside
from scenes.common.working import draw_working
from scenes.stocks.picture import PATHS, Now, followed
from scenes.stocks.scale import can_cross, fatal_shock
from scenes.stocks.sums import NOISE, Move, Stage, work


class PriceStep(Explanation[Params, State]):
    idea = "Explain: one real step of one path"

    def stages(self, moment: Now) -> list[str]:
        return (
            [stage.name for stage in work(move_of(moment, 0), moment.params)] if moment.step else []
        )

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        path, current = subject(moment, view), view.stage or 0
        move = move_of(moment, path)
        stages = work(move, moment.params)
        working, pictures = beside(canvas.box, 0.6)
        draw_working(canvas, working, [stage.equation for stage in stages], current)
        dice, ladder = beside(pictures, 0.4)
        draw_shock(canvas, dice, move, moment.params, shown=current > 0)
        draw_ladder(canvas, ladder, f"Path {path + 1}, part by part", move.old, stages, current)

    def narrate(self, moment: Now, view: View) -> str:
        move = move_of(moment, subject(moment, view))
        return work(move, moment.params)[view.stage or 0].sentence

    @key("[", "The path before", by=-1)
    @key("]", "The next path", by=1)
    def follow(self, moment: Now, view: View, by: int) -> Response:
        path = subject(moment, view) + by
        return replace(view, selected=path % (moment.state.past.shape[1] - PATHS))


def subject(moment: Now, view: View) -> int:
    """The path that was chosen, or else the first to jump or change sign, if any did."""
    draws = moment.state.draws
    if view.selected is not None or draws is None:
        return followed(moment.state, view)
    flipped = moment.before.values[: len(draws)] * moment.state.values[: len(draws)] < 0
    return int(np.argmax(flipped | (draws[:, 1] > 0)))


def move_of(moment: Now, path: int) -> Move:
    before, state = moment.before, moment.state
    assert state.draws is not None
    z, jumps = state.draws[path].tolist()
    old, new = float(before.values[path]), float(state.values[path])
    return Move(state.time - before.time, z, int(jumps), old, new)


def draw_shock(canvas: Canvas, box: Box, move: Move, params: Params, shown: bool) -> None:
    """The bell that Z came from, and any part of it that would sink a price."""
    fatal = fatal_shock(move.dt, params) if can_cross(params) else -math.inf
    title = "The draw Z: red flips the sign" if fatal > -4 else "The draw Z"
    axes = draw_chance(canvas, box, title, NOISE, move.z if shown else None)
    if fatal > -4:
        axes.rect(Box(-4, 0, fatal, 0.4), "red", alpha=0.35)


def draw_ladder(
    canvas: Canvas, box: Box, title: str, old: float, stages: list[Stage], current: int
) -> None:
    """Each part as an arrow that starts where the last one ended."""
    levels = [old, *(stage.reached for stage in stages)]
    margin = max(0.2 * (max(levels) - min(levels)), 1e-3 * abs(old), 1e-3)
    data = Box(0, min(levels) - margin, len(stages) + 0.3, max(levels) + margin)
    axes = plot(canvas, box, data, y_label=title, x_ticks=[])
    if data.bottom < 0 < data.top:
        axes.line([(0, 0), (data.right, 0)], "red", 3, dash=8)
    for place, stage in enumerate(stages[: current + 1], 1):
        start, colour = levels[place - 1], stage.equation.colour
        axes.line([(max(place - 1, 0.2), start), (place, start)], "muted", 2, dash=6)
        axes.arrow((place, start), (place, stage.reached), colour, 7)
        name, room = stage.equation.name, 1 / axes.point[0] - 4
        axes.text(name, (place, data.bottom), SMALL, colour, anchor="top", offset=(0, -6), fit=room)
    axes.marks((0.2, old), "ink", 20)
    if current == len(stages) - 1:
        axes.marks((len(stages), levels[-1]), "purple", 26, halo="paper")
