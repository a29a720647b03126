"""The two sheets that lie over a scene: the keys, and its notes."""

import math
from collections.abc import Sequence

from sandbox.core.canvas import BODY, SMALL, Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.scene import AnyScene
from sandbox.ui.frame.layout import card
from sandbox.ui.keys import BINDINGS, key_label
from sandbox.ui.session import Session


def _sheet(canvas: Canvas, box: Box, title: str) -> Box:
    head, body = card(canvas, box).inset(20, 10).cut_top(56, gap=8)
    canvas.text(title, head.at(0, 0.5), 36, anchor="left", bold=True, fit=head.width - 160)
    canvas.text("Esc closes", head.at(1, 0.5), SMALL, "muted", anchor="right")
    canvas.zone("close", canvas.box)
    return body


def draw_help(canvas: Canvas, box: Box, session: Session | None) -> None:
    body = _sheet(canvas, box, "Keys")
    entries = [(binding.label, binding.help) for binding in BINDINGS]
    own: list[tuple[str, str]] = []
    if session:
        picture, _ = session.showing()
        by_help: dict[str, list[str]] = {}
        for key, help in picture.keys.items():
            by_help.setdefault(help, []).append(key_label(key))
        own = [
            (" ".join(keys) if len(keys) < 5 else f"{keys[0]} … {keys[-1]}", help)
            for help, keys in by_help.items()
        ]
        if picture.mouse:
            foot, body = body.cut_bottom(60, gap=4)
            canvas.paragraph(f"Mouse: {picture.mouse}", foot, SMALL, "green")
    rows = -(-(len(entries) + len(own)) // 2)
    cells = [cell for half in body.columns(1, 1, gap=30) for cell in half.rows(*[1] * rows)]
    for index, ((keys, help), cell) in enumerate(zip(entries + own, cells, strict=False)):
        left, right = cell.cut_left(min(230, cell.width * 0.32), gap=12)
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


def draw_notes(canvas: Canvas, box: Box, scene: AnyScene) -> None:
    left, right = _sheet(canvas, box, scene.title).columns(1, 1, gap=56)
    notes = scene.notes
    maths = min(66 * len(notes.equations) + 28, left.height / 2)
    size = min(
        _filling(left.trim(bottom=maths + 24), [notes.idea]),
        _filling(right.trim(left=28, top=52), notes.tries),
    )
    used = canvas.paragraph(notes.idea, left.trim(bottom=maths + 24), size)
    plate, _ = left.trim(top=used + 24).cut_top(maths)
    canvas.rect(plate, Tint("blue", 0.1, "card"), radius=12)
    rows = plate.inset(20, 14).rows(*[1] * len(notes.equations))
    widest = max(canvas.measure(equation, size) for equation in notes.equations)
    algebra = size * min(1, rows[0].width / widest, rows[0].height / size / 1.2)
    for equation, row in zip(notes.equations, rows, strict=True):
        canvas.text(equation, row.at(0, 0.5), algebra, anchor="left", fit=row.width)
    head, right = right.cut_top(40, gap=12)
    canvas.text("Things to try", head.at(0, 0.5), size, "blue", anchor="left", bold=True)
    for index, idea in enumerate(notes.tries):
        share = len(idea) / sum(map(len, notes.tries[index:]))
        slot, _ = right.trim(left=28).cut_top(max(right.height * share, 60))
        canvas.marks([(right.left + 6, right.top - 0.6 * size)], "blue", 10)
        right = right.trim(top=canvas.paragraph(idea, slot, size) + size * 0.6)


def _filling(box: Box, paragraphs: Sequence[str]) -> float:
    """About the size of type at which they fill the box, counting a spare line for each."""
    letters = sum(len(paragraph) + 50 for paragraph in paragraphs)
    return min(38, math.sqrt(box.width * box.height / (0.75 * letters)))
