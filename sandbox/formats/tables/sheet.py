"""From a file's bytes to a header and rows of equal width, all still text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import mode, multimode
from typing import NamedTuple
from unicodedata import normalize

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.words import count
from sandbox.formats.files import decode
from sandbox.formats.tables.cells import MISSING, is_number

MOST_LINES = 300_000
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

    @property
    def titles(self) -> list[str]:
        return [name or f"column {number}" for number, name in enumerate(self.names, 1)]


@lru_cache(1)
def read_sheet(source: Source) -> Sheet:
    text, file = _text(source), source.name
    delimiter = _delimiter(text, file)
    if text.count("\n") > MOST_LINES or text.count(delimiter) > MOST_CELLS:
        raise InputError(
            f"{file} passes the limit of {MOST_LINES:,} lines or {MOST_CELLS:,} cells."
        )
    rows = _trimmed(list(_rows(text, delimiter, file)))
    top = _header_at(rows, file)
    header = _over_row_names(rows[top], rows[top + 1 :])
    body = [_as_wide(row, header, file) for row in rows[top + 1 :]]
    if not body:
        raise InputError(f"{file} has a header on line {header.line}, and no rows under it.")
    remarks = (f"What is above line {header.line} is taken for a title.",) * bool(top)
    if _is_data(header, body):
        remarks += (f"Line {header.line} looks like data, so the columns are only numbered.",)
        names = [f"column {number}" for number in range(1, len(header.cells) + 1)]
        return Sheet(names, [header, *body], delimiter, remarks)
    if _heads(body[0], body[1:]):
        raise InputError(
            f"{file}: lines {header.line} and {body[0].line} both look like headers. Keep one."
        )
    names = [" ".join(cell.split()) for cell in header.cells]
    for name, times in Counter(names).items():
        if name and times > 1:
            raise InputError(f"{file}, line {header.line}: two columns are named {name!r:.60}.")
    return Sheet(names, body, delimiter, remarks)


def _text(source: Source) -> str:
    if source.data.startswith(SPREADSHEETS):
        raise InputError(f"{source.name} is a workbook or an archive. Save the table as CSV.")
    text = decode(source)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{source.name} is not a text file: line {line} has a zero byte.")
    if not text.strip():
        raise InputError(f"{source.name} is empty.")
    return tidied(text)


def tidied(text: str) -> str:
    """With one spelling of each accent, and of the space."""
    return re.sub("[\u00a0\u2009\u202f]", " ", normalize("NFC", text))


def _delimiter(text: str, file: str) -> str:
    """The sniffer wants lines that all agree, so it sees only their commonest pattern."""
    lines = re.sub(r'"[^"]*"', "", text[: 1 << 20]).split("\n")
    patterns = (re.sub(f"[^{DELIMITERS}]", "", line) for line in lines)
    sample = list(islice(filter(None, patterns), SAMPLE))
    if not sample:
        raise InputError(f"{file} is not a table: it has no commas, semicolons, tabs or bars.")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    return sniffer.sniff(max(multimode(sample), key=len)[:SAMPLE], DELIMITERS).delimiter


def _rows(text: str, delimiter: str, file: str) -> Iterator[Row]:
    """All but the blank ones."""
    lines = io.StringIO(text).readlines()
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(
                lines[line - 1 : reader.line_num], delimiter
            ):
                raise InputError(f"{file}, line {line}: a quotation mark is never closed.")
            if len(cells) > MOST_COLUMNS:
                raise InputError(f"{file}, line {line}: the limit is {MOST_COLUMNS:,} columns.")
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{file}, line {line}: a cell is too long, or a quotation mark is never closed."
        ) from error


def _swallows_rows(lines: list[str], delimiter: str) -> bool:
    """Of one row over several lines: whether its quotes fail to pair up, or each line is by
    itself a whole row. A delimiter with a space after it is more likely prose."""
    try:
        [cells] = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return True
    parting = re.compile(f"[{delimiter}](?![ \n])")
    counts = (len(parting.findall(line)) for line in lines if line.strip())
    return all(found >= max(1, len(cells) - 1) for found in counts)


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without the empty columns that a spreadsheet may leave to the left of a table."""
    margin = min((row.cells.index(next(filter(None, row.cells))) for row in rows), default=0)
    return [Row(line, cells[margin:]) for line, cells in rows] if margin else rows


def _header_at(rows: list[Row], file: str) -> int:
    """The first row that fills more than one cell, and over half as many as most rows do."""
    filled = [cells for cells in map(_filled, rows[:SAMPLE]) if cells > 1]
    if not filled:
        raise InputError(f"{file} needs two columns or more: a target, and one to ask about.")
    top = next(at for at, row in enumerate(rows) if _filled(row) > max(1, mode(filled) // 2))
    fuller = rows[top + 1 :] and _filled(rows[top + 1]) > _filled(rows[top])
    return top + bool(fuller and _heads(rows[top + 1], rows[top + 2 :]))


def _heads(row: Row, below: list[Row]) -> bool:
    """Whether each of its cells is a word found nowhere else, over numbers or a few categories."""
    others = [other.cells for other in below[: 10 * SAMPLE] if len(other.cells) == len(row.cells)]
    return len(others) >= 6 and all(
        not (cell in MISSING or is_number(cell) or cell in column)
        and (3 * len(set(column)) <= len(column) or 2 * sum(map(is_number, column)) > len(column))
        for cell, *column in zip(row.cells, *others, strict=True)
    )


def _over_row_names(header: Row, body: list[Row]) -> Row:
    """R numbers its rows in a first column, and gives that no place in the header."""
    numbered = all(
        len(row.cells) == len(header.cells) + 1 and row.cells[0] == str(number) and row.cells[-1]
        for number, row in enumerate(body, 1)
    )
    return Row(header.line, ["", *header.cells]) if numbered and body[1:] else header


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _as_wide(row: Row, header: Row, file: str) -> Row:
    """A delimiter at the end of the header, or of the row, is no extra column."""
    width, found = len(header.cells), len(row.cells)
    if found == width:
        return row
    if any(row.cells[width:]) or any(header.cells[found:]):
        raise InputError(
            f"{file}, line {row.line}: this row has {count(found, 'cell')}, "
            f"but the header on line {header.line} has {width}."
        )
    return Row(row.line, (row.cells + [""] * width)[:width])


def _is_data(header: Row, body: list[Row]) -> bool:
    """Whether most of its cells are numbers over numbers or recur below. So must the last,
    unless the others are measurements that all recur."""
    if header.cells == [str(number) for number in range(len(header.cells))]:
        return False  # as pandas names columns
    below = [row.cells for row in body[: 10 * SAMPLE] if row.cells != header.cells]
    alike = [
        cell in column or (is_number(cell) and any(map(is_number, column)))
        for cell, *column in zip(header.cells, *below, strict=True)
        if cell
    ]
    measured = all(
        "." in cell and cell in column
        for cell, *column in list(zip(header.cells, *below, strict=True))[:-1]
    )
    return (alike[-1] or measured) and 2 * sum(alike) > len(alike)
