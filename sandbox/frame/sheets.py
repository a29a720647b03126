"""The two sheets that lie over a scene: the keys, and its notes."""

import math
from collections.abc import Sequence
from typing import Any

from sandbox.core.canvas import BODY, SMALL, Tint
from sandbox.core.geometry import Box
from sandbox.core.scene import AnyScene, Picture
from sandbox.frame.controls import Row, key_cap, pressing
from sandbox.frame.layout import card
from sandbox.paint.page import Page


def _sheet(canvas: Page, box: Box, title: str) -> Box:
    head, body = card(canvas, box).inset(20, 10).cut_top(56, gap=8)
    canvas.text(title, head.at(0, 0.5), 36, anchor="left", bold=True, fit=head.width - 160)
    canvas.text("Esc closes", head.at(1, 0.5), SMALL, "muted", anchor="right")
    canvas.control("close", canvas.box, pressing("f5"))
    return body


def own_keys(picture: Picture[Any, Any]) -> list[tuple[str, str]]:
    """Each of its keys, with what it does."""
    return [(key_cap(key), command.label) for key, command in picture.keys.items()]


def draw_help(
    canvas: Page, box: Box, table: Sequence[Row], picture: Picture[Any, Any] | None
) -> None:
    body = _sheet(canvas, box, "Keys")
    entries = [(row.caps, row.help) for row in table]
    own = own_keys(picture) if picture else []
    if picture and picture.mouse:
        foot, body = body.cut_bottom(60, gap=4)
        canvas.paragraph(f"Mouse: {picture.mouse}", foot, SMALL, "green")
    rows = -(-(len(entries) + len(own)) // 2)
    cells = [cell for half in body.columns(1, 1, gap=30) for cell in half.rows(*[1] * rows)]
    for index, ((keys, help), cell) in enumerate(zip(entries + own, cells, strict=False)):
        left, right = cell.cut_left(min(270, cell.width * 0.34), gap=12)
        size, colour = min(BODY, cell.height * 0.8), index < len(entries)
        canvas.text(
            keys,
            left.at(0, 0.5),
            size,
            "blue" if colour else "green",
            anchor="left",
            bold=True,
            fit=left.width,
        )
        canvas.text(help, right.at(0, 0.5), size, anchor="left", fit=right.width)


def draw_notes(canvas: Page, box: Box, scene: AnyScene) -> None:
    draw_ideas(canvas, _sheet(canvas, box, scene.title), scene)


def draw_ideas(canvas: Page, box: Box, scene: AnyScene) -> None:
    left, right = box.columns(1, 1, gap=56)
    notes = scene.notes
    maths = min(66 * len(notes.equations) + 28, left.height / 2)
    size = min(
        _filling(left.trim(bottom=maths + 24), [notes.idea]),
        _filling(right.trim(left=28, top=52), notes.tries),
    )
    used = canvas.paragraph(notes.idea, left.trim(bottom=maths + 24), size)
    plate, _ = left.trim(top=used + 24).cut_top(maths)
    if any(notes.equations):
        _draw_equations(canvas, plate, notes.equations, size)
    if not any(notes.tries):
        return
    head, right = right.cut_top(40, gap=12)
    canvas.text("Things to try", head.at(0, 0.5), size, "blue", anchor="left", bold=True)
    for index, idea in enumerate(notes.tries):
        share = len(idea) / max(1, sum(map(len, notes.tries[index:])))
        slot, _ = right.trim(left=28).cut_top(max(right.height * share, 60))
        canvas.marks([(right.left + 6, right.top - 0.6 * size)], "blue", 10)
        right = right.trim(top=canvas.paragraph(idea, slot, size) + size * 0.6)


def _draw_equations(canvas: Page, plate: Box, equations: Sequence[str], size: float) -> None:
    canvas.rect(plate, Tint("blue", 0.1, "card"), radius=12)
    rows = plate.inset(20, 14).rows(*[1] * len(equations))
    widest = max(canvas.measure(equation, size) for equation in equations)
    algebra = size * min(1, rows[0].width / widest, rows[0].height / size / 1.2)
    for equation, row in zip(equations, rows, strict=True):
        canvas.text(equation, row.at(0, 0.5), algebra, anchor="left", fit=row.width)


def _filling(box: Box, paragraphs: Sequence[str]) -> float:
    """About the size of type at which they fill the box, counting a spare line for each."""
    letters = max(1, sum(len(paragraph) + 50 for paragraph in paragraphs))
    return min(38, math.sqrt(box.width * box.height / (0.75 * letters)))
