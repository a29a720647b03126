"""From a sheet to the rows that a tree learns from. Remarks say what is left out."""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.words import count
from sandbox.formats.tables.cells import MISSING
from sandbox.formats.tables.columns import gap_remark, read_columns, reading_of
from sandbox.formats.tables.coordinates import find_coordinates
from sandbox.formats.tables.labels import reason_to_leave_out
from sandbox.formats.tables.loading import read_sheet, sheet_names
from sandbox.formats.tables.options import DEFAULTS, Options
from sandbox.formats.tables.remarks import Note
from sandbox.formats.tables.sheet import Sheet
from sandbox.formats.tables.targets import (
    check_target,
    find_target,
    has_classes,
    holds_amounts,
    usual_target,
)
from sandbox.kernels.tree.table import Column, Table

SUMS = {"total", "totals", "grand total", "subtotal", "sum"}


def read_table(source: Source, target: str = "", options: Options = DEFAULTS) -> Table:
    """The target is named in any letter case, or else is the one that `chosen_target` gives."""
    sheet = read_sheet(source, options)
    return _table(sheet, find_target(sheet, target or chosen_target(source, options)), source.name)


def chosen_sheet(source: Source, target: str) -> str:
    """The largest sheet that has that column, or else the largest. It is empty for other files."""
    names = sheet_names(source)
    for name in names if target else ():
        with suppress(InputError):
            find_target(read_sheet(source, Options(sheet=name)), target)
            return name
    return names[0] if names else ""


@lru_cache(2)
def _table(sheet: Sheet, goal: int, file: str) -> Table:
    gaps = reading_of(sheet.body.columns[goal], goal in sheet.categorical).gaps
    unknowns = {f"no {sheet.titles[goal]:.40}": sheet.body.columns[goal].among(gaps)}
    dropped, remarks = _left_out(sheet, unknowns | _strays(sheet))
    if len(dropped) == len(sheet.body):
        raise InputError(
            f"{file} has no row with a value for the target, {sheet.titles[goal]!r:.60}."
        )
    if marks := gaps - MISSING:
        remarks.append(gap_remark(sheet.titles[goal], marks))
    columns, surprises = _columns(sheet, dropped, file)
    check_target(columns[goal], columns, file)
    asked, unasked = [], []
    for at, column in enumerate(columns):
        if at != goal and (reason := reason_to_leave_out(sheet, at, column)):
            unasked.append(reason)
        elif at != goal and len(column.values):
            asked.append(column)
        elif at != goal and sheet.names[at]:
            unasked.append(f"The column {column.name!r:.40} is left out: it is empty.")
    if not asked:
        raise InputError(
            f"{file} has no column to predict the target from. {' '.join(unasked[:3])}".strip()
        )
    usual = columns[usual_target(sheet)]
    if usual is not columns[goal] and not has_classes(usual):
        cause = f"{usual.name!r:.40} holds no classes to predict"
        remarks.append(Note(f"The target is {columns[goal].name!r:.40}: {cause}."))
    if (places := find_coordinates(sheet, columns)) and places.degrees:
        remarks.append(Note("Its rows have coordinates, so the salesman scene can open it too."))
    said = *remarks, *surprises, *unasked, *sheet.remarks
    most_important_first = *sheet.remarks, *unasked, *remarks, *surprises  # only a few are shown
    omissions = tuple(remark for remark in said if not isinstance(remark, Note))
    notes = tuple(remark for remark in most_important_first if isinstance(remark, Note))
    return Table(tuple(asked), columns[goal], omissions, notes)


@lru_cache(2)
def _columns(sheet: Sheet, dropped: tuple[int, ...], file: str) -> tuple[list[Column], list[str]]:
    body = sheet.body
    if dropped:
        body = body.taken(np.delete(np.arange(len(body)), dropped))
    return read_columns(sheet, body, file)


def all_columns(sheet: Sheet, file: str) -> tuple[list[Column], list[str]]:
    """Of every row that is data, with remarks on those that are not."""
    dropped, remarks = _left_out(sheet, _strays(sheet))
    return _columns(sheet, dropped, file)[0], remarks


@lru_cache(2)
def possible_targets(source: Source, options: Options = DEFAULTS) -> tuple[str, ...]:
    columns = all_columns(read_sheet(source, options), source.name)[0]
    return tuple(column.name for column in columns if has_classes(column))


def chosen_target(source: Source, options: Options = DEFAULTS) -> str:
    """The file's own target, or its last column, or the last with classes if that has amounts."""
    sheet = read_sheet(source, options)
    at = usual_target(sheet)
    usual = all_columns(sheet, source.name)[0][at]
    if not holds_amounts(usual):
        return usual.name
    ignored = [sheet.titles[at] for at in sheet.ignored]
    others = [name for name in possible_targets(source, options) if name not in ignored]
    return others[-1] if others else usual.name


@lru_cache(2)
def _strays(sheet: Sheet) -> dict[str, Array]:
    """The rows that are not data, by their kind."""
    body = sheet.body
    again = np.ones(len(body), bool)
    for name, cells in zip(sheet.names, body.columns, strict=True):
        again &= again.any() and cells.among([name])
    totals = np.zeros(len(body), bool)
    totals[-1] = body.columns[0][-1].casefold().rstrip(":") in SUMS
    lone = (body.filled == 1) & (len(sheet.names) > 2)
    return {"the header again": again, "totals": totals, "only one cell": lone}


def _left_out(sheet: Sheet, kinds: dict[str, Array]) -> tuple[tuple[int, ...], list[str]]:
    """The rows of any of these kinds, and a remark on each kind, in the file's order."""
    dropped = np.zeros(len(sheet.body), bool)
    remarks = {}
    for reason, rows in kinds.items():
        if len(lines := sheet.body.lines[rows & ~dropped]):
            where = f"{'line' if len(lines) == 1 else 'the first on line'} {lines[0]}"
            remarks[lines[0]] = f"{count(len(lines), 'row')} with {reason}: left out ({where})."
        dropped |= rows
    return tuple(np.flatnonzero(dropped).tolist()), [remarks[line] for line in sorted(remarks)]
