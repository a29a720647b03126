"""The formats that spell out every cell: plaintext (.cells), Life 1.05 and Life 1.06."""

import re
from collections.abc import Iterator

import numpy as np

from sandbox.formats.life.draft import NUMBER, Draft
from sandbox.kernels.life.cells import Cells
from sandbox.kernels.life.params import Pattern
from sandbox.kernels.life.rules import LIFE

PLACE = re.compile(rf"({NUMBER})\s+({NUMBER})")

Row = tuple[int, int, str]  # the x and y of its first cell, and its text


def read_plaintext(draft: Draft) -> Pattern:
    _check_margin(draft)
    rows: list[Row] = []
    for line in draft.lines():
        if line.startswith("!"):
            key, _, value = (part.strip() for part in line[1:].partition(":"))
            draft.name = value if key == "Name" else draft.name
            draft.author = value if key == "Author" else draft.author
        else:  # an empty line is a row too
            rows.append((0, len(rows), _checked(draft, line)))
    return _finish(draft, rows)


def read_life_105(draft: Draft) -> Pattern:
    _check_margin(draft)
    rows: list[Row] = []
    x = y = 0
    for line in _body(draft):
        if line.startswith("#P"):
            x, y = _place(draft, line[2:].strip() or "0 0")
        else:
            rows.append((x, y, _checked(draft, line)))
            y += 1
    return _finish(draft, rows)


def read_life_106(draft: Draft) -> Pattern:
    return _finish(draft, [(*_place(draft, line), "*") for line in _body(draft)])


def _body(draft: Draft) -> Iterator[str]:
    """The lines that place cells. Those that give the rule are taken on the way."""
    for line in draft.lines():
        if line.startswith("#R"):
            draft.set_rule(line[2:])
        elif line.startswith("#N"):  # normal rules, not a name
            draft.rule = draft.rule or LIFE
        elif line.startswith("#P") or (line and not line.startswith("#")):
            yield line


def _place(draft: Draft, text: str) -> tuple[int, int]:
    if not (match := PLACE.fullmatch(text)):
        raise draft.error(f"{text[:30]!r} should be two whole numbers, x and y.")
    return int(match[1]), int(match[2])


def _check_margin(draft: Draft) -> None:
    """Rows may all be indented, but a space that might stand for a dead cell is not guessed at."""
    margins = re.finditer(r"^[ \t]*(?=[.O*])", draft.text, re.MULTILINE)
    first = next(margins, None)
    for margin in margins:
        if first and margin[0] != first[0]:
            line = draft.text.count("\n", 0, margin.start()) + 1
            raise draft.error(
                "This row is indented unlike the first. Write . for a dead cell.", line
            )


def _checked(draft: Draft, row: str) -> str:
    if stray := re.search(r"[^.O*]", row):
        raise draft.error(f"{stray[0]!r} is not a cell: . is dead, and O or * is alive.")
    return row


def _finish(draft: Draft, rows: list[Row]) -> Pattern:
    """Blocks may overlap and a cell may be listed twice: it is alive once."""
    rows = [row for row in rows if row[2]] or [(0, 0, ".")]
    lefts, tops, texts = zip(*rows, strict=True)
    alive = np.frombuffer("".join(texts).encode(), np.uint8) != ord(".")
    left, top = min(lefts), min(tops)
    draft.check_size(int(alive.sum()), max(max(lefts) - left, max(tops) - top))
    starts, found = np.cumsum([0, *map(len, texts)]), np.flatnonzero(alive)
    row = np.searchsorted(starts, found, "right") - 1
    x = np.array([x - left for x in lefts])[row] + found - starts[row]
    y = np.array([y - top for y in tops])[row]
    cells = Cells(x, y, np.ones(len(x), np.uint8)).in_reading_order()
    fresh = np.diff(cells.x, prepend=-1) | np.diff(cells.y, prepend=-1)
    return draft.finish(cells[fresh != 0], left, top)
