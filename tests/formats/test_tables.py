import csv
import gzip
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.tasks import Task
from sandbox.formats.tables import delimited, grid, possible_targets
from sandbox.formats.tables.plain import split_plain
from tests.support.tables import contents, read

CLEAN = "size,café,weight,ripe\n1.5,oui,1200,yes\n2.25,non,950,no\n-3,,2400,yes\n4,oui,?,no\n"


def each_line(change, text=CLEAN):
    return "".join(change(line) + "\n" for line in text.splitlines())


def counted(row, rows=12):
    return "a,b,class\n" + "".join(row.format(n=n, odd=n % 2) + "\n" for n in range(rows))


def test_a_clean_table():
    table = read(CLEAN)
    assert (table.target.name, table.remarks) == ("ripe", ())
    assert contents(table) == {
        "size": [1.5, 2.25, -3, 4],
        "café": ["oui", "non", None, "oui"],
        "weight": [1200, 950, 2400, None],
        "ripe": ["yes", "no", "yes", "no"],
    }


SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
RESAVED = {
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").rstrip(),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": SEMICOLONS,
    "grouped by points": SEMICOLONS.replace("1200", "1.200").replace("2400", "2.400"),
    "grouped by commas": CLEAN.replace("1200", '"1,200"').replace("2400", '"$2,400"'),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "quoted and spaced": each_line(lambda line: '"' + line.replace(",", '" , "') + '"'),
    "true minus and NA": CLEAN.replace("-", "−").replace("?", "NA"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "a title": "Fruit, as picked\nin May\n\n" + CLEAN,
    "a padded title": "sep=;\nFruit, as picked;;;\n" + SEMICOLONS,
    "empty margins": each_line(lambda line: f",,{line},"),
    "trailing delimiters": CLEAN.replace("s\n", "s,\n"),
    "an index": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "R's row numbers": "".join(f"{n},{line}\n" for n, line in enumerate(CLEAN.splitlines()))[2:],
    "a loss in brackets": CLEAN.replace("-3", "(3)"),
    "gzipped": gzip.compress(CLEAN.encode()),
    "totals": CLEAN + "Total,,4550,4\n",
    "a padded footnote": CLEAN + "Source: the orchard,,,\n",
    "the header again": CLEAN + CLEAN.splitlines()[0],
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_table_reads_the_same(how):
    assert contents(read(RESAVED[how])) == contents(read(CLEAN))


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (CLEAN + "5,oui,1,\n6,non,2,?\n", "2 rows with no ripe: left out (the first on line 6)"),
        (RESAVED["totals"], "1 row with totals: left out (line 6)"),
        (RESAVED["the header again"], "the header again"),
        (RESAVED["a title"], "above line 4 is taken for a title"),
        (RESAVED["an index"], "'column 1' is left out"),
        (counted("id{n},{n},{odd}"), "'a' is left out: it has 12 different values"),
        ("Id" + counted("{n},{n},{odd}")[1:], "'Id' is left out: it only numbers the rows"),
        ("By,Jo,\n" + counted("{n},{n},{odd}"), "above line 2 is taken for a title"),
        ("1.5,2.5,odd\n1.5,3.5,a\n4.5,2.5,b\n", "Line 1 looks like data"),
        (counted(",{n},{odd}"), "'a' is left out: it is empty"),
        (counted("{n},1,{odd}", 30) + "about 3,1,0\n", "since line 32 has 'about 3'"),
        (CLEAN + "1,OUI,1,no\n", "'OUI' and 'oui' count as different"),
        (CLEAN + "1,\uff4f\uff55\uff49,1,no\n", "count as different"),  # typed full width
        (CLEAN.split("\n", 1)[1], "Line 1 looks like data"),
    ],
)
def test_whatever_is_left_out_or_odd_is_remarked_on(text, remark):
    assert remark in " ".join(read(text).remarks)


def test_a_table_with_no_header_keeps_its_first_row():
    table = read(CLEAN.split("\n", 1)[1], "Column 2")
    assert contents(table)["column 1"] == [1.5, 2.25, 4]


def test_the_last_column_is_the_target_even_with_no_name():
    assert read(CLEAN.replace("ripe", "")).target.name == "column 4"
    assert read(CLEAN.replace("café", ""), "column 2").target.name == "column 2"


def test_prose_keeps_its_lines_and_a_power_stays_text():
    table = read('a,b\n"High St,\nLeeds, UK",x\n10²,y\n')
    assert contents(table)["a"] == ["High St,\nLeeds, UK", "10²"]


