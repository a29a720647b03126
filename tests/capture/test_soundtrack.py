"""Each sample is given the time at which it was spoken, to see where in the track it lands."""

import numpy as np
import pytest

from sandbox.capture.soundtrack import Soundtrack
from sandbox.devices.microphone import RATE, Chunk


def spoken(seconds, clock=1.0, size=1024):
    rate = RATE * clock
    for start in range(0, round(seconds * rate) - size, size):
        yield Chunk(np.arange(start + 1, start + size + 1) / rate, (start + size) / rate)


def recorded(chunks, seconds):
    """The furthest that any sound is from its time, and the seconds of silence."""
    track, chunks = Soundtrack(), iter(chunks)

    def pieces():
        waiting = next(chunks)
        for now in np.arange(0, seconds, 0.1):
            come = []
            while waiting and waiting.arrived <= now:
                come.append(waiting)
                waiting = next(chunks, None)
            yield from track.flow(come, now)
        yield from track.end([waiting, *chunks] if waiting else [], seconds)

    written = silent = worst = 0
    for piece in pieces():
        if piece[0]:
            worst = max(worst, abs(piece[0] - written / RATE))
        else:
            silent += len(piece)
        written += len(piece)
    assert written / RATE == pytest.approx(seconds, abs=0.04)
    return worst, silent / RATE


@pytest.mark.parametrize(("clock", "minutes"), [(1.001, 50), (0.999, 5)])
def test_a_clock_that_drifts_is_followed_with_no_gap(clock, minutes):
    worst, silence = recorded(spoken(60 * minutes, clock, size=4096), 60 * minutes)
    assert worst < 0.01 and silence < 0.2


def test_chunks_that_come_late_in_bursts_are_neither_moved_nor_lost():
    bursts = (c._replace(arrived=np.ceil(c.arrived / 0.25) * 0.25) for c in spoken(20))
    worst, silence = recorded(bursts, 20)
    assert worst < 0.025 and silence < 0.05


@pytest.mark.parametrize("gap", [0.1, 0.5, 7])
def test_a_stall_leaves_silence_of_its_own_length(gap):
    worst, silence = recorded((c for c in spoken(20) if not 5 < c.arrived <= 5 + gap), 20)
    assert worst < 0.01 and silence == pytest.approx(gap, abs=0.05)


def test_a_microphone_that_vanishes_leaves_silence_to_the_end():
    worst, silence = recorded(spoken(3), 20)
    assert worst < 0.01 and silence == pytest.approx(17, abs=0.05)


def test_a_clock_that_is_wildly_wrong_still_keeps_in_step():
    assert max(recorded(spoken(20, clock), 20)[0] for clock in (0.95, 1.05)) < 0.06
