import numpy as np
import pytest

from sandbox.kernels.sines import sin_pi


def test_the_series_is_the_sine_to_within_rounding():
    x = np.concatenate([np.linspace(-0.5, 0.5, 10_001), np.geomspace(1e-200, 0.5, 500)])
    np.testing.assert_allclose(sin_pi(x), np.sin(np.pi * x), rtol=1e-15)


def test_its_square_repeats_with_every_whole_number():
    x = np.linspace(-5.12, 5.12, 1001)
    assert sin_pi(x) ** 2 == pytest.approx(np.sin(np.pi * x) ** 2, abs=1e-14)
