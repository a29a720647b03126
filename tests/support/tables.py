"""Tables from text, and the smallest workbooks that a spreadsheet would open."""

import io
import sys
import zipfile

import pytest

from sandbox.core.source import Source
from sandbox.formats.tables import read_table

OPEN_XML = "http://schemas.openxmlformats.org"
RELATIONSHIPS = f"{OPEN_XML}/officeDocument/2006/relationships"


def require_workbook_reader():
    if sys.platform == "win32":
        reason = "wine 8 lacks a DLL of it"
        pytest.importorskip("python_calamine", reason=reason, exc_type=ImportError)


def read(text, target="", name="t.csv"):
    return read_table(Source(name, text if type(text) is bytes else text.encode()), target)


def contents(table):
    return {
        column.name: [None if code < 0 else column.values[code] for code in column.codes]
        for column in (*table.columns, table.target)
    }


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in parts.items():
            packing = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), text, packing)
    return data.getvalue()


def xlsx_parts(**sheets):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        cells = (cell(f"{chr(65 + at)}{number}", value) for at, value in enumerate(values))
        return f'<row r="{number}">{"".join(cells)}</row>'

    def links(targets, kind):
        link = '<Relationship Id="{0}" Type="{2}/{3}" Target="{1}"/>'
        found = "".join(link.format(*pair, RELATIONSHIPS, kind) for pair in targets.items())
        return f"<Relationships>{found}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    listed = f"<sheets>{listed}</sheets>"
    parts = {
        "_rels/.rels": links({"book": "xl/workbook.xml"}, "officeDocument"),
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONSHIPS}">{listed}</workbook>',
        "xl/_rels/workbook.xml.rels": links(
            {n: f"worksheets/{n}.xml" for n in sheets}, "worksheet"
        ),
    }
    for name, rows in sheets.items():
        data = "".join(row(number, values) for number, values in enumerate(rows, 1))
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    return parts


def ods_parts(**sheets):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        held = "string-value" if isinstance(value, str) else "value"
        return f'<table:table-cell office:value-type="{kind}" office:{held}="{value}"/>'

    def table(name, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(lines)}</table:table>'

    tables = "".join(table(*sheet) for sheet in sheets.items())
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
    }
