from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.kernels import elementary
from sandbox.kernels.elementary import KEPT, Params, gates
from tests.support.runs import moment

rules, edges = st.integers(0, 255), st.sampled_from(["dead", "wrap"])
rows = st.lists(st.booleans(), min_size=3, max_size=40)


@pytest.mark.parametrize(
    ("rule", "width", "step", "alive"), [(30, 301, 100, 103), (90, 129, 63, 64), (45, 77, 150, 44)]
)
def test_known_counts(rule, width, step, alive):
    assert moment("elementary", step, rule=rule, width=width).metrics["alive"] == alive


def test_rule_90_is_pascals_triangle_modulo_two():
    row = moment("elementary", 20, rule=90, width=41).state.rows[-1]
    assert row[::2].tolist() == [comb(20, k) % 2 == 1 for k in range(21)]


@given(rows, rules, edges)
def test_each_cell_looks_up_its_three_in_the_rules_digits(row, rule, edges):
    cases = ["111", "110", "101", "100", "011", "010", "001", "000"]
    table = dict(zip(cases, f"{rule:08b}", strict=True))
    text = "".join("01"[cell] for cell in row)
    text = text[-1] + text + text[0] if edges == "wrap" else f"0{text}0"
    wanted = [table[text[cell : cell + 3]] == "1" for cell in range(len(row))]
    assert elementary.update(np.array(row), rule, edges).tolist() == wanted


@given(rows, edges)
def test_a_column_of_rules_updates_as_each_would_alone(row, edges):
    chosen = np.array([30, 110, 255])
    together = elementary.update(np.tile(row, (3, 1)), chosen[:, None], edges)
    alone = [elementary.update(np.array(row), rule, edges) for rule in chosen]
    assert np.array_equal(together, alone)


@given(rows)
def test_traffic_on_a_ring_keeps_its_cars(row):
    assert elementary.update(np.array(row), 184, "wrap").sum() == sum(row)


def test_old_rows_are_forgotten():
    state = moment("elementary", KEPT + 20, rule=30).state
    assert (state.generation, len(state.rows)) == (KEPT + 20, KEPT)


def test_a_shift_round_a_ring_has_the_rings_length_as_its_period():
    early, late = (moment("elementary", step, rule=2, width=7, edges="wrap") for step in (6, 7))
    assert (elementary.period(early.state), elementary.period(late.state)) == (None, 7)


@given(rules, st.integers(0, 10))
def test_a_late_flip_of_the_first_row_is_as_an_early_one(rule, cell):
    params = Params(rule=rule, width=11)
    early = elementary.flip(elementary.init(params, None), params, None, cell)
    late = elementary.init(params, None)
    for _ in range(6):
        early, late = (elementary.step(state, params, None) for state in (early, late))
    assert np.array_equal(elementary.flip(late, params, None, cell).rows, early.rows)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_the_gates_for_a_wide_row_equal_every_plain_rule(edges):
    for rule in range(256):
        params = Params(rule=rule, width=gates.WIDE, start="random", edges=edges)
        state = elementary.init(params, np.random.default_rng(rule))
        first, second = elementary.step(state, params, None).rows
        assert np.array_equal(second, elementary.update(first, rule, edges))
