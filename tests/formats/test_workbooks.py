from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.maps import read_map
from sandbox.formats.tables import read_sheet
from tests.support.commands import ROOT, paperbag
from tests.support.tables import (
    contents,
    ods_parts,
    read,
    require_workbook_reader,
    xlsx_parts,
    zipped,
)

require_workbook_reader()

ROWS = [
    ["Spring"],
    [],
    ["sky", "wind", "walk"],
    ["sun", 0.1 + 0.2, 1],
    ["rain", "-", 0],
    ["sun", 7, 1],
]
BOOKS = Path(__file__).parents[1] / "books"
both_kinds = pytest.mark.parametrize("parts", [xlsx_parts, ods_parts])


def changed(parts, old, new):
    assert any(old in text for text in parts.values())
    return zipped({name: text.replace(old, new) for name, text in parts.items()})


@both_kinds
def test_the_largest_table_is_read(parts):
    table = read(zipped(parts(cover=[["Walks"], ["by", "Jo"]], blank=[], more=ROWS[:5], data=ROWS)))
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


def grown(name, *flags):
    return paperbag("simulate --json --holdout 0", BOOKS / name, *flags).json["result"]


def test_the_sheet_is_the_one_with_the_target_or_the_one_that_is_named():
    assert grown("sheets.xlsx")["rows"] == 40
    assert grown("sheets.xlsx", "--target", "meaning")["rows"] == 3
    assert "'Key' is read" in grown("sheets.xlsx", "--sheet", "key")["remarks"][0]
    assert "Did you mean Trials" in paperbag("simulate --sheet Trails", BOOKS / "sheets.xlsx").err


def test_the_panel_chooses_another_sheet_and_its_target(lecturer):
    lecturer.drop(BOOKS / "sheets.xlsx").choose("sheet").press("shift+right")
    params = lecturer.session.timeline.params
    assert (params.sheet, params.target) == ("Key", "meaning")


def test_a_merged_cell_belongs_to_every_row_that_it_covers():
    assert grown("merged.xlsx")["rows"] == 36
    rows = [["kind", "size"], ["fir", 1], ["", 2], ["oak", 3]]
    first = 'office:string-value="fir"'
    book = changed(ods_parts(data=rows), first, f'{first} table:number-rows-spanned="2"')
    assert contents(read(book, "kind"))["kind"] == ["fir", "fir", "oak"]


@pytest.mark.parametrize(
    "notes",
    [
        "Site,north bank,Weather\n\n",
        "Site:,north bank,dry\n",
        "Survey,,\nYear,2019,dry\nBy,the class,\n",
    ],
)
def test_notes_above_a_header_may_fill_several_cells(notes):
    table = "depth,weed,newts\n3,5,no\n4,8,no\n9,1,yes\n7,2,yes\n"
    assert contents(read(notes + table)) == contents(read(table))
    assert grown("under-notes.xlsx")["rows"] == 36


@pytest.mark.parametrize("units", ["cm,kg,", "(cm),,", "centimetres,kilograms,class"])
def test_a_header_of_two_rows_is_never_taken_for_data(units):
    text = f"height,mass,kind\n{units}\n3,5,cat\n4,8,dog\n"
    with pytest.raises(InputError, match="both look like headers"):
        read(text)
    with pytest.raises(InputError, match="both look like headers"):
        read_map(Source("c.csv", text.replace("height,mass", "x,y").encode()))


def test_dates_and_times_split_at_a_threshold_that_is_shown_as_one():
    early, late = grown("dates.xlsx")["rules"]
    assert early.startswith("if sown <= 2023-") and late.startswith("if sown > 2023-")
    [column] = read("at,late\n08:30,no\n09:30,yes\n,no\n").columns
    assert column.figure(column.values.mean(), 3) == "09:00"


def test_formulas_with_no_stored_values_are_refused_with_the_fix():
    assert "cell C2: the formula has no" in paperbag("simulate", BOOKS / "formulas.xlsx").err
    zeros = xlsx_parts(data=[["a", "b"], [0, "x"], [0, "y"], [0, "x"]])
    zeros["xl/workbook.xml"] = zeros["xl/workbook.xml"].replace(
        "</sheets>", '</sheets><calcPr fullCalcOnLoad="1"/>'
    )
    with pytest.raises(InputError, match="save it once"):
        read(changed(zeros, "<v>0", "<f>1+1</f><v>0"))


@pytest.mark.parametrize("form", ["%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%Y/%m/%d", "%d %b %Y"])
def test_dates_in_text_are_read_unless_they_are_ambiguous(form):
    def table(form, *days):
        return read(
            "on,wet\n" + "".join(f"{date(2023, 2, day):{form}},{day % 2}\n" for day in days)
        )

    assert contents(table(form, 1, 2, 20)) == contents(table("%Y-%m-%d", 1, 2, 20))
    ambiguous = "day or the month first" in " ".join(table(form, 1, 2, 3).remarks)
    assert ambiguous == form.endswith("/%Y")


@pytest.mark.parametrize("share", [0.05, 0.5, 0.95])
def test_a_workbook_that_was_cut_short_is_called_damaged(share):
    data = (ROOT / "tests/books/dates.xlsx").read_bytes()
    with pytest.raises(InputError, match="damaged workbook"):
        read_sheet(Source("marks.xlsx", data[: int(share * len(data))]))
