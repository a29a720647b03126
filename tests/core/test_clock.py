from hypothesis import given
from hypothesis import strategies as st

from sandbox.player.clock import Clock


@given(st.lists(st.floats(0, 0.1), max_size=200), st.floats(0.1, 500))
def test_steps_follow_the_pace_however_frames_come(frames, pace):
    clock = Clock()
    steps = sum(clock.due(seconds, pace) for seconds in frames)
    assert abs(steps + clock.phase - sum(frames) * pace) < 1e-5


def test_speed_stops_at_both_ends():
    clock = Clock()
    clock.shift(99)
    assert clock.label == "fastest"
    clock.shift(-99)
    assert clock.label == "0.125×"
