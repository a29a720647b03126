"""Weka's ARFF: a line for each column, then `@data` and the rows, in full or sparse."""

import re
from dataclasses import replace
from typing import NamedTuple

from sandbox.core.errors import InputError
from sandbox.formats.tables.delimited import SPACE, requoted, split
from sandbox.formats.tables.grid import Grid, Row, check_size
from sandbox.formats.tables.remarks import Correction
from sandbox.formats.tables.sheet import Sheet, as_wide, names_in

QUOTED = r"""'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+\""""
OPENING = re.compile(r"(?:\s|%.*)*+@(?:relation|attribute)\b", re.IGNORECASE)
COMMENT = re.compile(rf"(?<![^\s,{{])(?:({QUOTED})|%.*)")
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
PAIR = re.compile(rf"\s*([0-9]{{1,9}})\s++({QUOTED}|[^,]++)\s*(?:,|\Z)")
TYPES = re.compile("numeric|real|integer|string|date", re.IGNORECASE)


class Attribute(NamedTuple):
    name: str
    nominal: bool
    zero: str  # what a sparse row leaves out: 0, or the first of the values


def read_arff(text: str, file: str) -> Sheet:
    lines = COMMENT.sub(r"\1", text).split("\n")
    attributes = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.lower() == "@data":
            break
        if line.lower().startswith("@attribute"):
            attributes.append(_attribute(line, f"{file}, line {number}"))
    else:
        raise InputError(f"{file} has no @data line.")
    if len(attributes) < 2:
        raise InputError(
            f"{file} needs at least two attributes: a target, and one to predict it from."
        )
    header = Row(number, [attribute.name for attribute in attributes])
    data = "\n" * number + "\n".join(lines[number:])
    if data.lstrip().startswith("{"):
        grid = _sparse(data, attributes, file)
    else:
        delimiter = "," if "," in re.sub(QUOTED, "", data.lstrip()[:2000]) else SPACE
        grid = split(requoted(data, delimiter), delimiter, file)
    sheet = Sheet(names_in(header, file), as_wide(grid, header, file))
    nominal = frozenset(at for at, attribute in enumerate(attributes) if attribute.nominal)
    return replace(sheet, categorical=nominal, remarks=(Correction("It is read as Weka's ARFF."),))


def _attribute(line: str, where: str) -> Attribute:
    if not (match := ATTRIBUTE.fullmatch(line)):
        raise InputError(f"{where}: this should read @attribute NAME TYPE.")
    name, kind = match.groups()
    if first := re.match(rf"{{\s*({QUOTED}|[^,}}]*)", kind):
        return Attribute(_unquoted(name), True, _unquoted(first[1].strip()))
    if not TYPES.match(kind):
        raise InputError(f"{where}: the type {kind!r:.30} is not supported.")
    return Attribute(_unquoted(name), False, "0")


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if re.fullmatch(QUOTED, word) else word


def _sparse(data: str, attributes: list[Attribute], file: str) -> Grid:
    """Each row is like `{1 yes, 4 2.5}`."""
    lines = [(at, line) for at, line in enumerate(map(str.strip, data.split("\n")), 1) if line]
    check_size(len(lines), len(attributes), file)
    zeros = [attribute.zero for attribute in attributes]
    rows = []
    for number, line in lines:
        cells = zeros.copy()
        at = 0
        inside = line[1:-1].strip()
        while (pair := PAIR.match(inside, at)) and int(pair[1]) < len(cells):
            cells[int(pair[1])] = _unquoted(pair[2].strip())
            at = pair.end()
        if at < len(inside) or line[0] + line[-1] != "{}":
            raise InputError(
                f"{file}, line {number}: a sparse row is like {{0 yes, 1 2.5}}, "
                f"with columns from 0 to {len(cells) - 1}."
            )
        rows.append((number, cells))
    return Grid.of(rows, file)
