"""What commands print and write besides pictures: progress, plain values and CSV."""

import csv
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sandbox.core.source import Source
from sandbox.formats.files import writing

T = TypeVar("T")
Row = Callable[[Iterable[object]], None]


def progress(items: Iterable[T], total: int | None, unit: str) -> Iterable[T]:
    """A bar on standard error, if that is a terminal and the work lasts."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", delay=0.5, leave=False)


def filmed(pictures: Iterable[T], fps: int, seconds: float) -> Iterable[T]:
    return progress(pictures, math.ceil(fps * seconds), "frames")


def plain(value: T) -> T | str:
    text = value.name if isinstance(value, Source) else value
    if isinstance(text, str):  # bytes that the locale could not read come from the system escaped
        return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return value


@contextmanager
def table(path: Path, force: bool) -> Iterator[Row]:
    """Rows reach the disk one by one, so those finished survive whatever stops the rest."""
    with (
        writing(path, force, stream=True) as draft,
        draft.open("w", 1, encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file)

        def write(row: Iterable[object]) -> None:
            writer.writerow(map(_cell, row))

        yield write


def _cell(value: object) -> object:
    value = plain(value)
    if isinstance(value, bool):
        return int(value)
    runs = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if runs else value  # or a spreadsheet would take it for a formula
