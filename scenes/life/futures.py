"""Explain for a leap: one small square's future, and how nine of those make a larger one's."""

import numpy as np

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.kernels.life import circuit, hashlife, squares
from sandbox.kernels.life.cells import Area
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.rules import Rule
from sandbox.kernels.life.squares import LEAF, Square

SMALLEST = LEAF + 1  # the level of the squares that are run by the rule
GENERATIONS = 1 << SMALLEST - 2  # that one of those can see ahead
CAPTION = 76  # points high


def example(board: Quadtree, level: int) -> Square:
    """A square of that level whose middle is busy."""
    square = board.root
    while square.level <= level:
        square = squares.padded(square)
    while square.level > level:
        square = max(
            squares.nine(square), key=lambda part: (squares.middle(part).alive, part.alive)
        )
    return square


def draw_future(canvas: Canvas, board: Quadtree, rule: Rule) -> None:
    square = example(board, SMALLEST)
    now, then = _places(canvas, 2, 1)
    _draw_square(canvas, now, square, "A square, now", "orange")
    canvas.rect(now.inset(now.width / 4), None, outline="green", width=4)
    _draw_square(canvas, then, _future(square, rule), f"Its middle, {GENERATIONS} later", "green")
    _draw_arrow(canvas, now, then)


def draw_double(canvas: Canvas, board: Quadtree, rule: Rule) -> None:
    square = example(board, SMALLEST + 1)
    now, halfway, then = _places(canvas, 4, 3, 2)
    _draw_square(canvas, now, square, "Twice as wide, now", "orange")
    canvas.rect(now.inset(now.width / 8), None, outline="purple", width=4)
    canvas.rect(now.inset(now.width / 4), None, outline="green", width=4)
    places = [
        place for row in halfway.rows(1, 1, 1, gap=3) for place in row.columns(1, 1, 1, gap=3)
    ]
    for place, part in zip(places, squares.nine(square), strict=True):
        draw_cells(canvas, place, _future(part, rule), "purple")
    _draw_caption(canvas, halfway, "Nine futures", f"{GENERATIONS} later")
    draw_cells(canvas, then, _future(square, rule), "green")
    canvas.lines(
        [(then.at(0, 0.5), then.at(1, 0.5)), (then.at(0.5, 0), then.at(0.5, 1))], "green", 4
    )
    _draw_caption(canvas, then, "Four futures", f"{2 * GENERATIONS} later")
    _draw_arrow(canvas, now, halfway)
    _draw_arrow(canvas, halfway, then)


def _future(square: Square, rule: Rule) -> Square:
    return hashlife.future(square, square.level - 2, hashlife.Work(circuit.wired_for(rule)))


def _places(canvas: Canvas, *sides: int, gap: float = 70) -> list[Box]:
    """Squares in a row, all to one scale."""
    room = canvas.box.inset(40, 8).trim(bottom=CAPTION)
    gaps = gap * (len(sides) - 1)
    unit = min((room.width - gaps) / sum(sides), room.height / max(sides))
    row = Box.centred(room.centre, unit * sum(sides) + gaps, room.height)
    return [Box.centred(box.centre, box.width, box.width) for box in row.columns(*sides, gap=gap)]


def _draw_square(canvas: Canvas, box: Box, square: Square, words: str, edge: Colour) -> None:
    draw_cells(canvas, box, square, edge)
    side = 1 << square.level
    _draw_caption(canvas, box, words, f"{side} × {side} cells")


def draw_cells(canvas: Canvas, box: Box, square: Square, edge: Colour) -> None:
    side = 1 << square.level
    if square.level == LEAF:
        cells = squares.unpacked([square])[0]
    else:
        cells = Quadtree.of(square).picture(Area.centred(side, side))
    canvas.rect(box.inset(-3), edge)  # outside, so that it hides no cell
    canvas.cells(np.flipud(cells), box, [Tint(edge, 0.08, "card"), "blue"])


def _draw_caption(canvas: Canvas, box: Box, title: str, words: str) -> None:
    canvas.text(title, box.at(0.5, 0), BODY, bold=True, offset=(0, -26))
    canvas.text(words, box.at(0.5, 0), SMALL, "muted", offset=(0, -58))


def _draw_arrow(canvas: Canvas, source: Box, goal: Box) -> None:
    height = source.centre[1]
    canvas.arrow((source.right + 12, height), (goal.left - 12, height), "muted", 4)
