from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng
from pytest import approx

from sandbox.core.errors import InputError
from sandbox.kernels.cannon import Params
from sandbox.kernels.genetic import selection, variation
from sandbox.kernels.genetic.breeding import (
    breed,
    check_settings,
    couples,
    disagreement,
    parents_needed,
    summary,
)
from sandbox.kernels.genetic.selection import METHODS, select
from sandbox.kernels.nim.worked import fix_first_couple

seeds = st.integers(0, 2**32)
methods = st.sampled_from(METHODS)
fitnesses = st.lists(st.integers(0, 9), min_size=2, max_size=30).map(lambda f: np.array(f) / 4)


def settings(method="roulette", elite=0, population=9):
    return SimpleNamespace(
        population=population, selection=method, tournament=4, elite=elite, crossover="one-point"
    )


def bred(fitness, method="roulette", elite=0, seed=0, **how):
    """Gene g of individual i is 10i + g, so every gene tells where it came from."""
    genomes = np.arange(10 * len(fitness)).reshape(-1, 10)

    def negate(children, rng):
        sites, mutants = variation.sites_per_gene(children.shape, 0.2, rng), children.copy()
        mutants[tuple(sites.T)] = -1
        return mutants, sites

    terms = settings(method, elite), default_rng(seed), variation.one_point, negate
    return genomes, *breed(genomes, fitness, *terms, **how)


@pytest.mark.parametrize(
    ("method", "fitness", "slices"),
    [
        ("roulette", [1, 0, 3, 4], [1 / 8, 0, 3 / 8, 4 / 8]),
        ("roulette", [0, 0, 0, 0], [1 / 4] * 4),
        ("rank", [5, 0, 900, 7], [2 / 10, 1 / 10, 4 / 10, 3 / 10]),
        ("rank", [5, 5, 1, 5], [3 / 10, 3 / 10, 1 / 10, 3 / 10]),
        ("sigma", [2, 4, 4, 4, 5, 5, 7, 9], np.array([0, 0.5, 0.5, 0.5, 1, 1, 2, 2]) / 7.5),
        ("sigma", [0.1, 0.1, 0.1], [1 / 3] * 3),
        ("sigma", [0.1 + 0.2, 0.3], [1 / 2] * 2),
        ("sigma", [3, 3.001], [0, 1]),
    ],
)
def test_the_slices_of_each_wheel(method, fitness, slices):
    chosen = select(method, np.array(fitness, float), 4000, default_rng(0))
    assert chosen.method == method and chosen.entrants is None
    assert chosen.slices == approx(slices, abs=1e-9)
    assert np.bincount(chosen.chosen, minlength=len(fitness)) / 4000 == approx(slices, abs=0.025)


@given(st.sampled_from(["roulette", "rank", "sigma"]), fitnesses, st.integers(1, 40), seeds)
def test_each_spin_stops_in_the_slice_of_the_one_chosen(method, fitness, count, seed):
    wheel = select(method, fitness, count, default_rng(seed))
    ends = np.cumsum(wheel.slices)[wheel.chosen]
    assert len(wheel.chosen) == count and wheel.slices[wheel.chosen].all()
    assert (ends - wheel.slices[wheel.chosen] - 1e-12 <= wheel.spins).all()
    assert (wheel.spins <= ends + 1e-12).all()


def test_a_spin_on_an_edge_never_picks_an_empty_slice():
    spins = np.array([0, 0.5, np.nextafter(1, 0)])
    assert selection.spin("roulette", np.array([0.0, 1, 0, 1, 0]), spins).chosen.tolist() == [
        1,
        3,
        3,
    ]


@given(fitnesses, st.integers(2, 60), seeds)
def test_sigma_pointers_are_evenly_spaced_and_give_each_its_due(fitness, count, seed):
    wheel = select("sigma", fitness, count, default_rng(seed))
    assert np.diff(np.sort(wheel.spins)) == approx(1 / count)
    assert (
        np.abs(np.bincount(wheel.chosen, minlength=len(fitness)) - count * wheel.slices).max() < 1
    )


