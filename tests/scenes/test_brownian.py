import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from sandbox.kernels.brownian import stopped
from scenes.brownian.picture import bin_edges, density, reach
from scenes.common.histogram import tally
from tests.support.runs import moment


@given(st.lists(st.integers(-40, 40).map(lambda n: n + 0.25)))
def test_a_tally_is_a_histogram(values):
    values, edges = np.array([*values, 1e80, -1e80]), np.linspace(-10, 20, 16)
    assert tally(values, edges).tolist() == np.histogram(values, edges)[0].tolist()


@pytest.mark.parametrize(
    ("preset", "step", "sigma"),
    [("cloud", 30, 7.5), ("coin", 30, 7.5), ("coin", 31, 7.5), ("corner", 20, 20),
     ("cloud", 90, 50), ("breakout", 40, 40)],
)  # fmt: skip
def test_the_histogram_lies_under_its_curve(preset, step, sigma):
    now = moment("brownian", step, preset, particles=40_000, sigma=sigma)
    state, params = now.state, now.params
    x = state.positions[~stopped(state.positions), 0]
    edges = bin_edges(state, params, reach(state, params))
    expected = density((edges[:-1] + edges[1:]) / 2, state, params) * np.diff(edges) * len(x)
    assert (np.abs(tally(x, edges) - expected) < 5 * np.sqrt(expected) + 5).all()


def test_four_times_the_steps_doubles_the_ring(lecturer):
    assert "= 53" in lecturer.open("brownian", step=25).words
    assert "= 106" in lecturer.open("brownian", step=100).words


def test_a_click_gathers_the_particles_and_starts_the_clock_again(lecturer):
    now = lecturer.open("brownian", step=50).click("bag", (-200, 100)).moment
    assert np.abs(now.state.positions - (-200, 100)).max() < 2
    assert (now.step, now.metrics["msd"], now.metrics["theory"]) == (50, 0, 0)
    assert lecturer.press("right").moment.metrics["msd"] == approx(112.5, rel=0.25)


def test_the_narration_follows_the_story(lecturer):
    for step, words in (0, "one point"), (50, "2σ²t is 5,625"), (400, "fold"), (1200, "flat"):
        assert words in lecturer.open("brownian", step=step).words
    lecturer.open("brownian", particles=5, sigma=50, step=9999)
    assert f"All 5 particles are over the rim after {lecturer.moment.step} steps" in lecturer.words