def test_what_counts_as_a_number():
    kinds = {"{n} mm": True, "{n}%": True, "1e{n}": True, "{odd}WD": False, "{odd}-4": False}
    for cell, numeric in kinds.items():
        assert read(counted(cell + ",1,{odd}")).columns[0].numeric == numeric, cell
    assert not read("doors,class\n2,a\n4,b\nmore,a\n").columns[0].numeric


def test_the_target_is_named_in_any_case_and_others_are_offered():
    assert read(CLEAN, " CAFÉ").target.name == "café"
    text = counted("{n}.5,{odd},x{odd}", 30)
    assert possible_targets(Source("t.csv", text.encode())) == ("b", "class")
    with pytest.raises(InputError, match=r"30 different values.*--target: b, class"):
        read(text, "a")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "is empty"),
        ("a,b\n", "no rows under it"),
        ("a\n1\n2\n", "not a table"),
        ("a,\n1,\n", "two columns"),
        (b"PK\x03\x04", "is an archive"),
        ("a,b\n1,\0\n" * 9, "line 2 has a zero byte"),
        (CLEAN + "1,oui,no\n", "line 6: this row has 3 cells, but the header on line 1 has 4"),
        (CLEAN.replace("1200", "1,200"), "line 2: this row has 5 cells"),
        (CLEAN.replace("weight", "size"), "two columns are named 'size'"),
        (CLEAN.replace(",yes", ',"yes', 1), "line 2: a quotation mark is never closed"),
        (CLEAN.replace(",no", ',"no', 1) + "A footnote", "line 3: a quotation mark is never"),
        ('a,b,c\n1,x,p\n2,",q\n3,",p\n', "line 3: a quotation mark is never closed"),
        ("a;b\n1.200;x\n950;y\n", "line 2: the point in '1.200' may mark decimals"),
        ("a,b\n50%,x\n0.6,y\n", "mixes percentages with shares like 0.6"),
        ("Fruit, in May, by weight\n" + counted("{n},{n},{odd}"), "lines 1 and 2 both look like"),
        ("a,b\n1,?\n2,\n", "no row with a value for the target, 'b'"),
        ("a;b\n1,200;x\n950;y\n", "line 2: the comma in '1,200' may mark decimals"),
        (counted("id{n},,{odd}"), "no column to predict the target from"),
        ("a,b\n" * (grid.MOST_LINES + 1), "limit of 300,000 lines"),
        ("a," * grid.MOST_COLUMNS + "b\n", "limit is 1,000 columns"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=f"t.csv.*{cause}"):
        read(text)


@given(
    st.lists(
        st.tuples(st.floats(-1e9, 1e9), st.sampled_from(['a "b"', "c,d", "e;f", "g\nh", "it's"])),
        min_size=1,
    ),
    st.sampled_from(delimited.DELIMITERS),
)
def test_what_a_program_writes_is_read_back(rows, delimiter):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([("x", "y"), *rows])
    assert list(zip(*contents(read(text.getvalue())).values(), strict=True)) == rows


@given(st.binary(max_size=40) | st.text("ab1.,,;\"'#-\t|? \n\n", max_size=60), st.integers(0, 70))
def test_any_damage_gives_a_table_or_a_message(junk, at):
    junk = junk if type(junk) is bytes else junk.encode()
    for data in junk, CLEAN.encode()[:at] + junk[:3] + CLEAN.encode()[at:]:
        with suppress(InputError):
            table = read(data)
            assert {len(column.codes) for column in table.columns} == {table.rows}
            assert np.all(table.target.codes >= 0)


CELLS = st.sampled_from(["", " ", "a", "é", '"a"', '" a"', '""', '"', "12345678", "123456789" * 2])


@settings(max_examples=5 * settings.default.max_examples)
@given(st.lists(st.lists(CELLS | st.text('ab" ', max_size=3), max_size=4), max_size=5))
def test_the_quick_split_gives_what_csv_gives(rows):
    text = "\n".join(map(",".join, rows))
    quick = split_plain(text, ",", "t.csv")
    assert quick is not None or '"' in text
    if quick is not None:
        plain = grid.Grid.of(list(delimited.rows_of(text, ",", "t.csv")), "t.csv")
        assert quick.head() == plain.head()


@pytest.mark.parametrize("cell", ["{n}.125", '"a,{odd}"'])
def test_a_long_table_is_read_whole_and_tells_its_progress(cell):
    task = Task(lambda: read(counted("{n}," + cell + ",{odd}", 6000)))
    table = task.result()
    assert contents(table)["a"] == [*range(6000)] and 0 < task.progress < 1