def test_sigma_shuffles_its_choices_so_that_couples_are_not_neighbours():
    assert (np.diff(select("sigma", np.ones(30), 30, default_rng(0)).chosen) < 0).sum() > 8


@given(fitnesses, st.integers(1, 30), seeds)
def test_a_tournament_goes_to_its_fittest_entrant(fitness, size, seed):
    held = select("tournament", fitness, 12, default_rng(seed), size)
    assert held.method == "tournament" and held.entrants.shape == (12, size)
    for winner, entrants in zip(held.chosen, held.entrants, strict=True):
        assert winner in entrants and fitness[winner] == fitness[entrants].max()


def test_tournaments_of_three_are_won_as_often_as_theory_says():
    winners = select("tournament", np.arange(4.0), 20_000, default_rng(0)).chosen
    assert np.bincount(winners) / 20_000 == approx(np.array([1, 7, 19, 37]) / 64, abs=0.01)


def test_the_elite_come_best_first_and_equals_keep_their_order():
    fitness = np.tile([1.0, 3, 2, 3], 20)
    assert selection.fittest(fitness, 5).tolist() == [1, 3, 5, 7, 9]
    assert selection.ranked(fitness)[-2:].tolist() == [72, 76]
    assert not len(selection.fittest(fitness, 0))


@pytest.mark.parametrize("genes", [3, 255, 256, 1000])
def test_a_splice_takes_cut_genes_from_the_head(genes):
    cuts = np.array([0, 1, genes - 1, genes])
    children = variation.splice(np.ones((4, genes), int), np.zeros((4, genes), int), cuts)
    assert children.tolist() == [[1] * cut + [0] * (genes - cut) for cut in cuts]


@pytest.mark.parametrize(("genes", "places"), [(1, {1}), (2, {1}), (5, {1, 2, 3, 4})])
def test_one_point_cuts_between_any_two_genes_and_siblings_share_the_cut(genes, places):
    heads = np.ones((101, genes), int)
    children, cuts = variation.one_point(heads, 0 * heads, default_rng(0))
    assert set(cuts.tolist()) == places
    assert cuts[:-1:2].tolist() == cuts[1::2].tolist()
    assert children.sum(axis=1).tolist() == cuts.tolist()


@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_each_gene_has_its_own_chance_of_mutation(rate):
    sites = variation.sites_per_gene((4000, 3), rate, default_rng(0))
    assert sites.tolist() == np.unique(sites, axis=0).tolist()
    assert np.bincount(sites[:, 1], minlength=3) / 4000 == approx(
        [rate] * 3, abs=0.02 * (0 < rate < 1)
    )


@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_each_child_has_its_own_chance_of_one_mutation(rate):
    sites = variation.sites_per_child((4000, 3), rate, default_rng(0))
    assert len(set(sites[:, 0].tolist())) == len(sites) == approx(4000 * rate, abs=80 * (rate < 1))
    assert np.bincount(sites[:, 1], minlength=3) / 4000 == approx([rate / 3] * 3, abs=0.02)


def test_flip_turns_bits_both_ways_in_a_copy():
    bits = np.array([[True, False, False], [False, False, True]])
    flipped = variation.flip(bits, np.array([[0, 0], [0, 1], [1, 0]]))
    assert flipped.tolist() == [[False, True, False], [True, False, True]]
    assert bits.sum() == 2 and bits[0, 0]


def test_a_couple_has_two_children_with_the_roles_swapped():
    assert couples(np.array([4, 7, 1, 2]), 4).tolist() == [[4, 7], [7, 4], [1, 2], [2, 1]]


@given(fitnesses, methods, st.integers(0, 3), st.booleans(), seeds)
def test_the_record_accounts_for_every_gene(fitness, method, elite, siblings, seed):
    elite = min(elite, len(fitness) - 1)
    old, new, record = bred(fitness, method, elite, seed, siblings=siblings)
    children = len(fitness) - elite
    assert new.shape == old.shape and record.fitness is fitness
    assert record.selection.method == method
    assert record.elite.tolist() == selection.fittest(fitness, elite).tolist()
    assert new[children:].tolist() == old[record.elite].tolist()
    assert np.argwhere(new[:children] != record.crossed).tolist() == record.mutations.tolist()
    for child, (head, tail), cut in zip(range(children), record.parents, record.cuts, strict=True):
        assert record.crossed[child].tolist() == [*old[head, :cut], *old[tail, cut:]]
        assert record.selection.chosen[list(record.choices(child))].tolist() == [head, tail]


