"""What a workbook's XML says that python-calamine does not: sizes, merges and unsaved formulas."""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from html import unescape
from xml.etree import ElementTree

from sandbox.formats.tables.grid import check_size

XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)[^<>]*+(?<!/)>""")
XLSX_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")
XLSX_FORMULA = re.compile(
    rb"""<c\s+r="([A-Z]+\d+)"([^<>]*)><f[^<>]*+(?:(?<=/)>|>[^<]*</f>)(?:<v>([^<]*))?"""
)
ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")
ODS_SPAN = re.compile(rb"""rows-spanned=["'](\d+)""")
ODS_NAME = re.compile(rb"""table:name=(["'])(.*?)\1""")


@dataclass
class SheetFacts:
    merges: list[tuple[int, range]] = field(default_factory=list)  # a column and its rows, from 0
    unsaved_formula: str = ""  # the place of one that has no stored value


def scan(data: bytes, file: str) -> dict[str, SheetFacts]:
    """By sheet. A huge one is refused, since the library fills the rectangle round its cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    if "content.xml" in parts:
        return _scan_ods(parts["content.xml"], file)
    recalculates = b'fullCalcOnLoad="1"' in parts["xl/workbook.xml"]
    facts = {path: _scan_xlsx(xml, file, recalculates) for path, xml in parts.items()}
    return {name: facts[path] for name, path in _sheet_paths(parts).items() if path in facts}


def _sheet_paths(parts: dict[str, bytes]) -> dict[str, str]:
    relations = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    paths = {}
    for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet"):
        key = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        paths[sheet.get("name", "")] = posixpath.join("xl", targets.get(key, "")).lstrip("/")
    return paths


def _scan_xlsx(xml: bytes, file: str, recalculates: bool) -> SheetFacts:
    rows = 0
    columns = set()
    for cell in XLSX_CELL.finditer(xml):
        columns.add(cell[1])
        rows = max(rows, int(cell[2]))
    check_size(rows, max(map(_column_number, columns), default=0), file)
    merges = [
        (_column_number(letters) - 1, range(int(first) - 1, int(last)))
        for letters, first, last in XLSX_MERGE.findall(xml)
    ]
    formulas = XLSX_FORMULA.findall(xml)
    unsaved = [place for place, kind, value in formulas if not value and b'"str"' not in kind]
    if recalculates and all(value == b"0" for _, _, value in formulas):  # as XlsxWriter leaves them
        unsaved = [place for place, _, _ in formulas]
    return SheetFacts(merges, f"cell {unsaved[0].decode()}" if unsaved else "")


def _column_number(letters: bytes) -> int:
    digits = reversed(letters.upper()[:9])
    return int(sum((letter - ord("@")) * 26**place for place, letter in enumerate(digits)))


def _scan_ods(xml: bytes, file: str) -> dict[str, SheetFacts]:
    """Rows and cells may each be repeated. Blank ones at the edge cost nothing."""
    sheets = {}
    facts = SheetFacts()
    row = column = widest = 0
    for part in ODS_PART.finditer(xml):
        tag, attributes = part.groups(b"")
        repeats = int(found[1]) if (found := ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            row = widest = 0
            name = ODS_NAME.search(attributes)
            facts = sheets[unescape(name[2].decode()) if name else ""] = SheetFacts()
        elif tag == b"table-row":
            row += repeats
            column = 0
        else:
            if span := ODS_SPAN.search(attributes):
                facts.merges.append((column, range(row - 1, row - 1 + int(span[1]))))
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                widest = max(widest, column)
                check_size(row, widest, file)
            if b"formula" in attributes and b"value" not in attributes and part[0][-2:] == b"/>":
                facts.unsaved_formula = facts.unsaved_formula or f"row {row}"
    return sheets
