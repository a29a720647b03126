"""A header, and the rows under it at its width: what every kind of table is read into."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from sandbox.core.errors import InputError
from sandbox.core.words import count
from sandbox.formats.tables.grid import Grid, Row
from sandbox.formats.tables.options import LATEST_RULES


@dataclass(frozen=True, eq=False)
class Sheet:
    names: list[str]  # empty where the header leaves a column unnamed
    body: Grid
    remarks: tuple[str, ...] = ()
    headed: bool = True  # or else its names are only numbers
    delimiter: str = ","
    encoding: str = "utf-8"
    rules: int = LATEST_RULES
    above: tuple[Row, ...] = ()  # the first lines as they were written, which may name a column
    # What the file itself says of its columns:
    target: int | None = None
    categorical: frozenset[int] = frozenset()
    ignored: Mapping[int, str] = field(default_factory=dict)  # each with its flag

    @property
    def titles(self) -> list[str]:
        return [name or f"column {number}" for number, name in enumerate(self.names, 1)]


def names_in(header: Row, file: str) -> list[str]:
    names = [" ".join(cell.split()) for cell in header.cells]
    for name, times in Counter(names).items():
        if name and times > 1:
            raise InputError(f"{file}, line {header.line}: two columns are named {name!r:.60}.")
    return names


def as_wide(body: Grid, header: Row, file: str) -> Grid:
    """A delimiter at the end of the header, or of a row, is no extra column."""
    if not len(body):
        raise InputError(f"{file} has a header on line {header.line}, and no rows under it.")
    width = len(header.cells)
    named = max((at + 1 for at, cell in enumerate(header.cells) if cell), default=0)
    wrong = body.widths < named
    for cells in body.columns[width:]:
        wrong |= ~cells.among([""])
    if wrong.any():
        row = wrong.argmax()
        raise InputError(
            f"{file}, line {body.lines[row]}: this row has {count(int(body.widths[row]), 'cell')}, "
            f"but the header on line {header.line} has {width}."
        )
    return Grid(body.lines, np.full(len(body), width), body.columns[:width])
