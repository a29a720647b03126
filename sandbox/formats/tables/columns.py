"""From columns of text to columns of numbers or of categories."""

import re
from collections.abc import Collection
from itertools import compress
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.errors import InputError
from sandbox.formats.tables.cells import (
    GAP,
    MISSING,
    DecimalMark,
    date_readings,
    is_number,
    parse_number,
    parse_numbers,
    parse_times,
)
from sandbox.formats.tables.grid import Cells, Grid
from sandbox.formats.tables.remarks import Correction
from sandbox.formats.tables.sheet import Sheet
from sandbox.kernels.tree.table import Column

FEW = 10  # distinct values
MOST_CLASSES = 50
MARKS: tuple[DecimalMark, ...] = ".", ","
UNIT = re.compile(r"(?<=\d)\D+$")
CODE = re.compile(r"(?!(?:YES|OFF|DOWN|SI)$)[A-Z]{2,5}")


class ColumnValues(NamedTuple):
    """What the texts of a column may mean."""

    gaps: set[str]  # those that stand for a missing value
    known: list[str]  # the others
    numbers: dict[DecimalMark, Floats]  # under each decimal mark that makes them all numbers


def reading_of(cells: Cells, categorical: bool = False) -> ColumnValues:
    if categorical:
        return ColumnValues({"", "?"}, [text for text in cells.texts if text not in ("", "?")], {})
    words = [text for text in cells.texts if not text[-1:].isdigit() or text in MISSING]
    gaps = {word for word in words if word in MISSING or GAP.fullmatch(word)}
    known = _without(cells.texts, gaps)
    if known and (found := _as_numbers(known)):
        return ColumnValues(gaps, known, found)
    gaps &= MISSING
    if "NA" in gaps and _are_codes(_without(cells.texts, gaps)):
        gaps.remove("NA")
    return ColumnValues(gaps, _without(cells.texts, gaps), {})


def _without(texts: list[str], gaps: set[str]) -> list[str]:
    return [text for text in texts if text not in gaps] if gaps else texts


def _as_numbers(texts: list[str]) -> dict[DecimalMark, Floats]:
    if unit := _unit(texts):
        texts = [text.removesuffix(unit) for text in texts]
    return {mark: found for mark in MARKS if (found := parse_numbers(texts, mark)) is not None}


def _unit(texts: Collection[str]) -> str:
    """A unit such as " mm" that ends all of many values. A few, like 2WD, are categories."""
    match = UNIT.search(min(texts)[-20:]) if len(texts) > FEW else None
    return match[0] if match and all(text.endswith(match[0]) for text in texts) else ""


def _are_codes(texts: list[str]) -> bool:
    """Whether they are codes such as EU and AS, among which NA means North America."""
    return all(map(CODE.fullmatch, texts)) and any(len(text) == 2 for text in texts)


def read_columns(sheet: Sheet, body: Grid, file: str) -> tuple[list[Column], list[str]]:
    """Every column of these rows, and remarks on those whose kind may come as a surprise."""
    readings = [reading_of(cells, at in sheet.categorical) for at, cells in enumerate(body.columns)]
    evident = {
        mark for reading in readings if len(reading.numbers) == 1 for mark in reading.numbers
    }
    columns, remarks = [], []
    for at, (cells, reading) in enumerate(zip(body.columns, readings, strict=True)):
        name = sheet.titles[at]
        is_ordered = sheet.rules >= 3 and at not in sheet.categorical
        if is_ordered and (column := _time_column(name, cells)):
            columns.append(column)
            continue
        if is_ordered and not reading.numbers and len(date_readings(reading.known)) > 1:
            remarks.append(
                f"The dates in {name!r:.40} are read as text, because {reading.known[0]} could "
                "have the day or the month first. Write them like 2024-02-01."
            )
        if not reading.numbers:
            words = ["" if text in reading.gaps else text for text in cells.texts]
            columns.append(Column.of_words(name, words).taken(cells.codes))
            if at not in sheet.categorical:
                remarks += _surprises(columns[-1], cells, body)
            continue
        mark = _decimal_mark(reading, evident, sheet.delimiter)
        if mark is None:
            row = _first(cells, [text for text in reading.known if {",", "."} & set(text)])
            sign = "comma" if "," in cells[row] else "point"
            raise InputError(
                f"{file}, line {body.lines[row]}: the {sign} in {cells[row]!r:.40} may mark "
                "decimals or group thousands. Save them ungrouped, or with two or four decimals."
            )
        if shares := _shares_among_percentages(reading.known, reading.numbers[mark]):
            raise InputError(
                f"{file}: {name!r:.40} mixes percentages with shares like {shares[0]}."
            )
        values = np.full(len(cells.texts), np.nan)
        gaps = [cells.texts.index(gap) for gap in reading.gaps]
        values[np.delete(np.arange(len(values)), gaps)] = reading.numbers[mark]
        columns.append(Column.of_numbers(name, values).taken(cells.codes))
        if marks := reading.gaps - MISSING:
            remarks.append(gap_remark(name, marks))
    return columns, remarks


