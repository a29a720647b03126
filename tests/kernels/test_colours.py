from collections import Counter
from itertools import product

import numpy as np
import pytest

from sandbox.core.errors import InputError
from sandbox.kernels.colours import Params, State, metrics, paint, step, update
from tests.support.seeds import over_seeds


def by_the_book(cells, y, x, params):
    side, own = len(cells), int(cells[y, x])
    far = {"four": (1,), "eight": (1, 2)}[params.neighbours]
    near = [(a, b) for a, b in product((-1, 0, 1), repeat=2) if abs(a) + abs(b) in far]
    around = [int(cells[(y + a) % side, (x + b) % side]) for a, b in near]
    if params.rule == "cyclic":
        following = (own + 1) % params.colours
        return following if around.count(following) >= params.threshold else own
    if params.rule == "majority":
        (first, most), *others = Counter(around).most_common()
        return own if others and others[0][1] == most else first
    return min(range(params.colours), key=lambda c: (abs(c - np.mean(around)), abs(c - own)))


@pytest.mark.parametrize("rule", ["cyclic", "majority", "average"])
@pytest.mark.parametrize("neighbours", ["four", "eight"])
@pytest.mark.parametrize(("colours", "threshold"), [(2, 3), (5, 2), (24, 1)])
def test_every_cell_follows_the_plain_definition(rule, neighbours, colours, threshold):
    params = Params(rule=rule, neighbours=neighbours, colours=colours, threshold=threshold)
    cells = np.random.default_rng(0).integers(colours, size=(9, 9), dtype=np.uint8)
    wanted = [[by_the_book(cells, y, x, params) for x in range(9)] for y in range(9)]
    assert update(cells, params).tolist() == wanted


@pytest.mark.parametrize("colours", [3, 12])
def test_the_first_step_changes_the_share_that_chance_predicts(colours):
    shares = [now.metrics["changing"] for now in over_seeds("colours", 1, colours=colours)]
    assert np.mean(shares) == pytest.approx(1 - (1 - 1 / colours) ** 4, abs=0.004)


def test_spirals_take_over_the_whole_torus():
    assert [now.metrics["changing"] for now in over_seeds("colours", 700, seeds=3)] == [1, 1, 1]


def test_a_loop_round_the_wheel_turns_for_ever():
    params = Params(colours=4)
    state = State(np.tile(np.array([[0, 1], [3, 2]], np.uint8), (4, 4)))
    for _ in range(300):
        state = step(state, params, None)
        assert metrics(state, params) == {"changing": 1}


def test_a_stroke_has_no_gaps_and_stops_at_the_edge():
    blank = State(np.zeros((8, 8), np.uint8))
    cells = paint(blank, Params(), None, 2.5, 1.5, 1e9, 1.5, 7, 0.71).cells
    assert np.argwhere(cells == 7).tolist() == [[1, x] for x in range(2, 8)]
    with pytest.raises(InputError, match="colour"):
        paint(blank, Params(), None, 0, 0, 0, 0, -1, 1)
