"""Tables that would give a wrong tree with no word, if they were taken at face value."""

import pytest

from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.core.states import digest
from sandbox.formats.tables import Options, read_table
from scenes import SCENES
from tests.support.tables import contents, read

WEATHER = "погода,ветер,прогулка\nсолнце,слабый,да\nдождь,сильный,нет\n"


def headed(name, cell, rows=12):
    lines = (f"{cell(n)},{n % 3},{'ab'[2 * n // rows]}\n" for n in range(rows))
    return f"{name},size,kind\n{''.join(lines)}"


def asked(text):
    return [column.name for column in read(text).columns]


@pytest.mark.parametrize(
    "name", ["PassengerId", "sample_no", "Sample code number", "student ID", "id_student", "#"]
)
def test_distinct_whole_numbers_under_the_name_of_an_id_are_left_out(name):
    text = headed(name, lambda n: 1000 + n * 7 % 12, 9)
    assert asked(text) == ["size"] and f"{name!r} is left out" in read(text).remarks[0]


@pytest.mark.parametrize("name", ["hours", "number_of_rooms", "heat index", "# of rooms"])
def test_a_count_under_another_name_stays(name):
    assert asked(headed(name, lambda n: n + 1)) == [name, "size"]


def test_numbers_that_recur_or_are_not_whole_are_no_id():
    assert "shop_id" in asked(headed("shop_id", lambda n: n % 4))
    assert "lipid" in asked(headed("lipid", lambda n: n * 9))


def test_an_unnamed_column_that_counts_the_rows_is_left_out():
    assert asked(headed("", lambda n: n + 1).split("\n", 1)[1]) == ["column 2"]


def test_names_are_left_out_from_eight_rows_on():
    assert asked(headed("who", "p{}".format, 8)) == ["size"]
    assert asked(headed("who", "p{}".format, 7)) == ["who", "size"]


@pytest.mark.parametrize("gap", ["-", ".", "na", "N.A.", "None", "NONE", "Null", "\\N", "—"])
def test_a_gap_among_numbers(gap):
    table = read(f"a,b,c\n1.5,x,1\n{gap},{gap},0\n3,y,1\n4,y,{gap}\n")
    assert contents(table) == {"a": [1.5, None, 3], "b": ["x", gap, "y"], "c": [1, 0, 1]}


@pytest.mark.parametrize(
    ("one", "other", "read_as"),
    [
        ("EU", "AS", "NA"),
        ("EU", "APAC", "NA"),
        ("M", "F", None),
        ("YES", "NO", None),
        ("a", "b", None),
    ],
)
def test_na_is_a_value_only_among_codes(one, other, read_as):
    assert contents(read(f"a,b\n{one},x\nNA,x\n{other},y\n"))["a"] == [one, read_as, other]


@pytest.mark.parametrize(
    "text",
    [
        "'sky','heat','walk'\n'rain, light',1.5,'Jo''s'\nsun,2,go\n",
        "sky;heat;walk\n'rain, light';1,5;\"Jo's\"\nsun;2;go\n",
        '# Walks, May, 2024\n#\n# Jo\'s "own\nsky,heat,walk\n"rain, light",1.5,Jo\'s\nsun,2,go',
        '# sky,heat,walk\n"rain, light",1.5,Jo\'s\nsun,2,go\n',
        'sky   heat walk\n"rain, light"  1.5 Jo\'s \n  sun\t2\tgo\n',
        'Walks\n"# Mine"," in May"," 2024"\nsky,heat,walk\n"rain, light",1.5,Jo\'s\nsun,2,go',
        "sky heat walk\n'rain, light' 1,5 Jo's\nsun 2 go\n",
        '"sky" "heat" "walk"\n"Mon" "rain, light" 1.5 "Jo\'s"\n"Tue" "sun" 2 "go"\n',
    ],
)
def test_quotes_comments_and_spaces(text):
    wanted = {"sky": ["rain, light", "sun"], "heat": [1.5, 2], "walk": ["Jo's", "go"]}
    assert contents(read(text)) == wanted


def test_columns_lined_up_with_both_tabs_and_spaces():
    assert len(asked('18.0  8  307.0\t"a car"\n15.0  8  350.0\t"a van"\n')) == 3
    assert len(asked("1.5\t2.5\ta\n3.5\t\t4.5\tb\n5.5\t6.5\ta\n")) == 2
    assert asked("the sky\tthe walk\nlight rain\tstay in\nbright sun\tgo out\n") == ["the sky"]


