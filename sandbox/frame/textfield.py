"""Text that is being typed: a parameter's value, a seed, a title or several lines of notes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from sandbox.core.errors import InputError
from sandbox.core.spec import LONGEST_TEXT

LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")  # PowerPoint copies a new line as \v
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
DELETING = {
    "backspace": "left",
    "delete": "right",
    "ctrl+backspace": "ctrl+left",
    "ctrl+delete": "ctrl+right",
}


def plain_text(text: str, *, multiline: bool = False) -> str:
    """Without the control characters that pasted text may have, which no file should get."""
    text = INVISIBLE.sub("", LINE_BREAK.sub("\n", text)).replace("\t", " ")
    return text if multiline else " ".join(text.splitlines())


@dataclass(frozen=True)
class TextField:
    prompt: str
    advice: str
    accept: Callable[[str], object]  # raises InputError to refuse the text
    numeric: bool = False  # after an error, the next digit replaces the whole text
    multiline: bool = False
    autosaves: bool = False  # the text is accepted while it is typed, and when the field closes
    key: str = ""  # that opens it again on another slide
    is_reopened: bool = False
    text: str = ""
    caret: int = 0
    anchor: int = 0  # the selection is between this and the caret
    error: str = ""
    history: tuple[str, ...] = field(default=(), compare=False)  # earlier texts, for undo

    @property
    def selection(self) -> range:
        return range(*sorted((self.anchor, self.caret)))

    @property
    def selected_text(self) -> str:
        return self.text[self.selection.start : self.selection.stop]

    def holding(self, text: str) -> "TextField":
        """A single line is selected, so that typing replaces it."""
        text = plain_text(text, multiline=self.multiline)
        return replace(self, text=text, caret=len(text), anchor=len(text) if self.multiline else 0)

    def insert(self, typed: str) -> "TextField":
        """In place of the selection. Undo takes back a word, a paste or a deletion at a time."""
        before = self.text[: self.selection.start] + plain_text(typed, multiline=self.multiline)
        text = before + self.text[self.selection.stop :]
        if len(text) > max(LONGEST_TEXT, len(self.text)):
            return replace(self, error=f"There is room for only {LONGEST_TEXT:,} characters.")
        continues_word = self.history and not self.selection and len(typed.strip()) == 1
        history = self.history if continues_word else (*self.history, self.text)
        return replace(self, text=text, error="", history=history).move_to(len(before))

    def move_to(self, place: int, *, selecting: bool = False) -> "TextField":
        place = max(0, min(place, len(self.text)))
        return replace(self, caret=place, anchor=self.anchor if selecting else place)

    def press(self, key: str) -> "TextField":
        """A key that moves the caret, selects, deletes or undoes. Any other does nothing."""
        places = self._places()
        unshifted = key.replace("shift+", "")
        if key in ("left", "right") and self.selection:
            return self.move_to(self.selection.start if key == "left" else self.selection.stop)
        if unshifted in places:
            return self.move_to(places[unshifted], selecting=key != unshifted)
        if unshifted in DELETING:
            reach = self.caret if self.selection else places[DELETING[unshifted]]
            return self.move_to(reach, selecting=True).insert("")
        if key == "ctrl+a":
            return self._select_all()
        if key == "ctrl+z" and self.history:
            *earlier, text = self.history
            return replace(self, text=text, history=tuple(earlier), error="").move_to(len(text))
        return self

    def committed(self) -> "TextField | None":
        """None if its text is accepted. Otherwise it stays open, and shows the error."""
        try:
            self.accept(self.text)
        except InputError as error:
            return replace(self._select_all() if self.numeric else self, error=str(error))
        return None

    def closed(self) -> "TextField | None":
        """Text that is saved as it is typed is given up only after its error has been shown."""
        return self.committed() if self.autosaves and not self.error else None

    def _select_all(self) -> "TextField":
        return replace(self, anchor=0, caret=len(self.text))

    def _places(self) -> dict[str, int]:
        """Where each key takes the caret."""
        caret = self.caret
        start, end = self._line_around(caret)
        words = [word.span() for word in re.finditer(r"\S+", self.text)]
        places = {
            "left": caret - 1,
            "right": caret + 1,
            "home": start,
            "end": end,
            "ctrl+left": max((first for first, _ in words if first < caret), default=0),
            "ctrl+right": min((last for _, last in words if last > caret), default=len(self.text)),
            "ctrl+home": 0,
            "ctrl+end": len(self.text),
        }
        for key, place in ("up", max(0, start - 1)), ("down", min(end + 1, len(self.text))):
            first, last = self._line_around(place)
            places[key] = min(first + caret - start, last)
        return places

    def _line_around(self, place: int) -> tuple[int, int]:
        return self.text.rfind("\n", 0, place) + 1, (self.text + "\n").find("\n", place)
