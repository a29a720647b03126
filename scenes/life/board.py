"""The board at any zoom. It is drawn cell by cell when near, and in blocks when far."""

import numpy as np

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels.life import State
from sandbox.kernels.life.cells import Area
from sandbox.kernels.life.grid import Grid
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.rules import ALIVE
from sandbox.kernels.life.watch import Board
from scenes.common.bag import WALL, draw_bag
from scenes.common.motion import progress_within
from scenes.life.far import NEAR, draw_far
from scenes.life.presets import LABELS
from scenes.life.style import (
    LINES,
    Now,
    area_of,
    box_of,
    builtin_pattern,
    colours,
    current_state,
    format_count,
    last_step_leapt,
    shade,
)

RULED = 9  # in points; cells this large have lines between them
CAPTION = 38  # its height, in points


def draw_caption(canvas: Canvas, box: Box, moment: Now, seen: Box) -> None:
    """The generation, which differs from the step after a leap or in a saved pattern."""
    words = f"generation {format_count(moment.state.generation)}"
    room = box.width - canvas.measure(words, BODY, bold=True) - 24
    canvas.text(words, box.at(0, 0.5), BODY, anchor="left", bold=True, fit=box.width)
    scale = f"view: {format_count(round(seen.width), 9)} cells wide"
    if isinstance(moment.state.board, Quadtree) and canvas.measure(scale, SMALL) <= room:
        canvas.text(scale, box.at(1, 0.5), SMALL, "muted", anchor="right")


def draw_board(world: Canvas, moment: Now, view: View) -> None:
    state, params = current_state(moment), moment.params
    board, size = state.board, 1 / world.point[0]
    seen = area_of(world.box)
    field = seen.overlap(board.area) if isinstance(board, Grid) else seen
    if size >= NEAR:
        _draw_near(world, field, state, moment, view.fraction)
    else:
        world.rect(box_of(field), "card")
        if params.bag:
            world.rect(box_of(params.bag), "bag")
        draw_far(world, seen.overlap(board.area), state)
    _draw_edges(world, board)
    if params.bag:
        wall = WALL / 2 * world.point[0]
        draw_bag(world, box_of(params.bag).trim(-wall, -wall, -wall), filled=False)
    for words, x, y in LABELS.get(builtin_pattern(params), ()) if size >= 11 else ():
        if world.box.inset(world.measure(words, BODY, bold=True) / 2 / size, 1).contains(x, -y):
            world.text(words, (x + 0.5, -y - 0.5), BODY, bold=True, on="card")
    if state.watch.alive and not seen.overlap(board.area).size:
        words = "The pattern is out of sight. Z brings it back."
        world.text(words, world.box.centre, BODY, "muted", backing="card")


def _draw_near(world: Canvas, area: Area, state: State, moment: Now, fraction: float) -> None:
    if not area.size:
        return
    states, bag = state.board.picture(area), moment.params.bag
    if state.rule.states > 2:
        codes, palette = shade(states, state.rule), colours(state.rule)
    else:
        stepped = state.watch.age and not last_step_leapt(moment)
        was = moment.before.board.picture(area) == ALIVE if stepped else states
        codes = 2 * states + was
        palette = _changing("green" if bag else "blue", "card", fraction)
        palette += _changing("blue", "bag", fraction)
        if bag:
            y, x = np.ogrid[area.top : area.bottom, area.left : area.right]
            codes += np.uint8(4) * bag.holds(x, y)
    if world.point[0] > 1 / RULED:
        world.cells(codes[::-1], box_of(area), palette)
        return
    world.rect(box_of(area), LINES)
    if bag and state.rule.states == 2:
        world.rect(box_of(area.overlap(bag)), Tint("kraft", 0.16, "bag"))
    world.cells(codes[::-1], box_of(area), [*palette, None], gap=1.4)


def _changing(colour: Colour, ground: Colour, fraction: float) -> list[Colour]:
    """Dead, just died, newborn and surviving: the change fades in over the step."""
    share = progress_within(fraction, 0, 0.6)
    return [ground, Tint(colour, 1 - 0.84 * share, ground), Tint(colour, share, ground), colour]


def _draw_edges(world: Canvas, board: Board) -> None:
    """Walls are solid and a torus's seam is dashed."""
    if not isinstance(board, Grid):
        world.rect(world.box, None, outline="rule", width=2)
        return
    edge = box_of(board.area).inset(-4 * world.point[0])
    if board.bounds.wraps:
        world.line([*edge.corners, edge.corners[0]], "muted", 3, dash=14)
    else:
        world.rect(edge.inset(-world.point[0]), None, outline="ink", width=5)
