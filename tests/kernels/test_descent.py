import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from sandbox.kernels import descent, landscapes
from sandbox.kernels.descent import SURFACES, Params

COORDINATES = st.floats(-2, 2)


def race(params, start=None):
    rng = default_rng(0)
    state = descent.race_from(np.array(start), params) if start else descent.init(params, rng)
    while not descent.done(state, params):
        state = descent.step(state, params, rng)
    return state


def test_two_steps_with_momentum_worked_by_hand():
    params = Params(method="gradient", learning_rate=0.01, momentum=0.5, limit=2)
    trail = race(params, (1.0, 1.0)).racers["gradient"].trail
    assert np.allclose(trail, [(1, 1), (0.98, 0.8), (0.98 - 0.01 - 0.0196, 0.8 - 0.1 - 0.16)])


@given(COORDINATES, COORDINATES)
def test_the_measured_slope_is_the_derivative(x, y):
    exact = -400 * x * (y - x * x) - 2 * (1 - x), 200 * (y - x * x)
    assert descent.gradient(landscapes.ROSENBROCK, np.array([x, y])) == pytest.approx(
        exact, abs=1e-4
    )


def test_the_default_race():
    state = race(Params())
    fates = {name: racer.fate for name, racer in state.racers.items()}
    assert fates == {"gradient": "settled", "climb": "stuck", "anneal": "frozen"}
    assert descent.metrics(state, Params())["gradient"] < 1e-6


@pytest.mark.parametrize(("rate", "fate"), [(0.097, "settled"), (0.1, ""), (0.103, "off the map")])
def test_the_bowl_bears_any_rate_below_two_over_its_curvature(rate, fate):
    assert race(Params(method="gradient", learning_rate=rate)).racers["gradient"].fate == fate


@given(st.sampled_from(list(SURFACES)), COORDINATES, COORDINATES)
def test_the_climber_goes_down_along_the_axes_until_it_cannot(surface, x, y):
    params = Params(surface=surface, method="climb", stride=0.5)
    racer, ground = race(params, (x, y)).racers["climb"], params.landscape
    assert (np.diff(ground.height(racer.trail)) < 0).all()
    assert (np.count_nonzero(np.diff(racer.trail, axis=0), axis=1) == 1).all()
    around = [place for place in racer.place + 0.5 * descent.COMPASS if ground.holds(place)]
    assert min(map(ground.at, around)) >= ground.at(racer.place)


def test_nobody_steps_where_there_is_no_ground():
    params = Params(
        surface="formula",
        temperature=0,
        function=lambda p: np.where(p[..., 0] < -4, -p[..., 0], np.inf),
    )
    state = race(params)
    assert state.racers["gradient"].fate == "no ground"
    assert all(racer.trail[:, 0].max() < -4 for racer in state.racers.values())
