"""What commands print and write besides pictures: progress, plain values and CSV."""

import csv
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sandbox.core.source import plain
from sandbox.formats.files import check_free, writing

T = TypeVar("T")
Row = Callable[[Iterable[object]], None]
# Text that a spreadsheet would run. A negative number, such as one typed for --vary, is not.
FORMULA = re.compile(r"(?!-[0-9.]+\Z)\s*[=+\-@]")


def progress(items: Iterable[T], total: int | None, unit: str) -> Iterable[T]:
    """A bar on standard error, if that is a terminal and the work lasts."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", delay=0.5, leave=False)


def with_frame_progress(pictures: Iterable[T], fps: int, seconds: float) -> Iterable[T]:
    return progress(pictures, math.ceil(fps * seconds), "frames")


def check_writable(path: Path, force: bool) -> None:
    """Check before long work. It creates no file, since an empty one would be left after a kill."""
    check_free(path, force)
    if not path.exists():
        with writing(path):
            pass
        path.resolve().unlink()


@contextmanager
def csv_writer(path: Path | None, force: bool, texts: Iterable[object] = ()) -> Iterator[Row]:
    """Each row is written to disk at once, so the finished rows survive a crash.

    Excel reads UTF-8 only after a byte-order mark, which confuses some other programs. So there is
    one only if the `texts` that will be written need it.
    """
    if path is None:
        yield lambda row: None
        return
    encoding = "utf-8" if all(str(text).isascii() for text in texts) else "utf-8-sig"
    with (
        writing(path, force, stream=True) as temporary,
        temporary.open("w", 1, encoding=encoding, newline="") as file,
    ):
        writer = csv.writer(file)

        def write(row: Iterable[object]) -> None:
            writer.writerow(map(_cell, row))

        yield write


def _cell(value: object) -> object:
    value = plain(value)
    if isinstance(value, bool):
        return int(value)
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
