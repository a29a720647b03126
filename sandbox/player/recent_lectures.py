"""The lectures that were opened last, kept from one start to the next."""

import os
from contextlib import suppress
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.formats.files import decode, read_source, replace_text
from sandbox.formats.lectures import is_built_in, lecture_file_of

FILE = ".recent-lectures"
KEPT = 8


class RecentLectures:
    def __init__(self, folder: Path | None) -> None:
        """With no `folder`, nothing is read or written."""
        self._file = folder / FILE if folder else None
        self.paths: tuple[Path, ...] = ()  # newest first
        with suppress(InputError):
            lines = decode(read_source(self._file)).splitlines() if self._file else []
            self.paths = tuple(map(Path, filter(os.path.isfile, lines[:KEPT])))

    def add(self, path: Path) -> None:
        """A lecture file takes the place of its deck."""
        path = path.resolve()
        if is_built_in(path) or self.paths[:1] == (path,):
            return
        others = [other for other in self.paths if path not in (other, lecture_file_of(other))]
        self.paths = (path, *others)[:KEPT]
        with suppress(InputError, OSError, UnicodeError):  # the list is only a convenience
            if self._file:
                replace_text(self._file, "".join(f"{each}\n" for each in self.paths))
