import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.tsplib import read_cities, read_tour
from sandbox.kernels.salesman.cities import distances

TABLE = [[0, 1, 2, 3], [1, 0, 4, 5], [2, 4, 0, 6], [3, 5, 6, 0]]
LAYOUTS = {
    "FULL_MATRIX": "9999 1 2 3 1 9999 4\n5 2 4 9999 6 3 5 6 9999",
    "UPPER_ROW": "1 2\n3 4 5 6",
    "LOWER_ROW": "1 2 4\n3 5 6",
    "UPPER_COL": "1 2 4\n3 5 6",
    "LOWER_COL": "1 2\n3 4 5 6",
    "UPPER_DIAG_ROW": "0 1 2 3 0\n4 5 0 6 0",
    "LOWER_DIAG_ROW": "0 1 0 2 4\n0 3 5 6 0",
    "UPPER_DIAG_COL": "0 1 0 2 4\n0 3 5 6 0",
    "LOWER_DIAG_COL": "0 1 2 3 0\n4 5 0 6 0",
}


def placed(*places, rule="EUC_2D"):
    rows = "".join(f"{number} {x} {y}\n" for number, (x, y) in enumerate(places, 1))
    head = f"NAME : t\nTYPE : TSP\nDIMENSION : {len(places)}\nEDGE_WEIGHT_TYPE : {rule}\n"
    return f"{head}NODE_COORD_SECTION\n{rows}EOF\n"


def tabulated(layout, stream=None, size=4):
    head = f"TYPE: TSP\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
    return f"{head}EDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n{stream or LAYOUTS[layout]}\n"


SQUARE = placed((0, 0), (10, 0), (10, 10), (0, 10))
TOUR = "NAME: t.opt.tour\nTYPE: TOUR\nTOUR_SECTION\n1 3\n4\n2 -1\nEOF"


def read(text, encoding="utf-8"):
    return read_cities(Source("t.tsp", text.encode(encoding)))


@pytest.mark.parametrize(
    ("rule", "here", "there", "apart"),
    [
        ("EUC_2D", (0, 0), (2.5, 0), 3),  # a half goes up, never to the even number
        ("EUC_2D", (0, 0), (1, 1), 1),
        ("CEIL_2D", (0, 0), (1, 1), 2),
        ("CEIL_2D", (0, 0), (3, 4), 5),
        ("ATT", (0, 0), (10, 0), 4),
        ("ATT", (0, 0), (30, 10), 10),
        ("GEO", (0, 0), (0, 1), 112),  # a degree of the equator is 111.3 km
        ("GEO", (0, -0.45), (0, 0.45), 167),  # 45 minutes each way: degrees truncate toward 0
        ("GEO", (60, 0), (60, 1), 56),  # latitude comes first
    ],
)
def test_each_rule_of_distance(rule, here, there, apart):
    assert distances(read(placed(here, there, rule=rule))).tolist() == [[0, apart], [apart, 0]]


def test_a_geographic_map_has_north_at_the_top():
    assert read(placed((50.30, -4), rule="GEO")).places[0] == pytest.approx([-4, 50.5])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_of_a_table(layout):
    cities = read(tabulated(layout))
    assert distances(cities).tolist() == TABLE and len(np.unique(cities.places, axis=0)) == 4


def test_display_data_places_cities_and_measures_nothing():
    cities = read(tabulated("UPPER_ROW") + "DISPLAY_DATA_SECTION\n1 0 0\n2 70 0\n3 0 70\n4 9 9")
    assert distances(cities).tolist() == TABLE and cities.places[1].tolist() == [70, 0]


