"""CSV and TSV files as people save them. Whatever is left out is told in the table's remarks."""

import re
from collections.abc import Sequence
from functools import lru_cache

from sandbox.core.errors import InputError, unknown
from sandbox.core.source import Source
from sandbox.core.words import count
from sandbox.formats.tables.cells import MISSING
from sandbox.formats.tables.columns import FEW, read_columns
from sandbox.formats.tables.sheet import Row, Sheet, read_sheet, tidied
from sandbox.kernels.tree.table import Column, Table

SUFFIXES = ".csv", ".tsv", ".tab"
MOST_CLASSES = 50
COUNTERS = re.compile(r"id|index|row|rownames|no\.?|#|unnamed: 0", re.IGNORECASE)
SUMS = {"total", "totals", "grand total", "subtotal", "sum"}


@lru_cache(2)
def read_table(source: Source, target: str = "") -> Table:
    """The target is the last column unless it is named, in any letter case."""
    sheet = read_sheet(source)
    goal = _find(sheet, target)
    rows, remarks = _examples(sheet, goal, source.name)
    columns, said = read_columns(sheet, rows, source.name)
    _check_target(columns[goal], columns, source.name)
    asked = []
    for at, column in enumerate(columns):
        if at != goal and (reason := _objection(column, unnamed_first=not (at or sheet.names[0]))):
            said.append(f"The column {column.name!r:.40} is left out: {reason}.")
        elif at != goal and len(column.values):
            asked.append(column)
        elif at != goal and sheet.names[at]:
            said.append(f"The column {column.name!r:.40} is left out: it is empty.")
    if not asked:
        raise InputError(f"{source.name} has no column to ask about. {' '.join(said[:3])}".strip())
    return Table(tuple(asked), columns[goal], (*remarks, *said, *sheet.remarks))


@lru_cache(1)
def possible_targets(source: Source) -> tuple[str, ...]:
    sheet = read_sheet(source)
    columns = read_columns(sheet, sheet.rows, source.name)[0]
    return tuple(_targets(columns))


def _targets(columns: Sequence[Column]) -> list[str]:
    """The names of those that a tree could predict."""
    return [
        column.name
        for column in columns
        if 1 < len(column.values) <= MOST_CLASSES and not _is_measurement(column)
    ]


def _find(sheet: Sheet, target: str) -> int:
    """Unnamed columns that are mostly blank are a margin, and not the last column."""
    names, rows = sheet.titles, sheet.rows
    if not (wanted := " ".join(tidied(target).split())):
        return next(
            at
            for at in reversed(range(len(names)))
            if sheet.names[at] or 2 * sum(bool(row.cells[at]) for row in rows) > len(rows)
        )
    for spellings, word in (
        (names, wanted),
        ([name.casefold() for name in names], wanted.casefold()),
    ):
        if word in spellings:
            return spellings.index(word)
    raise unknown("column", wanted, [name[:40] for name in names[:30]])


def _examples(sheet: Sheet, goal: int, file: str) -> tuple[list[Row], list[str]]:
    """The rows that a tree can learn from, and a remark on each kind that it cannot."""
    rows, left_out = [], dict[str, list[int]]()
    for row in sheet.rows:
        if row.cells[goal] in MISSING:
            left_out.setdefault(f"no {sheet.titles[goal]:.40}", []).append(row.line)
        elif row.cells == sheet.names:
            left_out.setdefault("the header again", []).append(row.line)
        elif row is sheet.rows[-1] and row.cells[0].casefold().rstrip(":") in SUMS:
            left_out["totals"] = [row.line]
        elif len(row.cells) > 2 and row.cells.count("") == len(row.cells) - 1:
            left_out.setdefault("only one cell", []).append(row.line)
        else:
            rows.append(row)
    if not rows:
        raise InputError(
            f"{file} has no row with a value for the target, {sheet.titles[goal]!r:.60}."
        )
    return rows, [
        f"{count(len(lines), 'row')} with {reason}: left out "
        f"({'line' if len(lines) == 1 else 'the first on line'} {lines[0]})."
        for reason, lines in left_out.items()
    ]


def _check_target(target: Column, columns: Sequence[Column], file: str) -> None:
    if len(target.values) > MOST_CLASSES or _is_measurement(target):
        others = ", ".join(other[:30] for other in _targets(columns)[:8])
        raise InputError(
            f"{file}: the target, {target.name!r:.60}, has {len(target.values):,} different "
            f"values, and a tree predicts one of a few classes ({MOST_CLASSES} at most)."
            + f" Name another with --target: {others}."
            * bool(others)
        )


def _is_measurement(column: Column) -> bool:
    """Many numbers, and not all whole: they are amounts, not the names of classes."""
    return column.numeric and len(column.values) > 2 * FEW and bool((column.values % 1).any())


def _objection(column: Column, unnamed_first: bool) -> str:
    """A name or an id would win every split, and predict nothing."""
    distinct, known = len(column.values), int((column.codes >= 0).sum())
    if unnamed_first and distinct == len(column.codes):
        return "it has no name, and only labels the rows"
    if COUNTERS.fullmatch(column.name) and distinct == len(column.codes) > FEW:
        return "it only numbers the rows"
    if not column.numeric and distinct > FEW and 2 * distinct > known:
        return f"it has {distinct:,} different values, like a name or an id"
    return ""
