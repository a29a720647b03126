"""From columns of text to columns of numbers or of categories."""

import re
from collections.abc import Collection
from unicodedata import normalize

import numpy as np

from sandbox.core.errors import InputError
from sandbox.formats.tables.cells import MISSING, Mark, is_number, number
from sandbox.formats.tables.sheet import Row, Sheet
from sandbox.kernels.tree.table import Column

FEW = 10  # distinct values
MARKS: tuple[Mark, ...] = ".", ","
UNIT = re.compile(r"(?<=\d)\D+$")
Numbers = dict[str, float]


def read_columns(sheet: Sheet, rows: list[Row], file: str) -> tuple[list[Column], list[str]]:
    """Every column, and remarks on those whose kind may come as a surprise."""
    texts = list(zip(*(row.cells for row in rows), strict=True))
    readings = [_readings(set(cells) - MISSING) for cells in texts]
    evident = {mark for reading in readings if len(reading) == 1 for mark in reading}
    columns, remarks = [], []
    for at, (cells, reading) in enumerate(zip(texts, readings, strict=True)):
        name = sheet.titles[at]
        if not reading:
            columns.append(Column.of_words(name, ["" if c in MISSING else c for c in cells]))
            remarks += _surprises(columns[-1], rows, at)
            continue
        mark = _decimal_mark(reading, evident, sheet.delimiter)
        if mark is None:
            row = next(row for row in rows if {",", "."} & set(row.cells[at]))
            sign = "comma" if "," in row.cells[at] else "point"
            raise InputError(
                f"{file}, line {row.line}: the {sign} in {row.cells[at]!r:.40} may mark decimals "
                "or group thousands. Save them ungrouped, or with two or four decimals."
            )
        if shares := _shares_among_percentages(reading[mark]):
            raise InputError(
                f"{file}: {name!r:.40} mixes percentages with shares like {shares[0]}."
            )
        numbers = np.array([reading[mark].get(cell, np.nan) for cell in cells])
        columns.append(Column.of_numbers(name, numbers))
    return columns, remarks


def _readings(cells: Collection[str]) -> dict[Mark, Numbers]:
    """What the cells mean under each decimal mark that makes them all numbers."""
    readings: dict[Mark, Numbers] = {}
    unit = _unit(cells)
    for mark in MARKS:
        numbers = {}
        for cell in cells:
            if (value := number(cell.removesuffix(unit), mark)) is None:
                break
            numbers[cell] = value
        else:
            readings[mark] = numbers
    return readings


def _unit(cells: Collection[str]) -> str:
    """The " mm" that ends every one of many values. A few, like 2WD and 4WD, are categories."""
    match = UNIT.search(min(cells)[-20:]) if len(cells) > FEW else None
    return match[0] if match and all(cell.endswith(match[0]) for cell in cells) else ""


def _decimal_mark(reading: dict[Mark, Numbers], evident: set[Mark], delimiter: str) -> Mark | None:
    """1,250 is read as the file's other numbers show. None if nothing does."""
    for marks in set(reading), evident:
        if len(marks) == 1:
            return min(marks)
    cells = list(reading["."])
    if any("," in cell for cell in cells):
        return "." if delimiter == "," else None
    # 850 and 1.050 from a spreadsheet that groups by points would come out in the wrong order.
    grouped = delimiter == ";" or any(re.search(r"\.\d\d0", cell) for cell in cells)
    orders = (sorted(cells, key=reading[mark].__getitem__) for mark in MARKS)
    return None if grouped and next(orders) != next(orders) else "."


def _shares_among_percentages(numbers: Numbers) -> list[str]:
    plain = [cell for cell in numbers if "%" not in cell]
    return [cell for cell in plain if 0 < numbers[cell] < 1] if len(plain) < len(numbers) else []


def _surprises(column: Column, rows: list[Row], at: int) -> list[str]:
    """A slip in a column of numbers, or in the spelling of a word, makes a category of its own."""
    values = column.values.tolist()
    words = [value for value in values if not is_number(value)]
    if len(values) - len(words) > max(FEW, len(words)):
        odd = set(words) or {value for value in values if number(value, ".") is None}
        row = next(row for row in rows if row.cells[at] in odd)
        cause = f"line {row.line} has {row.cells[at]!r:.30}"
        return [f"The column {column.name!r:.40} is not read as numbers, since {cause}."]
    spellings = {_plain(value): value for value in values}
    return [
        f"In {column.name!r:.40}, {value!r:.30} and {other!r:.30} count as different values."
        for value in values
        if (other := spellings[_plain(value)]) != value
    ][:1]


def _plain(word: str) -> str:
    return " ".join(normalize("NFKC", word).casefold().rstrip(".").split())