@pytest.mark.parametrize("size", [1, 2])
def test_the_smallest_tables(size):
    cities = read(tabulated("LOWER_DIAG_ROW", "0 7 0"[: 4 * size - 3], size))
    assert cities.places.shape == (size, 2) and cities.lengths(np.arange(size)) == 14 * (size - 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_write_it_reads_like_a_clean_one(encoding):
    text = (
        "COMMENT: Grötschel: a square\r\nEDGE_WEIGHT_TYPE:EUC_2D  \r\nCOMMENT : again\r\n"
        "TYPE : TSP (a remark)\r\nEDGE_WEIGHT_FORMAT: FUNCTION\r\n\r\nDIMENSION 4\r\n"
        "NODE_COORD_SECTION :\r\n  2\t1.0e+01 0\r\n 1 0 -0\r\n\r\n003 10 10.0\r\n4 0 10"
    )
    assert read(text, encoding).places.tolist() == read(SQUARE).places.tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "t.tsp is empty"),
        ("x,y\n1,2\n", "t.tsp, line 1: a TSPLIB file has"),
        (SQUARE.replace(": TSP", ": ATSP"), "line 2: TYPE is 'ATSP'.*another problem"),
        (TOUR, "line 2: .*open its .tsp file"),
        (SQUARE.replace("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), "line 10: FIXED_EDGES_SECTION"),
        (SQUARE.replace("EOF", "DEMAND_SECTION\n1 2"), "line 10: DEMAND_SECTION"),
        (SQUARE.replace("EOF", "EDGE_WEIGHT_SECTION\n1"), "line 10: .*EXPLICIT"),
        (SQUARE.replace("EOF", "DIMENSION: 4"), "line 10: .*already given on line 3"),
        (SQUARE.replace("EUC_2D", "XRAY1"), "line 4: .*not 'XRAY1'"),
        (tabulated("UPPER_ROW").replace("EDGE_WEIGHT_TYPE", "KIND"), "has no EDGE_WEIGHT_TYPE"),
        (SQUARE.replace(": 4", ": 5"), "line 5: .*lists 4 cities, but DIMENSION is 5"),
        (SQUARE.replace(": 4", ": 3"), "line 5: .*lists 4 cities, but DIMENSION is 3"),
        (SQUARE.replace(": 4", ": 85900"), "line 3: DIMENSION must be from 1 to 3,000"),
        (SQUARE.replace("2 10 0", "1 10 0"), "line 7: city 1 is listed twice"),
        (SQUARE.replace("2 10 0", "2 10"), "line 7: a city needs 3 numbers"),
        (SQUARE.replace("2 10 0", "2 10,5 0"), "line 7: '10,5' is not a number"),
        (SQUARE.replace("2 10 0", "2 nan 0"), "line 7: numbers must lie within"),
        (tabulated("UPPER_ROW", "1 2 3"), "line 5: .*needs 6 distances, and this section has 3"),
        (tabulated("UPPER_ROW", "1 2 3\n-4 5 6"), "line 7: .*city 2 to 3 is negative"),
        (tabulated("FULL_MATRIX", "0 1\n2 0", 2), "line 6: .*city 1 to 2 differs"),
        pytest.param("\n" * 500_001, "limit of 500,000 lines", id="endless"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_tour_is_read_as_indices():
    assert read_tour(Source("t", TOUR.encode()), read(SQUARE)).tolist() == [0, 2, 3, 1]


@pytest.mark.parametrize(
    ("city", "message"),
    [("3", "city 3 is visited twice"), ("9", "city 9"), ("", "leaves out city 4")],
)
def test_a_tour_of_other_cities_is_refused(city, message):
    with pytest.raises(InputError, match=message):
        read_tour(Source("t", TOUR.replace("\n4\n", f"\n{city}\n").encode()), read(SQUARE))


SCRAPS = st.sampled_from(["\n", " ", ":", "-", "0", "1e12", "inf", "EOF", "GEO", "_SECTION", "٣"])


@settings(max_examples=10 * settings.default.max_examples)
@given(
    st.sampled_from([SQUARE, TOUR, *map(tabulated, ["FULL_MATRIX", "UPPER_ROW"])]),
    st.lists(
        st.tuples(
            st.integers(0, 130), st.integers(0, 6), SCRAPS.map(str.encode) | st.binary(max_size=3)
        ),
        max_size=3,
    ),
)
def test_a_damaged_file_gives_a_result_or_a_message(text, damage):
    data = bytearray(text.encode())
    for at, lost, scrap in damage:
        data[at : at + lost] = scrap
    source = Source("t.tsp", bytes(data))
    try:
        if text == TOUR:
            assert sorted(read_tour(source, read(SQUARE))) == [0, 1, 2, 3]
        else:
            cities = read_cities(source)
            assert np.isfinite(cities.places).all() and (distances(cities) >= 0).all()
    except InputError as error:
        assert str(error).startswith("t.tsp")