def test_siblings_share_a_couple_and_only_children_do_not():
    shared, own = bred(np.ones(5))[2], bred(np.ones(5), siblings=False)[2]
    assert len(shared.selection.chosen) == 6 and len(own.selection.chosen) == 10
    assert [shared.sibling(child) for child in range(5)] == [1, 0, 3, 2, None]
    assert [own.sibling(child) for child in range(5)] == [None] * 5
    assert (shared.choices(3), own.choices(3)) == ((3, 2), (6, 7))
    even = bred(np.ones(6))[2]
    assert len(even.selection.chosen) == 6
    assert [even.sibling(child) for child in range(6)] == [1, 0, 3, 2, 5, 4]


def test_a_copy_needs_only_one_parent():
    assert [parents_needed(6, kind, siblings=False) for kind in ("uniform", "none")] == [12, 6]


def test_breeding_holds_tournaments_of_the_size_asked_for():
    assert bred(np.ones(6), "tournament")[2].selection.entrants.shape == (6, 4)


@given(fitnesses, methods, st.integers(0, 2), seeds)
def test_the_worked_example_changes_only_the_first_couple(fitness, method, elite, seed):
    old, new, record = bred(fitness + 1, method, min(elite, len(fitness) - 1), seed)
    arranged, rigged = fix_first_couple(old, new, record, 3)
    pair = min(2, len(record.parents))
    wanted = [[*old[0, :3], *old[1, 3:]], [*old[1, :3], *old[0, 3:]]][:pair]
    assert arranged.tolist() == wanted + new[pair:].tolist()
    assert rigged.crossed.tolist() == wanted + record.crossed[2:].tolist()
    assert rigged.cuts.tolist() == [3] * pair + record.cuts[2:].tolist()
    assert rigged.parents.tolist() == [[0, 1], [1, 0]][:pair] + record.parents[2:].tolist()
    assert rigged.mutations.tolist() == [m for m in record.mutations.tolist() if m[0] > 1]
    assert rigged.fitness is record.fitness and rigged.elite is record.elite
    was, now = record.selection, rigged.selection
    if method == "tournament":
        assert now.entrants.tolist() == [[0] * 4, [1] * 4, *was.entrants[2:].tolist()]
    else:
        first, second = was.slices[:2]
        assert now.spins == approx([first / 2, first + second / 2, *was.spins[2:]])


@given(st.integers(1, 300), st.integers(-2, 3), st.integers(1, 5), seeds)
def test_disagreement_is_the_chance_that_two_differ(population, lowest, alleles, seed):
    genomes = default_rng(seed).integers(lowest, lowest + alleles, (population, 4))
    assert disagreement(genomes) == approx((genomes[:, None] != genomes).mean(), abs=1e-12)


def test_disagreement_counts_past_a_byte():
    assert disagreement(np.arange(400)[:, None] >= 300) == approx(2 * 0.75 * 0.25)


def test_the_summary():
    assert summary(np.array([1, 2, 6.0]), 0.25) == {"best": 6, "mean": 3, "diversity": 0.25}


def test_the_elite_must_leave_room_for_a_child():
    check_settings(settings(elite=8))
    with pytest.raises(InputError, match=r"^elite must be less than the population of 9\.$"):
        check_settings(settings(elite=9))


def test_the_shared_parameters_are_live_and_tournament_size_shows_only_for_tournaments():
    specs = [Params.spec(name) for name in ("generations", "tournament", "elite")]
    assert [spec.bounds for spec in specs] == [(1, 10_000), (1, 30), (0, 20)]
    assert all(spec.live for spec in [*specs, Params.spec("selection")])
    assert Params.spec("selection").choices == METHODS
    shown = [method for method in METHODS if specs[1] in Params(selection=method).relevant()]
    assert shown == ["tournament"]