@pytest.mark.parametrize(
    ("first", "below", "is_data"),
    [
        ("rain,cold,stay", "sun,cold,walk\nrain,warm,walk\n", True),
        ("1.5,?,rare", "2.5,1,a\n3.5,2,b\n", True),
        ("1.5,a,", "2.5,a,\n3.5,b,\n", True),
        ("0.5,rare", "2.5,a\n3.5,b\n", True),
        ("2019,2020,class", "5,6,a\n7,8,b\n", False),
        ("land,2019,2020,2021", "a,5,6,1\nb,7,8,0\n", False),
        ("1,2,3,digit", "0,1,0,7\n1,1,0,4\n", False),
        ("x,y", "1,y\n2,n\n", False),
    ],
)
def test_a_first_line_like_the_others_is_data(first, below, is_data):
    assert read(f"{first}\n{below}").rows == 2 + is_data


@pytest.mark.parametrize("numbers", [0, 500])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", WEATHER.title()),
        ("koi8-r", WEATHER),
        ("cp1250", "pogoda,wiatr,wyjście\nsłońce,słaby,tak\ndeszcz,duży,nie\n"),
        ("cp1250", "počasí,vítr,procházka\nslunečno,slabý,ano\ndéšť,silný,ne\n"),
        ("cp1253", "καιρός,άνεμος,βόλτα\nήλιος,ασθενής,ναι\nβροχή,ισχυρός,όχι\n"),
        ("gbk", "色泽,根蒂,好瓜\n青绿,蜷缩,是\n乌黑,硬挺,否\n"),
        ("cp932", "天気,風,散歩\n晴れ,弱い,はい\n雨,強い,いいえ\n"),
        ("cp1252", "price £,size µm,buy\nlow,big,no\nhigh,small,yes\n"),
    ],
)
def test_any_language_is_read_and_its_encoding_named(encoding, text, numbers):
    text += text.splitlines(True)[1] + "1,2,3\n" * numbers
    table = read(text.encode(encoding))
    assert contents(table) == contents(read(text)) and "Its text is read as" in table.remarks[0]


def test_an_encoding_can_be_named():
    source = Source("t.csv", "Größe,reif\n1,ja\n2,nein\n".encode("cp850"))
    assert read_table(source, options=Options("cp850")).columns[0].name == "Größe"


def test_a_note_is_no_part_of_a_run():
    text = "café,b\n1,x\n2,y\n"
    assert digest(read(text.encode("cp1252"))) == digest(read(text))


@pytest.mark.parametrize(
    ("data", "stored", "target", "why"),
    [
        (WEATHER.encode("cp1251"), "âåòåð", "ветер", "cp1251"),
        (b"'a','b'\n1,'x'\n2,'y'\n", "'b'", "b", "Single quotes"),
        (b"# Walks, spring term, 2024\na,b,c\n1,x,p\n2,y,q\n", "spring term", "b", "comment"),
        (b"rain,cold,stay\nsun,cold,walk\nrain,warm,walk\n", "stay", "column 3", "looks like data"),
        (b"C#a,cD#b\n1,x\n2,y\n", "cD#b", "b", "Orange"),
        (b"a,b\n1,x\n-,y\n3,y\n", "b", "b", "'-' is a missing value"),
    ],
)
def test_a_stored_target_is_found_by_its_misread_name(data, stored, target, why):
    tree = SCENES["tree"]
    params = tree.prepare(tree.params(file=Source("t.csv", data), target=stored))
    assert params.table.target.name == target and why in tree.reread(params)


def test_a_table_that_was_always_read_rightly_is_not_blamed():
    tree = SCENES["tree"]
    data = ("Título\n" + headed("id", str) + "12,1,\n").encode("cp1252")
    params = begin(tree, 0, values={"file": Source("t.csv", data)}).params
    assert len(params.table.remarks) == 4 and not tree.reread(params)


def test_another_target_is_taken_aloud_if_the_last_column_holds_amounts():
    table = read("kind,price\n" + "".join(f"{'ab'[n % 2]},{n}.5\n" for n in range(30)))
    assert table.remarks == ("The target is 'kind': 'price' holds no classes to predict.",)
