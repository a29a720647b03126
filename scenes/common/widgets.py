"""Small parts that pictures are built from. Boxes are in the canvas's own coordinates."""

from collections.abc import Sequence

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour
from sandbox.core.geometry import Box

VALUE_ROW = 38  # its height, in points


def tile(canvas: Canvas, box: Box, words: str, fill: Colour, size: float = 40) -> None:
    """A rounded square with a bold sign on it: a gene, a move, a count."""
    width, height = box.width / canvas.point[0], box.height / canvas.point[1]
    canvas.rect(box, fill, radius=min(width, height) * 0.15)
    size = min(size, height * 0.6, width * 1.1 / max(len(words), 1.5))
    if words and size >= 12:
        canvas.text(words, box.centre, size, bold=True, on=fill)


def button(
    canvas: Canvas, box: Box, words: str, zone: str, index: int = 0, *, lit: bool = False
) -> None:
    if not canvas.buttons:
        return
    fill: Colour = "ink" if lit else "card"
    canvas.rect(box, fill, outline=None if lit else "ghost", width=1.5, radius=12)
    canvas.text(words, box.centre, BODY, bold=lit, on=fill, fit=box.width / canvas.point[0] - 12)
    canvas.zone(zone, box, index)


def heading(canvas: Canvas, box: Box, words: str) -> Box:
    """Title a part of a viewport that is measured in points, and return the room under it."""
    head, rest = box.cut_top(36, gap=6)
    canvas.text(words, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    return rest


def value_table(canvas: Canvas, box: Box, values: Sequence[tuple[str, str]]) -> Box:
    """Draw names and their values along the bottom, and return the room above them."""
    table, rest = box.cut_bottom(VALUE_ROW * len(values), gap=10)
    for (name, value), row in zip(values, table.rows(*[1] * len(values)), strict=True):
        width = row.width - canvas.measure(value, SMALL, bold=True) - 12
        canvas.text(name, row.at(0, 0.5), SMALL, "muted", anchor="left", fit=width)
        canvas.text(value, row.at(1, 0.5), SMALL, anchor="right", bold=True)
    return rest
