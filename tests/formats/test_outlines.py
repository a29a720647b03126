import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sandbox.core.errors import InputError
from sandbox.core.spec import LONGEST_TEXT
from sandbox.formats.outlines import read_outline, write_outline
from sandbox.kernels.darts import MOST_CORNERS, polygon_area


@pytest.mark.parametrize("text", ["0,0 1,0 -.5,1", " 0, 0\n1. ,+0\t−0.5,1.0 "])
def test_spacing_and_signs_do_not_matter(text):
    assert read_outline(text).tolist() == [[0, 0], [1, 0], [-0.5, 1]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,0 1,1", "3 to 256 corners"),
        ("0,0 " * 257, "not 257"),
        ("0,0 1,0 2,0", "corner 3"),
        ("0,0 nan,0 1,1", "corner 2"),
        ("0,5,0,5 1,0 1,1", "corner 1"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_outline(text)


@given(arrays(float, st.tuples(st.integers(3, 20), st.just(2)), elements=st.floats(-1, 1)))
def test_what_is_written_reads_back(corners):
    assert read_outline(write_outline(corners)) == pytest.approx(corners, abs=0.00051)


def test_the_longest_outline_fits_in_a_parameter():
    assert len(write_outline(-np.ones((MOST_CORNERS, 2)))) <= LONGEST_TEXT


@given(
    st.text() | st.lists(st.text("01.-", min_size=1).map(lambda n: f"{n},{n[::-1]}")).map(" ".join)
)
def test_any_text_gives_an_outline_or_a_message(text):
    try:
        assert 0 <= polygon_area(read_outline(text)) <= 4
    except InputError as error:
        assert str(error).startswith("outline")