def _time_column(name: str, cells: Cells) -> Column | None:
    first = next((text for text in cells.texts if text[-1:].isdigit()), "")
    if not (
        parse_times([first]) or date_readings([first])
    ):  # this is quick, and true of most columns
        return None
    known = [text not in MISSING and not GAP.fullmatch(text) for text in cells.texts]
    if not (found := parse_times(list(compress(cells.texts, known)))):
        return None
    values = np.full(len(known), np.nan)
    values[known] = found[0]
    return Column.of_numbers(name, values, found[1]).taken(cells.codes)


def gap_remark(name: str, marks: set[str]) -> str:
    return Correction(f"In {name!r:.40}, {min(marks)!r:.30} is a missing value.")


def _first(cells: Cells, texts: Collection[str]) -> int:
    """The row in which one of these first occurs."""
    return int(cells.among(texts).argmax())


def _decimal_mark(
    reading: ColumnValues, evident: set[DecimalMark], delimiter: str
) -> DecimalMark | None:
    """How to read 1,250, judging by the file's other numbers. None if they do not tell."""
    for marks in set(reading.numbers), evident:
        if len(marks) == 1:
            return min(marks)
    joined = "\n".join(reading.known)
    if "," in joined:
        return "." if delimiter == "," else None
    # 850 and 1.050 from a spreadsheet that groups by points would come out in the wrong order.
    if delimiter == ";" or re.search(r"\.\d\d0", joined):
        orders = [reading.numbers[mark].argsort(kind="stable") for mark in MARKS]
        return "." if np.array_equal(orders[0], orders[1]) else None
    return "."


def _shares_among_percentages(texts: list[str], values: Floats) -> list[str]:
    if "%" not in "".join(texts):
        return []
    pairs = zip(texts, values, strict=True)
    return [text for text, value in pairs if "%" not in text and 0 < value < 1]


def _surprises(column: Column, cells: Cells, body: Grid) -> list[str]:
    """A typing error in a number or a word makes an extra category, so the user is told."""
    values = column.values.tolist()
    if "NA" in values:
        return [
            Correction(
                f"In {column.name!r:.40}, NA is read as a code like the others, and not as "
                "a missing value."
            )
        ]
    words = [value for value in values if not is_number(value)]
    if len(values) - len(words) > max(FEW, len(words)):
        odd = [word for word in words if not GAP.fullmatch(word)]
        row = _first(cells, odd or [value for value in values if parse_number(value, ".") is None])
        cause = f"line {body.lines[row]} has {cells[row]!r:.30}"
        return [f"The column {column.name!r:.40} is not read as numbers, since {cause}."]
    spellings = {_plain(value): value for value in values}
    return [
        f"In {column.name!r:.40}, {value!r:.30} and {other!r:.30} count as different values."
        for value in values
        if len(spellings) < len(values) and (other := spellings[_plain(value)]) != value
    ][:1]


def _plain(word: str) -> str:
    return " ".join(normalize("NFKC", word).casefold().rstrip(".").split())
