"""Text being typed: a parameter's value, a seed, a title or several lines of notes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.spec import LONGEST_TEXT

LINE = 56  # the height of a field's one line
ROW = 40  # of each of several
ROWS = 7


@dataclass(frozen=True)
class TextField:
    prompt: str
    advice: str
    accept: Callable[[str], object]  # raises InputError to refuse
    text: str = ""
    numeric: bool = False  # so that after a slip it is typed afresh, not mended
    caret: int = 0
    selected: bool = True  # all of it, so that typing replaces it
    error: str = ""
    multiline: bool = False
    autosaves: bool = False  # it is accepted as it is typed, and when it is closed

    @property
    def height(self) -> float:
        return 148 + (ROW * ROWS if self.multiline else LINE)

    def holding(self, text: str) -> "TextField":
        text = self._joined(text)
        return replace(self, text=text, caret=len(text))

    def _joined(self, text: str) -> str:
        if self.multiline:
            return re.sub(r"\r\n?|[\v\f]", "\n", text)
        return " ".join(text.splitlines())

    def insert(self, typed: str) -> "TextField":
        before = "" if self.selected else self.text[: self.caret]
        after = "" if self.selected else self.text[self.caret :]
        room = max(0, LONGEST_TEXT - len(before + after))
        before += self._joined(typed).replace("\t", " ")[:room]
        return self._edited(before, after)

    def _edited(self, before: str, after: str) -> "TextField":
        return replace(self, text=before + after, caret=len(before), selected=False, error="")

    def press(self, key: str) -> "TextField":
        moves = self._moves()
        if key in moves:
            return replace(self, caret=max(0, min(moves[key], len(self.text))), selected=False)
        if key == "ctrl+a":
            return replace(self, selected=True)
        if key not in ("backspace", "delete"):
            return self
        at = self.caret - 1 if key == "backspace" else self.caret
        if self.selected or at < 0:
            return self.insert("")
        return self._edited(self.text[:at], self.text[at + 1 :])

    def _moves(self) -> dict[str, int]:
        """Where each key takes the caret."""
        start, end = self._line_around(self.caret)
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": start, "end": end}
        if self.multiline:
            for key, place in ("up", max(0, start - 1)), ("down", min(end + 1, len(self.text))):
                first, last = self._line_around(place)
                moves[key] = min(first + self.caret - start, last)
        return moves

    def _line_around(self, place: int) -> tuple[int, int]:
        return self.text.rfind("\n", 0, place) + 1, (self.text + "\n").find("\n", place)


def draw_field(canvas: Canvas, box: Box, field: TextField) -> None:
    canvas.rect(box, "card", outline="red" if field.error else "blue", width=3, radius=14)
    head, rest = box.inset(28, 14).cut_top(44)
    foot, entry = rest.cut_bottom(70)
    canvas.text(field.prompt, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    canvas.paragraph(
        field.error or field.advice, foot.trim(top=6), SMALL, "red" if field.error else "muted"
    )
    if field.multiline:
        _draw_rows(canvas, entry, field)
        return
    start = max(0, field.caret - 200)
    while canvas.measure(field.text[start : field.caret], LARGE) > entry.width * 0.9:
        start += 4
    _draw_line(canvas.clipped(entry), entry, field, range(start, len(field.text)), LARGE)


def _draw_rows(canvas: Canvas, box: Box, field: TextField) -> None:
    """The last that are needed to show the caret."""
    rows = _wrap(canvas, field.text, box.width - 10)
    current = max(index for index, row in enumerate(rows) if row.start <= field.caret)
    first = max(0, current + 1 - ROWS)
    for index, place in zip(range(first, len(rows)), box.rows(*[1] * ROWS), strict=False):
        _draw_line(canvas.clipped(box), place, field, rows[index], BODY, index == current)


def _wrap(canvas: Canvas, text: str, width: float) -> list[range]:
    """The part of the text that is on each row."""
    rows = []
    start = 0
    for word in re.finditer(r"\n|\S{1,30}", text):
        if word[0] == "\n":
            rows.append(range(start, word.start()))
            start = word.end()
        elif word.start() > start and canvas.measure(text[start : word.end()], BODY) > width:
            rows.append(range(start, word.start()))
            start = word.start()
    return [*rows, range(start, len(text))]


def _draw_line(
    canvas: Canvas, box: Box, field: TextField, part: range, size: float, has_caret: bool = True
) -> None:
    shown = field.text[part.start : part.stop]
    if field.selected:
        whole = box.inset(0, 6).cut_left(canvas.measure(shown, size))[0]
        canvas.rect(whole, Tint("blue", 0.25, "card"))
    canvas.text(shown, box.at(0, 0.5), size, anchor="left")
    if has_caret:
        caret = box.left + canvas.measure(field.text[part.start : field.caret], size) + 1
        canvas.line([(caret, box.bottom + 6), (caret, box.top - 6)], "blue", 2)
