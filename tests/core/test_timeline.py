import hashlib
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.actions import Change, Edit
from sandbox.core.errors import InputError
from sandbox.core.history import CAPACITY, History
from sandbox.core.run import begin
from sandbox.core.seeds import EDIT, HIGHEST_SEED, INIT, STEP, generator
from sandbox.core.states import digest, weight
from sandbox.core.timeline import Timeline
from tests.support.walk import WALK

actions = st.builds(Change, st.just("stride"), st.floats(0, 10)) | st.builds(
    Edit, st.just("shift"), st.fixed_dictionaries({"by": st.floats(-9, 9)})
)


def walk(budget=1 << 20, **values):
    return Timeline(begin(WALK, 7, values=values), budget)


@given(st.lists(st.integers(0, 60) | actions, max_size=25), st.sampled_from([0, 3000, 1 << 20]))
def test_any_way_to_a_step_gives_what_playing_straight_through_gives(moves, budget):
    timeline = walk(budget)
    for move in moves:
        timeline.seek(move) if isinstance(move, int) else timeline.act(move)
    now = timeline.moment()
    straight = list(timeline.run.play(now.step))
    assert digest(now.state) == digest(straight[-1].state)
    assert digest(now.before) == digest(straight[-1].before)
    assert now.params == straight[-1].params
    assert now.series("mean")[1].tolist() == [then.metrics["mean"] for then in straight]
    assert digest(now.at(now.step // 2)) == digest(straight[now.step // 2].state)


def test_playing_on_repeats_the_recorded_future_until_an_action_replaces_it():
    timeline = walk()
    timeline.seek(5)
    timeline.act(Change("stride", 3))
    end = digest(timeline.seek(9).state)
    assert timeline.seek(4).params.stride == 1
    assert digest(timeline.seek(9).state) == end
    timeline.seek(2)
    timeline.act(Edit("shift", {"by": 1}))
    assert timeline.furthest == 2 and timeline.seek(9).params.stride == 1


def test_an_edit_shifts_no_later_draw():
    plain, edited = walk(), walk()
    edited.seek(3)
    edited.act(Edit("shift", {"by": 2}))
    assert edited.seek(20).state.places == pytest.approx(plain.seek(20).state.places + 2)


def test_each_purpose_has_its_own_random_numbers():
    keys = [(INIT,), (STEP, 0), (STEP, 1), (EDIT, 0, 0), (EDIT, 0, 1), (EDIT, 1, 0)]
    assert len({generator(seed, *key).random() for key in keys for seed in (0, 1)}) == 12


def test_checkpoints_stay_under_their_budget():
    timeline = walk(200_000, walkers=1000)
    for snapshot in timeline.way_to(3000):
        timeline.arrive(snapshot)
        assert timeline.checkpoints.bytes <= 200_000
    assert timeline.checkpoints.before(2999).step >= 2000


def test_seeking_stops_at_the_end():
    timeline = walk(end=6)
    assert timeline.seek(50).step == 6 and timeline.ended


@pytest.mark.parametrize(
    "action",
    [
        Change("walkers", 5),
        Change("stride", 11),
        Edit("leap"),
        Edit("shift"),
        Edit("shift", {"by": "far"}),
        Edit("shift", {"by": float("nan")}),
        Edit("shift", {"by": 1, "also": 2}),
    ],
)
def test_a_refused_action_changes_nothing(action):
    timeline = walk()
    timeline.seek(9)
    timeline.seek(3)
    with pytest.raises(InputError):
        timeline.act(action)
    assert timeline.furthest == 9 and not timeline.run.log


def test_a_long_history_thins_out_and_stays_true():
    history, last = History(), 5 * CAPACITY
    for step in range(last):
        history.record(step, {"twice": 2 * step})
    steps, values = history.series("twice", last, 2 * last)
    assert CAPACITY / 2 <= len(steps) <= CAPACITY + 1
    assert (values == 2 * steps).all() and (steps[0], steps[-1]) == (0, last)


def test_digests_tell_apart_what_has_the_same_bytes():
    zeros = np.zeros(4, np.int64)
    states = [zeros, zeros.reshape(2, 2), zeros.astype(float), (1, (2,)), ((1,), 2), "1", 1, None]
    assert len(set(map(digest, states))) == len(states)


def test_a_slice_weighs_as_much_as_the_array_it_keeps_alive():
    assert weight(np.zeros(100_000)[:1]) > 800_000


def test_a_long_run_that_is_rewound_and_edited_is_charted_step_by_step():
    timeline = walk()
    timeline.seek(3 * CAPACITY)
    timeline.seek(30)
    timeline.act(Edit("shift", {"by": 1}))
    assert timeline.seek(35).series("mean")[0].tolist() == list(range(36))


def test_a_kernel_gets_a_real_generator():
    rng = generator(1, STEP, 1)
    assert np.random.default_rng(rng) is rng


def test_a_state_may_give_its_own_digest_and_weight():
    own = SimpleNamespace(fingerprint=lambda: b"tree", footprint=lambda: 12345)
    assert weight(own) == 12345
    assert digest(own) == hashlib.sha256(b"tree").hexdigest()


@given(st.integers(0, HIGHEST_SEED), st.lists(st.integers(0, 10**9), max_size=3))
def test_the_generator_is_the_one_that_numpy_spawns(seed, key):
    spawned = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))
    ours = generator(seed, *key)
    assert ours.bit_generator.state == spawned.bit_generator.state
    assert not key or ours.spawn(1)[0].random() == spawned.spawn(1)[0].random()
