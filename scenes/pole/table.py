"""A genome as its table: a row for each place and speed, a column for each lean and spin."""

from collections.abc import Sequence

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.core.canvas import SMALL, Canvas, Colour, Figure, Tint
from sandbox.core.geometry import Box
from sandbox.kernels.pole.boxes import BANDS, BOXES
from sandbox.kernels.pole.cart import ANGLE, SPEED, SPIN, X
from scenes.pole.rig import PLACES, WAYS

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
    heads, box = box.cut_top(58, gap=2)
    sides, box = box.cut_left(176, gap=6)
    bands = np.unravel_index(lit, BANDS) if lit is not None else (-1, -1, -1, -1)
    _draw_columns(canvas, heads._replace(left=box.left), int(bands[ANGLE]), int(bands[SPIN]))
    _draw_rows(canvas, sides, int(bands[X]), int(bands[SPEED]))
    leans, spins = heads._replace(right=sides.right - 8).rows(1, 1)
    canvas.text("pole's lean", leans.at(1, 0.5), SMALL, "muted", anchor="right")
    canvas.text("and spin", spins.at(1, 0.5), SMALL, "muted", anchor="right")

    fills = np.where(genome < 0, BLANK, genome + USED * used)
    grid = draw_genes(canvas, box, genome.reshape(ROWS, -1), fills.reshape(ROWS, -1), FILLS)
    grid.zone("table")
    if lit is not None:
        _draw_lit(grid, lit, int(genome[lit]))


def draw_genes(
    canvas: Canvas, box: Box, genes: Ints, fills: Ints, palette: Sequence[Colour]
) -> Canvas:
    """A grid with row 0 on top, each gene pointing the way it pushes. Returns its coordinates."""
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
    return grid


def under(x: float, y: float) -> int:
    """The box at a place on the grid."""
    return int(np.clip(-y, 0, ROWS - 1)) * COLUMNS + int(np.clip(x, 0, COLUMNS - 1))


def among(boxes: Ints) -> Bools:
    return np.bincount(boxes, minlength=BOXES) > 0


def _draw_lit(grid: Canvas, lit: int, gene: int) -> None:
    row, column = divmod(lit, COLUMNS)
    centre = column + 0.5, -row - 0.5
    box = Box.centred(centre, 1, 1).inset(-8 * grid.point[0], -6 * grid.point[1])
    grid.rect(box.inset(-2 * grid.point[0], -2 * grid.point[1]), "paper", radius=13)
    grid.rect(box, "yellow", outline="ink", width=5, radius=10)
    grid.text("?" if gene < 0 else "◀▶"[gene], centre, 32, bold=True, on="yellow")


def _draw_columns(canvas: Canvas, box: Box, lean: int, spin: int) -> None:
    for band, head in enumerate(box.columns(*[1] * len(LEANS))):
        title, rest = head.rows(1, 1)
        _label(canvas, title, LEANS[band], band == lean)
        for part, place in enumerate(rest.columns(1, 1, 1)):
            _label(canvas, place, SPINS[part], (band, part) == (lean, spin))


def _draw_rows(canvas: Canvas, box: Box, x: int, speed: int) -> None:
    for band, head in enumerate(box.rows(1, 1, 1)):
        title, rest = head.cut_left(104)
        above, below = Box.centred(title.centre, title.width, 56).rows(1, 1)
        _label(canvas, above, "cart at", False)
        _label(canvas, below, PLACES[band], band == x)
        for part, place in enumerate(rest.rows(1, 1, 1)):
            _label(canvas, place, SPEEDS[part], (band, part) == (x, speed))


def _label(canvas: Canvas, box: Box, words: str, lit: bool) -> None:
    canvas.text(words, box.centre, SMALL, "ink" if lit else "muted", bold=lit, fit=box.width)
