"""The torus, the wheel of colours, and the rule at work on one cell."""

from dataclasses import dataclass

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import BODY, SMALL, Canvas, draw_card
from sandbox.core.geometry import Box
from sandbox.core.view import Choices, View
from sandbox.kernels.colours import OFFSETS, Params
from scenes.colours.cells import Now, case_of, describe_neighbours, draw_patch, hues, patch_at
from scenes.common.shapes import RING, oval
from scenes.common.widgets import heading, tile

BRUSH = 18  # points from its middle to its edge
SIDE = 360  # the least width beside the grid, in points
TITLES = {
    "cyclic": "Each is eaten by the next",
    "majority": "The commonest spreads",
    "average": "Colours mix as numbers",
}


@dataclass(frozen=True)
class Brush(Choices):
    colour: int = 0


def brush(view: View, params: Params) -> int:
    return Brush.of(view).colour % params.colours


def draw_viewport(canvas: Canvas, moment: Now, view: View) -> None:
    area, params = canvas.box, moment.params
    if view.compact or area.width < 1.1 * area.height:
        _draw_grid(canvas, area, moment, view)
        return
    grid, side = area.cut_left(min(area.height, area.width - SIDE - 28), gap=28)
    _draw_grid(canvas, grid, moment, view)
    if side.width > side.height + SIDE:
        wheel, rule = side.cut_left(side.height, gap=16)
    else:
        rule, wheel = side.cut_bottom(240, gap=16)
    _draw_wheel(canvas, wheel, params, brush(view, params))
    if view.hover and view.hover.zone == "grid":
        patch = patch_at(moment.state.cells, int(view.hover.x), int(view.hover.y), 1)
        _draw_rule(canvas, rule, "The cell under the pointer", patch, params)
    else:
        _draw_rule(canvas, rule, "For example", _example(params, brush(view, params)), params)


def _draw_grid(canvas: Canvas, box: Box, moment: Now, view: View) -> None:
    side = moment.params.side
    span = min(box.width, box.height)
    world = canvas.world(Box(0, 0, side, side), Box.centred(box.centre, span, span))
    world.zone("grid")
    world.cells(moment.state.cells, world.box, hues(moment.params.colours), gap=side <= 48)
    inside = world.clipped()
    if view.selected is not None:
        y, x = divmod(view.selected % side**2, side)
        inside.marks((x + 0.5, y + 0.5), "ink", 30, "ring", halo="card")
    if view.hover and view.hover.zone == "grid":
        rim = (view.hover.x, view.hover.y) + RING * BRUSH * world.point
        inside.line(rim, "card", 9)
        inside.line(rim, hues(moment.params.colours)[brush(view, moment.params)], 4)


def _draw_wheel(canvas: Canvas, box: Box, params: Params, chosen: int) -> None:
    draw_card(canvas, box)
    room = heading(canvas, box.inset(22, 14), TITLES[params.rule])
    span = min(room.width, room.height)
    size = min(0.19 * span, 2.1 * span / params.colours)
    radius = (span - size) / 2 - 8
    for index, hue in enumerate(hues(params.colours)):
        angle = 2 * np.pi * index / params.colours
        x, y = room.centre + radius * np.array([np.sin(angle), np.cos(angle)])
        if index == chosen and canvas.buttons:
            canvas.marks((x, y), "ink", size + 14)
        canvas.marks((x, y), hue, size, halo="card")
        canvas.text(str(index), (x, y), min(BODY, 0.5 * size), bold=True, on=hue)
        canvas.zone("wheel", Box.centred((x, y), size, size), index)
    inner = radius - size / 2 - 22
    if params.rule == "cyclic":
        arc = oval(room.centre, inner, -inner, tilt=80, arc=335)
        canvas.line(arc[:-3], "muted", 4)
        canvas.arrow(arc[-4], arc[-1], "muted", 4)
    if canvas.buttons:
        x, y = room.centre
        canvas.marks((x, y + 16), hues(params.colours)[chosen], 2 * BRUSH + 8)
        canvas.text("brush", (x, y - 26), SMALL, "muted")


def _example(params: Params, colour: int) -> Ints:
    """A cell of that colour, with enough neighbours of another to change it."""
    offsets = OFFSETS[params.neighbours]
    others = params.threshold if params.rule == "cyclic" else len(offsets) * 3 // 4
    patch = np.full((3, 3), colour)
    for x, y in offsets[:others]:
        patch[1 + y, 1 + x] = (colour + (4 if params.rule == "average" else 1)) % params.colours
    return patch


def _draw_rule(canvas: Canvas, box: Box, title: str, patch: Ints, params: Params) -> None:
    draw_card(canvas, box)
    case = case_of(patch, params)
    room = heading(canvas, box.inset(22, 14), title)
    if room.height > 300:
        rest, square = room.cut_bottom(130, gap=18)
    else:
        square, rest = room.cut_left(min(room.height, 0.36 * room.width), gap=18)
    draw_patch(canvas, square, patch, params, faded=True)
    outcome, words = rest.cut_top(48, gap=8)
    before, arrow, after = outcome._replace(right=outcome.left + 144).columns(1, 1, 1)
    tile(canvas, before, str(case.own), hues(params.colours)[case.own])
    canvas.arrow(arrow.at(0.15, 0.5), arrow.at(0.85, 0.5), "muted")
    tile(canvas, after, str(case.after), hues(params.colours)[case.after])
    canvas.paragraph(f"{describe_neighbours(case, params)}.", words, SMALL)
