"""From a file's bytes to a header and rows of equal width, all still text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import mode
from typing import NamedTuple

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.files import decode
from sandbox.formats.tables.cells import is_number

MOST_ROWS = 250_000
MOST_COLUMNS = 1000
MOST_CELLS = 6_000_000
DELIMITERS = "\t;,|"  # of two that both fit, the earlier: 5,1;3,5 is two numbers
SAMPLE = 200  # rows that settle the layout
SPREADSHEETS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    names: list[str]  # empty where the header leaves a column unnamed
    rows: list[Row]
    delimiter: str
    remarks: tuple[str, ...]


@lru_cache(1)
def read_sheet(source: Source) -> Sheet:
    if source.data.startswith(SPREADSHEETS):
        raise InputError(f"{source.name} is a workbook or an archive. Save the table as CSV.")
    text = decode(source)
    if "\0" in text:
        raise InputError(f"{source.name} is not a text file.")
    if not text.strip():
        raise InputError(f"{source.name} is empty.")
    delimiter = _delimiter(text, source.name)
    rows = _trimmed(list(_rows(text, delimiter, source.name)))
    widest = max((_filled(row) for row in rows[:SAMPLE]), default=0)
    if widest < 2:
        raise InputError(
            f"{source.name} needs two columns or more: a target, and one to ask about."
        )
    usual = mode(_filled(row) for row in rows[:SAMPLE] if _filled(row) > 1)
    top = next(at for at, row in enumerate(rows) if _filled(row) > max(1, usual // 2))
    header, body = rows[top], rows[top + 1 :]
    if not body:
        raise InputError(f"{source.name} has a header on line {header.line}, and no rows under it.")
    remarks = [f"What is above line {header.line} is taken for a title."] * bool(top)
    body = [_as_wide(row, header, source.name) for row in body]
    if _is_data(header, body):
        remarks.append(f"Line {header.line} looks like data, so the columns are only numbered.")
        names = [f"column {number}" for number in range(1, len(header.cells) + 1)]
        return Sheet(names, [header, *body], delimiter, tuple(remarks))
    names = [" ".join(cell.split()) for cell in header.cells]
    for name, times in Counter(names).items():
        if name and times > 1:
            raise InputError(
                f"{source.name}, line {header.line}: two columns are named {name!r:.60}."
            )
    return Sheet(names, body, delimiter, tuple(remarks))


def _delimiter(text: str, name: str) -> str:
    """The sniffer wants lines that all agree, so it sees only those of the commonest pattern."""
    lines = re.sub(r'"[^"]*"', "", text[: 1 << 20]).split("\n")
    patterns = (re.sub(f"[^{DELIMITERS}]", "", line) for line in lines)
    sample = list(islice(filter(None, patterns), SAMPLE))
    if not sample:
        raise InputError(f"{name} is not a table: it has no commas, semicolons, tabs or bars.")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    return sniffer.sniff(mode(sample)[:200], DELIMITERS).delimiter


def _rows(text: str, delimiter: str, name: str) -> Iterator[Row]:
    """All but the blank ones."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line, rows, total = 1, 0, 0
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, delimiter):
                raise InputError(f"{name}, line {line}: a quotation mark is never closed.")
            if any(cells := [cell.strip() for cell in cells]):
                rows, total = rows + 1, total + len(cells)
                yield Row(line, cells)
            if rows > MOST_ROWS + 1 or len(cells) > MOST_COLUMNS or total > MOST_CELLS:
                raise InputError(
                    f"{name}, line {line}: a table may have {MOST_ROWS:,} rows, "
                    f"{MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells at most."
                )
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: a cell is too long, or a quotation mark is never closed."
        ) from error


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether each further line of some quoted cell has the delimiters of a whole row."""
    for cell in cells:
        further = list(filter(None, cell.split("\n")[1:]))
        if further and all(line.count(delimiter) >= max(1, len(cells) - 1) for line in further):
            return True
    return False


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without the empty columns that a spreadsheet leaves around a table."""
    while rows and not any(row.cells[0] for row in rows):
        rows = [Row(line, cells[1:]) for line, cells in rows]
    return rows


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _as_wide(row: Row, header: Row, name: str) -> Row:
    """A delimiter at the end of the header, or of the row, is no extra column."""
    width, found = len(header.cells), len(row.cells)
    if found == width:
        return row
    if any(row.cells[width:]) or any(header.cells[found:]):
        raise InputError(
            f"{name}, line {row.line}: this row has {found} {'cell' if found == 1 else 'cells'}, "
            f"but the header on line {header.line} has {width}."
        )
    return Row(row.line, (row.cells + [""] * width)[:width])


def _is_data(header: Row, body: list[Row]) -> bool:
    """Whether most of its cells, the last among them, are numbers over numbers or recur below."""
    if header.cells == [str(number) for number in range(len(header.cells))]:
        return False  # as pandas names columns
    below = [row.cells for row in body if row.cells != header.cells]
    alike = [
        any(cells[at] == cell or (is_number(cell) and is_number(cells[at])) for cells in below)
        for at, cell in enumerate(header.cells)
        if cell
    ]
    return alike[-1] and 2 * sum(alike) > len(alike)
