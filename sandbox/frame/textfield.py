"""A line being typed: a parameter's value, a seed or a title."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.spec import LONGEST_TEXT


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

    def holding(self, text: str) -> "TextField":
        line = " ".join(text.splitlines())
        return replace(self, text=line, caret=len(line))

    def insert(self, typed: str) -> "TextField":
        before = "" if self.selected else self.text[: self.caret]
        after = "" if self.selected else self.text[self.caret :]
        room = LONGEST_TEXT - len(before + after)
        before += " ".join(typed.splitlines()).replace("\t", " ")[:room]
        return self._edited(before, after)

    def _edited(self, before: str, after: str) -> "TextField":
        return replace(self, text=before + after, caret=len(before), selected=False, error="")

    def press(self, key: str) -> "TextField":
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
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


def draw_field(canvas: Canvas, box: Box, field: TextField) -> None:
    canvas.rect(box, "card", outline="red" if field.error else "blue", width=3, radius=14)
    head, entry, foot = box.inset(28, 14).rows(40, 56, 64)
    canvas.text(field.prompt, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    canvas.paragraph(
        field.error or field.advice, foot.trim(top=6), SMALL, "red" if field.error else "muted"
    )

    start = max(0, field.caret - 200)
    while canvas.measure(field.text[start : field.caret], LARGE) > entry.width * 0.9:
        start += 4
    shown, line = field.text[start:], canvas.clipped(entry)
    if field.selected:
        whole = entry.inset(0, 6).cut_left(canvas.measure(shown, LARGE))[0]
        line.rect(whole, Tint("blue", 0.25, "card"))
    line.text(shown, entry.at(0, 0.5), LARGE, anchor="left")
    caret = entry.left + canvas.measure(field.text[start : field.caret], LARGE) + 1
    line.line([(caret, entry.bottom + 8), (caret, entry.top - 8)], "blue", 2)
