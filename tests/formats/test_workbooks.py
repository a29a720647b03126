import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.maps import read_map
from tests.support.tables import contents, ods_parts, read, xlsx_parts, zipped

if sys.platform == "win32":
    pytest.importorskip("python_calamine", reason="wine 8 lacks a DLL of it", exc_type=ImportError)

ROWS = [
    ["Spring"],
    [],
    ["sky", "wind", "walk"],
    ["sun", 0.1 + 0.2, 1],
    ["rain", "-", 0],
    ["sun", 7, 1],
]
both_kinds = pytest.mark.parametrize("parts", [xlsx_parts, ods_parts])


def changed(parts, old, new):
    assert any(old in text for text in parts.values())
    return zipped({name: text.replace(old, new) for name, text in parts.items()})


@both_kinds
def test_the_first_sheet_that_has_a_table_is_read(parts):
    table = read(zipped(parts(cover=[["Walks"], ["by", "Jo"]], blank=[], data=ROWS, more=ROWS[:5])))
    assert contents(table) == {
        "sky": ["sun", "rain", "sun"],
        "wind": [0.3, None, 7],
        "walk": [1, 0, 1],
    }
    assert "Of its 4 sheets, 'data' is read." in table.remarks


@both_kinds
def test_a_fault_is_named_by_its_row(parts):
    with pytest.raises(InputError, match="line 3: two columns are named 'sky'"):
        read(changed(parts(data=ROWS), "wind", "sky"))
    with pytest.raises(InputError, match="no sheet with a table"):
        read(zipped(parts(data=ROWS[:2])))
    with pytest.raises(InputError, match="damaged workbook"):
        read(changed(parts(data=ROWS), "</", "<"))


@pytest.mark.parametrize(
    ("parts", "old", "new"),
    [
        (xlsx_parts, '"C6"', '"XFD1048576"'),
        (xlsx_parts, '"C6"', '"ALL299999"'),
        (ods_parts, "<table:table-row>", '<table:table-row table:number-rows-repeated="999999">'),
        (ods_parts, "-cell ", '-cell table:number-columns-repeated="999999" '),
    ],
)
def test_a_few_cells_over_a_vast_area_are_refused(parts, old, new):
    with pytest.raises(InputError, match="limit"):
        read(changed(parts(data=ROWS), old, new))


def test_a_workbook_may_hold_cities():
    data = zipped(xlsx_parts(cities=[["x", "y"], [0, 0.5], [3, 4]]))
    assert read_map(Source("m.xlsx", data)).cities.places.tolist() == [[0, 0.5], [3, 4]]


def test_what_it_unpacks_to_is_bounded(monkeypatch):
    monkeypatch.setattr("sandbox.formats.tables.workbooks.LARGEST_UNPACKED", 1 << 20)
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB"):
        read(zipped(xlsx_parts(data=ROWS) | {"padding": " " * (1 << 20)}))


@both_kinds
@settings(max_examples=3 * settings.default.max_examples)
@given(st.integers(0, 3), st.integers(0, 1200), st.text('<>"/= 09AZcr&', max_size=6), st.binary())
def test_a_damaged_workbook_gives_a_table_or_a_message(parts, part, at, scrap, noise):
    whole = parts(data=ROWS)
    name = list(whole)[part % len(whole)]
    inside = zipped(whole | {name: whole[name][:at] + scrap + whole[name][at + 2 :]})
    outside = zipped(whole)[:at] + noise + zipped(whole)[at + len(noise) :]
    for data in inside, outside:
        with suppress(InputError):
            assert read(data).rows > 0
