"""A genome as its table: a row for each place and speed, a column for each lean and spin."""

from collections.abc import Sequence

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.core.canvas import SMALL, Canvas, Colour, Figure, Tint
from sandbox.core.geometry import Box
from sandbox.kernels.pole import ANGLE, BANDS, BOXES, SPEED, SPIN, X
from scenes.pole.apparatus import PLACES, WAYS

ROWS = BANDS[X] * BANDS[SPEED]
COLUMNS = BANDS[ANGLE] * BANDS[SPIN]
GROUP = 3  # rows to a place, and columns to a lean
SPEEDS = "←", "slow", "→"
LEANS = "< −6°", "−6 to −1°", "−1 to 0°", "0 to 1°", "1 to 6°", "> 6°"
SPINS = "↺", "·", "↻"
POINTER = Figure((([(-0.7, -0.85), (0.9, 0), (-0.7, 0.85)], None),))
FILLS: tuple[Colour, ...] = (*(Tint(way, 0.16) for way in WAYS), *WAYS, Tint("muted", 0.13))
USED, BLANK = 2, 4  # where those begin in FILLS


def draw_table(canvas: Canvas, box: Box, genome: Ints, used: Bools, lit: int | None) -> None:
    """Boxes that have been used are in full colour. A gene of -1 is blank."""
    heads, body = box.cut_top(58, gap=2)
    sides, cells = body.cut_left(176, gap=6)
    corner, heads = heads.cut_left(sides.width, gap=6)
    fills = np.where(genome < 0, BLANK, genome + USED * used)

    def paint() -> None:
        _draw_columns(canvas, corner, heads)
        _draw_rows(canvas, sides)
        draw_genes(canvas, cells, genome.reshape(ROWS, -1), fills.reshape(ROWS, -1), FILLS)

    canvas.clipped(box).backdrop(("pole", fills.tobytes()), paint)
    grid = canvas.world(Box(0, -ROWS, COLUMNS, 0), cells, stretch=True)
    grid.zone("table")
    if lit is not None:
        _draw_lit(grid, lit, int(genome[lit]))


def draw_genes(
    canvas: Canvas, box: Box, genes: Ints, fills: Ints, palette: Sequence[Colour]
) -> None:
    """A grid with row 0 on top, each gene pointing the way that it pushes."""
    rows, columns = genes.shape
    grid = canvas.world(Box(0, -rows, columns, 0), box, stretch=True)
    grid.cells(fills[::-1], grid.box, palette, gap=2)
    for column in range(GROUP, columns, GROUP):
        grid.line([(column, -rows), (column, 0)], "paper", 5)
    for row in range(GROUP, rows, GROUP):
        grid.line([(0, -row), (columns, -row)], "paper", 5)
    size = 0.66 / max(grid.point)
    for fill, colour in enumerate(palette):
        down, across = np.nonzero((fills == fill) & (genes >= 0))
        centres = np.column_stack([across + 0.5, -down - 0.5])
        ink: Colour = Tint(colour.colour, 0.75) if isinstance(colour, Tint) else "paper"
        grid.marks(centres, ink, size, POINTER, headings=np.pi * (1 - genes[down, across]))


def box_at(x: float, y: float) -> int:
    """The box at a place on the grid."""
    return int(np.clip(-y, 0, ROWS - 1)) * COLUMNS + int(np.clip(x, 0, COLUMNS - 1))


def box_mask(boxes: Ints) -> Bools:
    return np.bincount(boxes, minlength=BOXES) > 0


def _draw_lit(grid: Canvas, lit: int, gene: int) -> None:
    """With a line to its column's heading, and one to its row's."""
    row, column = divmod(lit, COLUMNS)
    x, y = column + 0.5, -row - 0.5
    grid.lines([[(0, y), (x, y)], [(x, 0), (x, y)]], "ink", 2)
    box = Box.centred((x, y), 1, 1).inset(-8 * grid.point[0], -6 * grid.point[1])
    grid.rect(box, "yellow", outline="ink", width=5, radius=10)
    grid.text("?" if gene < 0 else "◀▶"[gene], (x, y), 32, bold=True, on="yellow")


def _draw_columns(canvas: Canvas, corner: Box, box: Box) -> None:
    for words, line in zip(("pole's lean", "and spin"), corner.rows(1, 1), strict=True):
        canvas.text(words, line.at(0.95, 0.5), SMALL, "muted", anchor="right")
    for lean, head in zip(LEANS, box.columns(*[1] * len(LEANS)), strict=True):
        title, rest = head.rows(1, 1)
        canvas.text(lean, title.centre, SMALL, fit=title.width)
        for spin, place in zip(SPINS, rest.columns(1, 1, 1), strict=True):
            canvas.text(spin, place.centre, SMALL)


def _draw_rows(canvas: Canvas, box: Box) -> None:
    for place, head in zip(PLACES, box.rows(1, 1, 1), strict=True):
        title, rest = head.cut_left(104)
        canvas.text("cart at", title.centre, SMALL, "muted", offset=(0, 14))
        canvas.text(place, title.centre, SMALL, offset=(0, -14))
        for speed, line in zip(SPEEDS, rest.rows(1, 1, 1), strict=True):
            canvas.text(speed, line.centre, SMALL)
