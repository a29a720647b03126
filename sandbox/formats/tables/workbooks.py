"""Excel's .xlsx and OpenDocument's .ods: the first sheet that has a table."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from unicodedata import normalize

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sandbox.core.errors import InputError
from sandbox.core.progress import reporting
from sandbox.formats.tables.grid import Grid, check_size
from sandbox.formats.tables.header import lay_out
from sandbox.formats.tables.remarks import Note
from sandbox.formats.tables.sheet import Sheet

LARGEST_UNPACKED = 256 << 20
XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)[^<>]*+(?<!/)>""")
ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")


def read_workbook(data: bytes, file: str) -> Sheet:
    with _blaming(file):
        _check_unpacked(data, file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    for name in names:
        with _blaming(file):
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False)
        texts = [(line, list(map(_text, row))) for line, row in enumerate(reporting(rows), 1)]
        grid = Grid.of(texts, file)
        if (grid.filled > 1).sum() > 2:
            sheet = lay_out(grid, file)
            if len(names) == 1:
                return sheet
            note = Note(f"Of its {len(names)} sheets, {name!r:.40} is read.")
            return replace(sheet, remarks=(note, *sheet.remarks))
    raise InputError(f"{file} has no sheet with a table of two columns and three rows.")


def _text(value: object) -> str:
    """As the spreadsheet shows it, without the binary fraction's last digits."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).upper() if isinstance(value, bool) else normalize("NFC", str(value))


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    """Zip and XML fail in many ways, and a panic in Rust is not even an Exception."""
    try:
        yield
    except BaseException as error:
        fault = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if isinstance(error, InputError) or not fault:
            raise
        raise InputError(f"{file} is a damaged workbook: {error!s:.100}.") from error


def _check_unpacked(data: bytes, file: str) -> None:
    """The library fills the whole rectangle round a sheet's cells, however few they are."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise InputError(f"{file} unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB.")
    for part in archive.infolist():
        with archive.open(part) as stream:
            xml = stream.read(part.file_size)
        if part.filename == "content.xml":
            _check_ods(xml, file)
        else:
            _check_xlsx(xml, file)


def _check_xlsx(xml: bytes, file: str) -> None:
    rows = 0
    columns = set()
    for cell in XLSX_CELL.finditer(xml):
        columns.add(cell[1])
        rows = max(rows, int(cell[2]))
    check_size(rows, max(map(_column_number, columns), default=0), file)


def _column_number(letters: bytes) -> int:
    digits = reversed(letters.upper()[:9])
    return int(sum((letter - ord("@")) * 26**place for place, letter in enumerate(digits)))


def _check_ods(xml: bytes, file: str) -> None:
    """Rows and cells may each be repeated. Blank ones at the edge cost nothing."""
    row = column = widest = 0
    for part in ODS_PART.finditer(xml):
        tag, attributes = part.groups(b"")
        repeats = int(found[1]) if (found := ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            row = widest = 0
        elif tag == b"table-row":
            row += repeats
            column = 0
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                widest = max(widest, column)
                check_size(row, widest, file)
