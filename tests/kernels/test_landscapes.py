import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.kernels import landscapes
from sandbox.kernels.landscapes import Landscape

KNOWN = {name: each for name, each in vars(landscapes).items() if isinstance(each, Landscape)}


@pytest.mark.parametrize("name", KNOWN)
def test_the_minima_are_zero_and_all_else_is_higher(name):
    ground = KNOWN[name]
    assert ground.height(np.array(ground.minima)) == pytest.approx(0, abs=1e-9)
    assert ground.height(ground.samples(2)).min() > 0


@pytest.mark.parametrize(
    ("name", "height"),
    [
        ("SPHERE", 5),
        ("RASTRIGIN", 5),
        ("ROSENBROCK", 100),
        ("ACKLEY", 5.422132),
        ("HIMMELBLAU", 68),
    ],
)
def test_known_heights(name, height):
    assert KNOWN[name].at((1, 2)) == pytest.approx(height)


@given(st.lists(st.floats(-5.12, 5.12), min_size=1, max_size=30).map(np.array))
def test_rastrigin_is_the_textbook_sum(x):
    plain = (x**2 + 10 - 10 * np.cos(2 * np.pi * x)).sum()
    assert landscapes.rastrigin(x) == pytest.approx(plain, abs=1e-9)


def test_footing_is_the_nearest_ground():
    ledge = Landscape(lambda p: np.where(p[..., 0] > 1, 0, np.inf), -5, 5, "")
    assert [ledge.nearest_defined(x)[0] for x in (2, 99)] == [2, 5]
    assert 1 < ledge.nearest_defined(-3)[0] < 1.01
