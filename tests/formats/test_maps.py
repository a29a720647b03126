import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.maps import TOO_SMALL, read_map
from sandbox.formats.opening import scene_of
from scenes import SCENES
from tests.support.tables import zipped

PLACES = [[0, 0], [30, 40.5], [31, 0]]
LINES = "1 0 0\n2 30 40.5\n3 31 0\n"
CAPITALS = "city,Latitude,Longitude\nLondon,51.5,0\nNew York,40.7,-74\nPole,90,0\n"
HEADER = "TYPE: TSP\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
LISTS = [
    LINES,
    f"3\n{LINES}EOF\n",
    f"NODE_COORD_SECTION\n{LINES}EOF",
    "0,0\n30,40.5\n31,0\n",
    "Ely 0 0\nRye 30 40.5\nWem 31 0\n",
    "Y;name;X\n0;Ely;0\n40,5;Rye;30\n0;Wem;31\n",
    "id,x_coord,y_coord,people\n1,0,0,9\n2,30,40.5,8\n3,31,0,7\n",
]


def read(text):
    return read_map(Source("m.txt", text.encode()))


@pytest.mark.parametrize("text", LISTS)
def test_cities_with_no_rule_are_unrounded(text):
    cities, remarks = read(text)
    assert cities.places.tolist() == PLACES and "unrounded" in remarks[0]
    assert cities.lengths(np.arange(3)) == pytest.approx(
        math.hypot(30, 40.5) + math.hypot(1, 40.5) + 31
    )


def test_cities_keep_their_own_numbers():
    assert read("7 0 0\n9 1 5\n8 2 2\n").cities.numbers.tolist() == [7, 9, 8]


def test_degrees_are_measured_over_the_earth():
    cities = read(CAPITALS).cities
    assert cities.places[1].tolist() == [-74, 40.7]
    assert cities.between(np.array([0, 0]), np.array([1, 2])) == pytest.approx([5579, 4281], abs=1)


@pytest.mark.parametrize(("side", "rounded"), [(1, False), (3, False), (100, True)])
def test_rounding_that_would_leave_no_distances_is_not_done(side, rounded):
    places = np.random.default_rng(0).uniform(0, side, (40, 2))
    cities, remarks = read(HEADER + "".join(f"{n} {x} {y}\n" for n, (x, y) in enumerate(places, 1)))
    assert (cities.lengths(np.arange(40)) % 1 == 0) == rounded == (TOO_SMALL not in remarks)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "no columns of x and y"),
        (CAPITALS.replace("90", "91"), "line 4: 'Latitude' must be a number within ±90"),
        (CAPITALS.replace("-74", ""), "line 3: 'Longitude'"),
        (CAPITALS.replace("-74", "74W"), "line 3: .* not '74W'"),
        ("x,y\n" + "1,2\n" * 3001, "limit of 3,000"),
        ("NODE_COORD_SECTION\n", "from 1 to 3,000"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=f"m.txt.*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("name", "text", "current", "scene"),
    [
        ("a.csv", CAPITALS, "tree", "salesman"),
        ("a.txt", LINES, None, "salesman"),
        ("a.txt", HEADER + LINES, "life", "salesman"),
        ("a.csv", "x,y,side\n1,20,in\n2,30,in\n3,40,out\n", None, "tree"),
        ("a.csv", "x,y,side\n1,20,in\n2,30,in\n3,40,out\n", "salesman", "salesman"),
        ("a.csv", "x,y\n1.5,0\n2.5,0\n3.5,1\n", None, "tree"),
        ("a.csv", "sky,walk\nsun,yes\n", "salesman", "tree"),
        ("a.data", "1.5 a\n2.5 b\n", "life", "tree"),
        ("a.txt", "#N Glider\nx = 3, y = 3\nbo$2bo$3o!", None, "life"),
        ("a.txt", ".O.\n..O\nOOO\n", "life", "life"),
        ("a.mcl", "", None, "life"),
    ],
)
def test_a_file_goes_to_the_scene_that_its_contents_suit(tmp_path, name, text, current, scene):
    (path := tmp_path / name).write_text(text)
    assert scene_of(path, SCENES, SCENES.get(current)).name == scene


def test_an_archive_is_named_for_what_it_is(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped({"a.csv": "1,2"}))
    with pytest.raises(InputError, match=r"a\.zip is an archive"):
        scene_of(path, SCENES)


@settings(max_examples=5 * settings.default.max_examples)
@given(
    st.sampled_from([*LISTS, CAPITALS]),
    st.integers(0, 60),
    st.integers(0, 5),
    st.text("\n ,;-.e9?x", max_size=5),
)
def test_any_damage_gives_cities_or_a_message(text, at, lost, scrap):
    with suppress(InputError):
        cities = read(text[:at] + scrap + text[at + lost :]).cities
        assert np.isfinite(cities.lengths(np.arange(len(cities))))
        assert len(set(cities.numbers.tolist())) == len(cities)


def test_a_dropped_table_of_places_opens_as_a_map(lecturer, tmp_path):
    (path := tmp_path / "capitals.csv").write_text(CAPITALS)
    moment = lecturer.drop(path).session.timelines[0].moment()
    assert len(moment.state.cities) == 3 and "km over the Earth" in lecturer.notice
