"""A step worked by hand, the cell list against the plain rule, and what each rule does."""

import numpy as np
import pytest
from numpy.random import default_rng

from sandbox.core.errors import InputError
from sandbox.kernels import boids, torus
from sandbox.kernels.boids import Params, State

NO_OBSTACLES = np.empty((0, 2))


def flown(steps, params, state=None):
    rng = default_rng(0)
    state = state or boids.init(params, rng)
    for _ in range(steps):
        state = boids.step(state, params, rng)
        yield state


def test_a_step_worked_by_hand_across_an_edge():
    positions = np.array([(99.5, 50), (1.5, 50), (99.5, 56), (50, 50)])
    velocities = np.array([(1.0, 0), (0, 1), (-1, 0), (0, -1)])
    (state,) = flown(1, Params(noise=0), State(positions, velocities, NO_OBSTACLES))
    assert state.steering.alignment[0] == pytest.approx((-0.15, 0.15))
    assert state.steering.cohesion[0] == pytest.approx((0.02, 0.06))
    assert state.steering.separation[0] == pytest.approx((-0.15, 0))
    assert state.velocities[0] == pytest.approx((0.72 / 0.75, 0.21 / 0.75))
    assert state.positions[0] == pytest.approx((0.46, 50.28))
    assert state.positions[3] == pytest.approx((50, 49))


@pytest.mark.parametrize("radius", [0.5, 10, 33, 34, 80])
@pytest.mark.parametrize("spread", [3, 100])
def test_the_cell_list_finds_the_plain_rules_neighbours(radius, spread):
    positions = default_rng(1).normal(0, spread, (120, 2)) % 100
    positions[:3] = (0, 0), (100, 100), (0, 0)
    pairs = torus.close_pairs(positions, 100, radius)
    for point in range(120):
        found = sorted(pairs.other[pairs.point == point])
        assert found == torus.neighbours_of(point, positions, 100, radius).tolist()
    reached = positions[pairs.point] + pairs.offset
    assert np.allclose(torus.offsets(reached, positions[pairs.other], 100), 0)


@pytest.mark.parametrize("count", [2, 11, 200])
def test_the_gap_is_the_median_of_all_nearest_distances(count):
    positions = default_rng(2).uniform(0, 100, (count, 2))
    distances = torus.lengths(torus.offsets(positions[:, None], positions, 100))
    assert boids.median_gap(positions, 100) == pytest.approx(np.median(np.sort(distances)[:, 1]))


def test_alignment_gives_order_noise_destroys_it_and_separation_keeps_a_gap():
    def end(**values):
        params = Params(**values)
        return boids.metrics(list(flown(400, params))[-1], params)

    usual = end()
    assert usual["order"] > 0.9 and 1.4 < usual["gap"] < 2.1
    assert end(alignment=0)["order"] < 0.25 and end(noise=0.6)["order"] < 0.25
    assert end(separation=0)["gap"] < 0.7


def test_boids_at_one_place_stay_finite():
    state = State(np.ones((10, 2)), np.tile((1.0, 0), (10, 1)), NO_OBSTACLES)
    (state,) = flown(1, Params(boids=10, noise=0), state)
    assert np.allclose(state.velocities, (1, 0)) and boids.median_gap(state.positions, 22) == 0


@pytest.mark.parametrize("edit", [boids.add_obstacle, boids.place_predator])
def test_the_flock_keeps_out_of_an_obstacle_and_away_from_the_predator(edit):
    params, rng = Params(), default_rng(3)
    states = list(flown(150, params, edit(boids.init(params, rng), params, rng, 0, 50)))[20:]
    offsets = torus.offsets(np.array([0, 50]), np.array([each.positions for each in states]), 100)
    assert torus.lengths(offsets).min() > boids.OBSTACLE_RADIUS


def test_too_many_obstacles_are_refused():
    state = State(np.ones((10, 2)), np.ones((10, 2)), np.zeros((boids.MOST_OBSTACLES, 2)))
    with pytest.raises(InputError, match="at most 200"):
        boids.add_obstacle(state, Params(), default_rng(0), 1, 1)
