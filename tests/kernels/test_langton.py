from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.kernels import langton
from sandbox.kernels.langton import Highway, Params, Plane

places = st.integers(-70, 70)


@cache
def walk(turns, moves):
    params = Params(turns)
    states = [langton.init(params, None)]
    for _ in range(moves):
        states.append(langton.step(states[-1], params, None))
    return states


def test_known_counts():
    counts = {100: 20, 11_000: 834, 11_104: 846, 11_208: 858}
    assert {moves: walk("RL", 11_208)[moves].plane.coloured for moves in counts} == counts


def test_the_first_move_is_to_the_right():
    assert walk("RL", 1)[1].ant == (1, 0)


def test_the_highway_is_noticed_soon_after_it_begins_and_not_before():
    states = walk("RL", 11_208)
    assert not any(map(langton.highway, states[:9977:50]))
    assert set(map(langton.highway, states[10_600::7])) == {Highway(104, (-2, -2))}


@pytest.mark.parametrize(("turns", "moves"), [("RR", 600), ("LRRRRRLLR", 40_000)])
def test_circling_and_tunnelling_are_not_highways(turns, moves):
    assert not any(map(langton.highway, walk(turns, moves)[::37]))


@given(st.text("LRlr", min_size=2, max_size=12))
def test_the_ant_walks_as_one_on_a_dictionary_does(turns):
    colours, here, heading = {}, 0j, 1j
    for _ in range(200):
        colour = colours.get(here, 0)
        heading *= 1j if turns[colour] in "Ll" else -1j
        colours[here], here = (colour + 1) % len(turns), here + heading
    state = walk.__wrapped__(turns, 200)[-1]
    assert complex(*state.ant) == here
    assert all(state.plane[int(z.real), int(z.imag)] == colour for z, colour in colours.items())
    assert state.plane.coloured == sum(map(bool, colours.values()))


@given(st.lists(st.tuples(places, places, st.integers(0, 3))), places, places)
def test_a_window_shows_what_was_painted_across_tiles(strokes, left, bottom):
    painted, wanted = Plane(), {}
    for x, y, colour in strokes:
        painted, wanted[x, y] = painted.painted((x, y), colour), colour
    assert painted.window(left, bottom, 70, 66).tolist() == [
        [wanted.get((left + x, bottom + y), 0) for x in range(70)] for y in range(66)
    ]


def test_the_run_ends_when_the_plane_is_full(monkeypatch):
    monkeypatch.setattr(langton, "MOST_TILES", 6)
    states = walk("LLR", 3000)
    assert not langton.done(states[500], Params("LLR")) and langton.done(states[-1], Params("LLR"))


@pytest.mark.parametrize("turns", ["", "R", "RLX", "R L", "RL" * 7])
def test_bad_turns_are_refused(turns):
    with pytest.raises(InputError, match="turns must be 2 to 12 letters"):
        Params(turns)
