import itertools
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng
from pytest import approx

from sandbox.kernels import brownian
from sandbox.kernels.brownian import HALF, TRAIL, Params

kinds, seeds = st.sampled_from(["gaussian", "coin"]), st.integers(0, 1000)
places = st.floats(-1e15, 1e15)


def play(params, steps, seed=0, start=(0, 0)):
    rng = default_rng(seed)
    state = brownian.release(brownian.init(params, rng), params, rng, *start)
    for _ in range(steps):
        state = brownian.step(state, params, rng)
        yield state


@given(st.floats(0.1, 10), kinds, seeds)
def test_variance_grows_linearly_in_time(sigma, kicks, seed):
    params = Params(particles=4000, sigma=sigma, kicks=kicks)
    for time, state in enumerate(play(params, 12, seed), 1):
        metrics = brownian.metrics(state, params)
        assert metrics["theory"] == approx(2 * sigma**2 * time)
        assert metrics["msd"] == approx(metrics["theory"], rel=0.08)


def test_theory_follows_a_change_of_sigma():
    *_, state = play(Params(sigma=1), 4)
    params = Params(sigma=3)
    assert brownian.metrics(brownian.step(state, params, default_rng(0)), params)["theory"] == 26


def test_theory_ends_where_the_bag_has_no_room_for_it():
    state = replace(brownian.init(Params(), None), variance=HALF**2 + 1)
    assert brownian.metrics(state, Params())["theory"] is None
    assert brownian.metrics(state, Params(breakout=True))["theory"] == 2 * state.variance


@given(kinds, places, places, seeds)
def test_the_floor_and_sides_hold_and_the_rim_stops(kicks, x, y, seed):
    states = list(play(Params(particles=50, sigma=50, kicks=kicks), 20, seed, (x, y)))
    for before, state in itertools.pairwise(states):
        assert (np.abs(state.positions[:, 0]) <= HALF).all()
        assert (state.positions[:, 1] >= -HALF).all()
        out = before.positions[:, 1] > HALF
        assert (state.positions[out] == before.positions[out]).all()
        assert (state.positions[~out] != before.positions[~out]).any(axis=1).all()


def test_a_wall_is_a_mirror():
    bounced = brownian.bounce(np.array([(260.0, -253), (-251, 260), (3, 4)]))
    assert bounced.tolist() == [[240, -247], [-249, 260], [3, 4]]


def test_with_breakout_a_particle_beyond_any_side_has_escaped():
    params = Params(particles=2000, sigma=50, breakout=True)
    *_, state = play(params, 25)
    x, y = state.positions.T
    assert min((x < -HALF).sum(), (x > HALF).sum(), (y < -HALF).sum()) > 100
    inside = (abs(x) <= HALF) & (abs(y) <= HALF)
    assert brownian.metrics(state, params)["escaped"] == approx(1 - inside.mean())


def test_half_are_out_after_about_2200_steps():
    params = Params(particles=2000)
    states = play(params, 3000)
    half = next(s.time for s in states if brownian.metrics(s, params)["escaped"] >= 0.5)
    assert 1950 < half < 2450


def test_the_trail_is_a_bounded_record_of_a_moving_particle():
    states = list(play(Params(particles=3, sigma=0.1), TRAIL + 20))
    assert states[-1].trail.tolist() == [s.positions[0].tolist() for s in states[-TRAIL - 1 :]]
    positions = np.array([(0, 300.0), (1, 2), (3, 4)])
    state = brownian.step(replace(states[-1], positions=positions), Params(), default_rng(0))
    assert state.followed == 1 and state.trail.tolist() == [[1, 2], state.positions[1].tolist()]
