"""A file that stays at its path while it is written, even if its folder is deleted or renamed."""

import os
import shutil
from pathlib import Path


class KeptFile:
    """Unbuffered, so that a kill loses nothing. Windows lets nobody move a file that is open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("wb" if path.exists() and not path.is_file() else "w+b", 0)

    def write(self, data: bytes) -> int:
        written = 0
        while written < len(data):  # a disk that is filling up takes only a part
            written += self._file.write(data[written:])
        return written

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return self._file.seekable()

    def close(self) -> None:
        self._file.close()

    def restore(self) -> None:
        """If it has gone from its path, copy it back there, and go on writing to the copy."""
        if self._file.closed or self._path.exists():
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        position = self._file.tell()
        with self._file as old, self._path.open("wb") as new:
            old.seek(0)
            shutil.copyfileobj(old, new)
        self._file = self._path.open("r+b", 0)
        self._file.seek(position)
