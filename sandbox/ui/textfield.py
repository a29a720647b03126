"""A parameter's value being typed."""

from dataclasses import dataclass

from sandbox.core.params import LONGEST_TEXT, Spec


@dataclass
class TextField:
    spec: Spec
    text: str
    caret: int
    selected: bool = True  # all of it, so that typing replaces it
    error: str = ""

    def insert(self, typed: str) -> None:
        if self.selected:
            self.text, self.caret = "", 0
        typed = " ".join(typed.splitlines()).replace("\t", " ")[: LONGEST_TEXT - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)
        self.selected, self.error = False, ""

    def press(self, key: str) -> None:
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        if key in moves:
            self.caret, self.selected = max(0, min(moves[key], len(self.text))), False
        elif key == "ctrl+a":
            self.selected = True
        elif key in ("backspace", "delete"):
            at = self.caret - (key == "backspace")
            if at >= 0 and not self.selected:
                self.text, self.caret = self.text[:at] + self.text[at + 1 :], at
            self.insert("")
