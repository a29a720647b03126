"""From delimited text to a grid of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from statistics import mode, multimode

from sandbox.core.errors import InputError
from sandbox.core.tasks import with_progress
from sandbox.formats.tables.cells import is_number
from sandbox.formats.tables.grid import Grid, check_size
from sandbox.formats.tables.plain import split_plain

DELIMITERS = "\t;,|"  # if two both fit, the earlier wins: 5,1;3,5 is two numbers
SPACE = " "  # any run of spaces and tabs
SAMPLE = 200  # the lines that decide the delimiter
BLOCK = 5000  # lines read between reports of progress
DOUBLE_QUOTED = r'"[^"]*"'
SINGLE_QUOTED = r"(?<![^{0}\n]) {{0,40}}'((?:\\.|''|[^'\\\n])*+)' *(?![^{0}\n])"


def find_delimiter(text: str, file: str) -> str:
    """csv's sniffer needs lines that all agree, so it gets only their most common pattern."""
    quoted = f"{DOUBLE_QUOTED}|{SINGLE_QUOTED.format(DELIMITERS)}"
    bare = text[: 1 << 18]
    if '"' in bare or "'" in bare:  # the search is slow
        bare = re.sub(quoted, " q ", bare)
    lines = list(islice(filter(str.strip, bare.split("\n")), SAMPLE))
    patterns = [re.sub(f"[^{DELIMITERS}]", "", line) for line in lines]
    commonest = max(multimode(filter(None, patterns)), key=len, default="")
    if _is_spaced(lines, patterns, commonest):
        return SPACE
    if not commonest:
        raise InputError(
            f"{file} is not a table: no commas, semicolons, tabs, bars or spaces separate its "
            "columns."
        )
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    return sniffer.sniff(commonest[:SAMPLE], DELIMITERS).delimiter


def _is_spaced(lines: list[str], patterns: list[str], commonest: str) -> bool:
    """Whether white space separates the columns better than the most common pattern does."""
    rows = [re.sub(SINGLE_QUOTED.format(r"\s"), " q ", line).split() for line in lines]
    width = mode(map(len, reversed(rows))) if rows else 0
    fitting = [len(row) for row in rows].count(width)
    if width < 2 or 2 * fitting <= len(rows):
        return False
    if 2 * patterns.count("") > len(patterns):
        return True
    if set(commonest) == {"\t"}:  # columns that were lined up by hand, with tabs and spaces
        ragged = {pattern for pattern in patterns if pattern} != {commonest}
        numbers = sum(map(is_number, rows[-1]))
        return fitting == len(rows) and (
            (ragged and len(commonest) + 1 >= width) or numbers > len(commonest) + 1
        )
    words = [word for row in rows for word in row if re.search(f"[{DELIMITERS}]", word)]
    return fitting == len(rows) and all(map(is_number, words))  # the commas are decimal


def requoted(text: str, delimiter: str) -> str:
    """With double quotes round each cell that had single ones."""
    if "'" not in text:
        return text

    def doubled(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        cell = re.sub(r"\\(['\"\\%])|'(')", r"\1\2", match[1]).replace('"', '""')
        return f' "{cell}" ' if delimiter == SPACE else f'"{cell}"'

    parting = r"\s" if delimiter == SPACE else delimiter
    double = rf"(?<![^{parting}\n]) {{0,40}}(?:{DOUBLE_QUOTED})+"
    return re.sub(f"{double}|{SINGLE_QUOTED.format(parting)}", doubled, text)


def split(text: str, delimiter: str, file: str) -> Grid:
    check_size(text.count("\n"), 0, file)
    if delimiter == SPACE:
        text = "\n".join(map(str.strip, text.replace("\t", SPACE).split("\n")))
    elif (grid := split_plain(text, delimiter, file)) is not None:
        return grid
    return Grid.of(list(rows_of(text, delimiter, file)), file)


def rows_of(text: str, delimiter: str, file: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it begins."""
    lines = io.StringIO(text).readlines()
    blocks = (lines[at : at + BLOCK] for at in with_progress(range(0, len(lines), BLOCK)))
    reader = csv.reader(chain.from_iterable(blocks), delimiter=delimiter, skipinitialspace=True)
    line = 1
    widest = 0
    try:
        for rows, cells in enumerate(reader):
            if reader.line_num > line and _swallows_rows(
                lines[line - 1 : reader.line_num], delimiter
            ):
                raise InputError(f"{file}, line {line}: a quotation mark is never closed.")
            widest = max(widest, len(cells))
            check_size(rows, widest, file)
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{file}, line {line}: a cell is too long, or a quotation mark is never closed."
        ) from error


def _swallows_rows(lines: list[str], delimiter: str) -> bool:
    """Whether a quoted cell over several lines is really an unclosed quote. Either its quotes do
    not pair up, or each line is a whole row. A delimiter before a space is more likely prose.
    """
    try:
        [cells] = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return True
    parting = re.compile(f"[{delimiter}](?![ \n])")
    counts = (len(parting.findall(line)) for line in lines if line.strip())
    return all(found >= max(1, len(cells) - 1) for found in counts)
