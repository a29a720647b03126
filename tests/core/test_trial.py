import numpy as np
import pytest

from sandbox.batch.trial import Curve, band


def curve(*values):
    return Curve(np.arange(len(values), dtype=float), np.array(values, float))


@pytest.mark.parametrize(("runs", "student"), [(2, 12.706), (3, 4.303), (5, 2.776), (20, 2.093)])
def test_the_band_is_students_interval(runs, student):
    values = np.arange(runs) ** 2
    found = band([curve(value) for value in values])
    assert found.mean == pytest.approx(values.mean())
    assert found.high - found.mean == pytest.approx(student * values.std(ddof=1) / runs**0.5, 0.005)


def test_a_short_run_holds_its_last_value_and_one_with_none_yet_is_left_out():
    assert band([curve(1, 3), curve(np.nan, 5, 9)]).mean.tolist() == [1, 4, 6]
