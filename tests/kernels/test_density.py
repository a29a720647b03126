import numpy as np
import pytest

from sandbox.core.errors import InputError
from sandbox.core.seeds import generator
from sandbox.kernels import density
from sandbox.kernels.density import Params, classifies, toggle
from sandbox.kernels.density.evolution import (
    CASES,
    NEIGHBOURHOODS,
    any_density,
    by_hand,
    grow,
    mostly_on,
)
from sandbox.kernels.density.packed import last_rows
from sandbox.kernels.genetic.selection import ranked


def first_two(**values):
    params = Params(**values)
    first = density.init(params, generator(0))
    return first, density.step(first, params, generator(1))


def test_a_cell_reads_from_three_to_its_left_round_the_ring():
    row = np.array([0, 0, 0, 0, 0, 0, 0, 0, 1])
    assert grow(NEIGHBOURHOODS[:, 0], row, 1)[1].tolist() == [0, 0, 1, 0, 0, 0, 0, 0, 0]


def test_gkl_is_the_published_table():
    digits = np.packbits(by_hand("gkl")).tobytes().hex()
    assert digits == "005f005f005f005f005fff5f005fff5f"


@pytest.mark.parametrize(("rule", "score"), [("gkl", 0.816), ("majority", 0)])
def test_the_known_scores_on_coin_tosses(rule, score):
    params = Params(rule=rule, rows="coin-toss", cells=149, trials=10_000)
    [fitness] = density.init(params, generator(0)).fitness
    assert fitness == pytest.approx(score, rel=0.015)


@pytest.mark.parametrize("cells", [*range(9, 18), 59, 64, 149])
@pytest.mark.parametrize("updates", [0, 5, 6, 47])
def test_the_packed_rings_are_the_plain_ones(cells, updates):
    rng = generator(cells)
    flashing = 1 - by_hand("majority")
    rules = np.vstack([any_density(8, CASES, rng), by_hand("gkl"), flashing])
    rows = any_density(7, cells, rng)
    plain = [grow(rule, rows, updates)[-1] for rule in rules]
    assert np.array_equal(last_rows(rules, rows, updates), plain)


def test_a_ring_that_flashes_is_never_right():
    flashing = 1 - by_hand("majority")
    rows = np.repeat([[0], [1]], 59, axis=1)
    assert np.array_equal(grow(flashing, rows, 118)[-1], rows)
    assert classifies(np.array([flashing, by_hand("majority")]), rows).tolist() == [[0, 0], [1, 1]]


def test_a_tie_must_turn_off():
    always_off = np.zeros((1, CASES), np.uint8)
    assert classifies(always_off, np.array([[0, 1] * 5])).all()


def test_every_density_is_as_likely_and_half_of_the_rows_are_dark():
    rows = density.random_rows(Params(trials=600, population=50), generator(0))
    assert np.bincount(rows.sum(axis=1, dtype=int)).tolist() == [10] * 60
    assert rows.mean(axis=0) == pytest.approx(0.5, abs=0.07)
    assert mostly_on(density.random_rows(Params(), generator(0))).sum() == 50


@pytest.mark.parametrize("bits", [0, 2, 32])
def test_the_best_twenty_are_kept_and_bred_and_each_child_has_so_many_bits_flipped(bits):
    first, second = first_two(mutation=bits)
    best = ranked(first.fitness)[:20]
    assert np.array_equal(second.genomes[80:], first.genomes[best])
    assert set(second.record.parents.flat) <= set(best)
    assert ((second.genomes[:80] != second.record.crossed).sum(axis=1) == bits).all()
    assert not np.array_equal(first.cases, second.cases)


def test_a_rule_by_hand_is_only_scored():
    first, second = first_two(rule="gkl")
    assert np.array_equal(second.genomes, [by_hand("gkl")]) and second.record is None
    assert not np.array_equal(first.cases, second.cases)
    assert {"population", "breeders", "tournament"}.isdisjoint(
        spec.name for spec in Params(rule="gkl", selection="tournament").relevant()
    )


def test_a_flipped_answer_is_scored_on_the_same_rows():
    first, _ = first_two(rule="gkl")
    edited = toggle(first, Params(rule="gkl"), generator(0), rule=0, case=0)
    assert np.flatnonzero(edited.genomes != first.genomes).tolist() == [0]
    assert edited.cases is first.cases and edited.fitness[0] <= 0.5 < first.fitness[0]


def test_too_much_work_is_refused():
    with pytest.raises(InputError, match="population × trials"):
        Params(trials=10_000)
