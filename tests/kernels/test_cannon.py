import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng
from pytest import approx

from sandbox.core.errors import InputError
from sandbox.kernels import cannon
from sandbox.kernels.cannon import ANGLE, SPEED, Params, State


def shots(*genes):
    return np.array([(np.radians(angle), speed) for angle, speed in genes])


def started(seed=0, **values):
    params, rng = Params(**values), default_rng(seed)
    return cannon.init(params, rng), params, rng


def test_the_height_at_either_wall():
    heights = cannon.height_at_wall(shots((45, 10), (135, 10), (60, 20), (45, 5)), 10)
    assert heights == approx([2.5475, 2.5475, 7.434004, -4.81])
    assert cannon.height_at_wall(shots((45, 10)), 4) == approx([1.6076])


def test_the_slowest_escape_is_at_67_and_a_half_degrees():
    assert cannon.escapes(shots((67.5, 10.883), (112.5, 10.883)), Params()).all()
    every_angle = shots(*((angle, 10.881) for angle in np.arange(0.25, 180, 0.25)))
    assert not cannon.escapes(every_angle, Params()).any()


def test_a_shot_that_grazes_the_rim_stays_in():
    shot = shots((60, 20))
    assert not cannon.escapes(shot, Params(height=cannon.height_at_wall(shot, 10)[0])).any()


def test_fitness_is_the_height_or_pass_and_fail():
    genomes = shots((45, 10), (60, 20), (45, 5))
    assert cannon.fitness(genomes, Params()) == approx([2.5475, 7.434004, 0])
    passes = cannon.fitness(genomes, Params(fitness="pass-fail"))
    assert passes.tolist() == [0, 1, 0] and passes.dtype == float


def test_shots_at_like_angles_share_their_fitness():
    genomes = np.array([(1.0, 20), (1.0, 15), (1.25, 20), (2.0, 20)])
    assert cannon.crowding(genomes) == approx([2.5, 2.5, 2, 1])
    alone = cannon.fitness(genomes, Params())
    assert cannon.shared_fitness(genomes, Params()).tolist() == alone.tolist()
    shared = cannon.step(State(0, genomes), Params(sharing=True), default_rng(0)).breeding.fitness
    assert shared == approx(alone / [2.5, 2.5, 2, 1])


def test_the_first_generation_fills_its_ranges_and_a_sixth_of_it_escapes():
    states = [started(seed, population=1000)[0] for seed in range(30)]
    genomes = np.concatenate([state.genomes for state in states])
    assert states[0].generation == 0 and len(genomes) == 30_000
    assert genomes.min(axis=0) == approx([0.1, 2], abs=0.01)
    assert genomes.max(axis=0) == approx([np.pi, 20], abs=0.01)
    assert cannon.escapes(genomes, Params()).mean() == approx(0.168, abs=0.007)


@given(st.integers(0, 2**32), st.integers(2, 30))
def test_each_child_has_the_angle_of_one_parent_and_the_speed_of_another(seed, population):
    before, params, rng = started(seed, population=population, mutation=0)
    after = cannon.step(before, params, rng)
    givers = after.breeding.selection.chosen.reshape(population, 2)
    assert after.generation == 1
    assert after.genomes.tolist() == before.genomes[givers, [ANGLE, SPEED]].tolist()


def test_a_nudge_is_up_to_ten_degrees_or_a_tenth_of_the_speed():
    genomes = np.tile([1.5, 12.0], (5000, 1))
    nudged, sites = cannon.nudge(genomes, default_rng(0), 0.4)
    assert np.argwhere(nudged != genomes).tolist() == sites.tolist()
    assert len(sites) == approx(4000, rel=0.04)
    assert nudged.min(axis=0) == approx([1.5 - np.radians(10), 10.8], rel=5e-4)
    assert nudged.max(axis=0) == approx([1.5 + np.radians(10), 13.2], rel=5e-4)


@pytest.mark.parametrize("angle", [0.05, np.pi - 0.05])
def test_a_nudge_never_aims_into_the_ground_or_passes_the_speed_limit(angle):
    nudged, _ = cannon.nudge(np.tile([angle, 990.0], (500, 1)), default_rng(0), 1)
    assert ((nudged[:, ANGLE] > 0) & (nudged[:, ANGLE] < np.pi)).all()
    assert (nudged[:, ANGLE] == angle).mean() == approx(0.357, abs=0.06)
    assert nudged[:, SPEED].max() == 1000


def test_ten_generations_get_nine_shots_in_ten_out():
    shares = []
    for seed in range(200):
        state, params, rng = started(seed)
        while not cannon.done(state, params):
            state = cannon.step(state, params, rng)
        assert state.generation == 10
        shares.append(cannon.metrics(state, params)["escaped"])
    assert np.mean(shares) == approx(0.925, abs=0.04)


@given(st.integers(0, 2**32))
def test_with_an_elite_the_best_never_falls(seed):
    state, params, rng = started(seed, elite=1, mutation=1)
    after = cannon.step(state, params, rng)
    assert cannon.metrics(after, params)["best"] >= cannon.metrics(state, params)["best"]


def test_the_metrics_and_result():
    state = State(0, shots((45, 10), (60, 20)))
    spread = (np.radians(7.5) / (np.pi - 0.1) + 5 / 18) / 2
    wanted = {"escaped": 0.5, "best": 7.434004, "mean": 4.990752, "diversity": spread}
    wanted["right"] = 1
    assert cannon.metrics(state, Params()) == approx(wanted)
    assert cannon.result(state, Params()) == approx({"angle": 60, "speed": 20})


def test_an_aimed_shot_replaces_the_least_fit_and_the_bred_ones_are_remembered():
    state = State(3, shots((45, 10), (45, 5), (60, 20)))
    once = cannon.aim(state, Params(), None, 1.2, 15)
    twice = cannon.aim(once, Params(), None, 2, 18)
    assert (once.aimed, twice.aimed, twice.generation) == (1, 0, 3)
    assert twice.genomes.tolist() == [[2, 18], [1.2, 15], state.genomes[2].tolist()]
    assert twice.bred.tolist() == shots((45, 10), (45, 5), (60, 20)).tolist()
    after = cannon.step(twice, Params(), default_rng(0))
    assert after.aimed is None and after.bred is None


@pytest.mark.parametrize(("wild", "tame"), [(-1e15, [0.01, 0.5]), (1e15, [np.pi - 0.01, 1000])])
def test_a_wild_aim_is_tamed(wild, tame):
    assert cannon.aim(State(0, shots((45, 5))), Params(), None, wild, wild).genomes.tolist() == [
        tame
    ]


def test_an_elite_as_large_as_the_population_is_refused():
    with pytest.raises(InputError, match="elite"):
        Params(elite=12)
