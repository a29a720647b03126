"""Input that came from outside the program."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

PASTED = "pasted.txt"  # the name of what came from the clipboard


@dataclass(frozen=True)
class Source:
    """The bytes of a file or of pasted text, read once so that a replay sees the same ones."""

    name: str
    data: bytes = field(repr=False)
    path: Path | None = None  # None when pasted

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()
