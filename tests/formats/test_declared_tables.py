"""ARFF and Orange's tables, which say what their columns are."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from tests.support.tables import contents, read

HEAD = """% Who's walking, and when
@RELATION walks
@attribute 'the sky' {sun, 'light rain', "Jo's 5%"}  % seen at noon
@attribute heat REAL
@attribute legs{2,4}
@attribute walk {None, far}
@data
"""
ARFF = HEAD + "sun,0,2,None\n% a gap\n'light rain', ?, 4, far\n'Jo\\'s 5%',2.5,2,far\n"
WALKS = {
    "the sky": ["sun", "light rain", "Jo's 5%"],
    "heat": [0, None, 2.5],
    "legs": ["2", "4", "2"],
    "walk": ["None", "far", "far"],
}
SPARSE = HEAD + "{}\n{0 'light rain', 1 ?, 2 4, 3 far}\n{0 \"Jo's 5%\",1 2.5,3 far}\n"
SPACED = HEAD + "sun 0 2 None\n'light rain'\t? 4 far\n\"Jo's 5%\" 2.5 2 far"
ROWS = "a\t1\tbird\t2\t0.5\nb\t0\tfish\t0\t~\nc\t0\tcat\t4\n"
NAMES = "name\twings\tkind\tlegs\tmass\n"
ORANGE = NAMES + "string\td\tdiscrete\t0 2 4\tc\nmeta\t\tclass\n" + ROWS
BEASTS = {
    "wings": ["1", "0", "0"],
    "legs": ["2", "0", "4"],
    "mass": [0.5, None, None],
    "kind": ["bird", "fish", "cat"],
}


@pytest.mark.parametrize("text", [ARFF, SPARSE, SPACED])
def test_arff(text):
    assert contents(read(text)) == WALKS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF.replace("@data", ""), "no @data"),
        (ARFF.replace("REAL", "relational"), "line 4: the type 'relational'"),
        (ARFF.replace(" REAL", ""), "line 4: this should read @attribute NAME TYPE"),
        (ARFF + "sun,1\n", "line 12: this row has 2 cells"),
        (SPARSE + "{4 far}", "line 11: a sparse row"),
        (HEAD, "no rows"),
    ],
    ids=range(6),
)
def test_a_fault_in_arff_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        ORANGE,
        "Beasts\n\n" + ORANGE.replace("\n", "\n\n"),
        NAMES + "s\td\td\td\t\n\t\tc\t\tunit=kg\n" + ROWS,
        "mS#name,D#wings,cD#kind,D#legs,C#mass\na,1,bird,2,0.5\nb,0,fish,0,?\nc,0,cat,4,\n",
    ],
)
def test_orange_declares_types_and_a_target(text):
    table = read(text, name="t.tab")
    assert contents(table) == BEASTS and table.target.name == "kind"
    assert "'name' is left out" in " ".join(table.remarks)


def test_oranges_flags_may_be_blank_and_letters_alone_may_be_data():
    assert read("a\tb\nc\td\n\n1\tx\n2\ty\n", name="t.tab").rows == 2
    assert read("cap,gill\nc,d\nm,c\ns,d\n").rows == 3
    assert read("C# skills,hired\n1,x\n2,y\n").columns[0].name == "C# skills"


@settings(max_examples=5 * settings.default.max_examples)
@given(
    st.sampled_from([ARFF, SPARSE, SPACED, ORANGE]),
    st.integers(0, 260),
    st.integers(0, 9),
    st.text("\t\n ,'\"{}%@\\#cd?1", max_size=4),
)
def test_any_damage_gives_a_table_or_a_message(text, at, lost, scrap):
    with suppress(InputError):
        table = read(text[:at] + scrap + text[at + lost :], name="t.tab")
        assert {len(column.codes) for column in table.columns} == {table.rows}
