"""Notices that a file has been saved."""

from collections.abc import Sequence
from pathlib import Path

Stamp = tuple[int, int] | None


class Watch:
    def __init__(self, files: Sequence[Path], every: float) -> None:
        """It looks once in `every` seconds."""
        self._every = every
        self._seconds = 0.0
        self._seen = {path: _stamp(path) for path in files}
        self._told: dict[Path, Stamp] = self._seen

    def saved(self, seconds: float) -> bool:
        """Once for each save. A file that has changed since the last look may be half written."""
        self._seconds += seconds
        if self._seconds < self._every:
            return False
        self._seconds = 0
        before = self._seen
        self._seen = {path: _stamp(path) for path in before}
        if before == self._seen != self._told:
            self._told = self._seen
            return True
        return False

    def follow(self, files: Sequence[Path]) -> None:
        """These from now on."""
        self._seen = self._told = {path: self._told.get(path) or _stamp(path) for path in files}

    def doubt(self) -> None:
        """Count the files as saved, whatever their dates say."""
        self._told = {}


def _stamp(path: Path) -> Stamp:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size
