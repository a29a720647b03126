import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.axes import power_label, tick_label, ticks
from sandbox.core.words import number


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.12345, "0.123"), (-2.0, "−2"), (-0.0, "0"), (12345.6, "12,346"), (1.5e-7, "1.5e−7")],
)
def test_numbers_as_read_aloud(value, text):
    assert number(value) == text


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6), st.integers(3, 9))
def test_ticks_are_few_and_within_their_bounds(low, span, most):
    marks = ticks(low, low + span, most)
    assert 1 <= len(marks) <= most + 1
    assert low - 1e-5 <= marks[0] <= marks[-1] <= low + span + 1e-5


def test_the_labels_of_one_axis_share_a_unit():
    assert [tick_label(mark, 12_000) for mark in (0, 8000, 12_000)] == ["0", "8k", "12k"]
    assert [power_label(power) for power in (-12, -1, 2)] == ["10⁻¹²", "0.1", "100"]
