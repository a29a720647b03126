from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.kernels import salesman
from sandbox.kernels.salesman import Params, annealing, colony, country, evolution
from sandbox.kernels.salesman.cities import distances, lay_out
from sandbox.kernels.salesman.reversal import reverse, stretches, two_opt

METHODS = ["ants", "annealing", "genetic"]
seeds = st.integers(0, 999)
maps = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=12).map(
    lambda places: country(np.array(places, float).reshape(-1, 2) * 10)
)


def states(seed=0, **values):
    params, rng = Params(**values), np.random.default_rng(seed)
    state = salesman.init(params, rng)
    yield state
    while not salesman.done(state, params):
        yield (state := salesman.step(state, params, rng))


def length(state):
    return float(state.cities.lengths(state.best))


def final(seed=0, **values):
    return length(list(states(seed, **values))[-1])


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_what_brute_force_finds(method):
    end = list(states(method=method, cities=8, outings=20, generations=20))[-1]
    every = np.array([(0, *rest) for rest in permutations(range(1, 8))])
    assert length(end) == end.cities.lengths(every).min()


@given(maps, st.sampled_from(METHODS), seeds)
def test_tours_visit_each_city_once_and_the_best_never_worsens(cities, method, seed):
    brief = {"outings": 4, "rounds": 4, "generations": 4, "population": 7, "ants": 3}
    run = list(states(seed, instance=cities, method=method, **brief))
    for state in run:
        for tour in state.best, *state.search.tours:
            assert sorted(tour) == list(range(len(cities)))
    assert [length(state) for state in run] == sorted(map(length, run), reverse=True)
    assert sorted(salesman.result(run[-1], Params())["tour"]) == cities.numbers.tolist()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("places", "best"), [([(1, 1)], 0), ([(0, 0), (3, 4)], 10), ([(5, 5)] * 6, 0)]
)
def test_one_city_two_cities_and_cities_all_in_one_place(method, places, best):
    cities = country(np.array(places, float))
    assert final(instance=cities, method=method, outings=2, rounds=2, generations=2) == best


@given(maps, seeds)
def test_no_reversal_shortens_a_tour_after_two_opt(cities, seed):
    start = np.random.default_rng(seed).permutation(len(cities))
    tour = two_opt(start, distances(cities))
    assert sorted(tour) == sorted(start) and cities.lengths(tour) <= cities.lengths(start)
    for ends in combinations(range(len(cities) + 1), 2):
        assert cities.lengths(reverse(tour, *ends)) >= cities.lengths(tour)


def test_ants_choose_in_proportion_to_pheromone_and_nearness():
    distance = np.array([[0, 1, 2], [1, 0, 2], [2, 2, 0]], float)
    pheromone = np.array([[1, 1, 3], [1, 1, 1], [3, 1, 1]], np.float32)
    tours = colony.build_tours(
        colony.appeal(pheromone, distance, 1, 2), 20_000, np.random.default_rng(0)
    )
    assert (tours[tours[:, 0] == 0, 1] == 1).mean() == pytest.approx(1 / (1 + 3 / 4), abs=0.02)


def test_one_tour_lays_pheromone_within_the_bounds():
    run = list(states(cities=15, outings=25, two_opt=False))
    for before, now in pairwise(run):
        layer = now.search.leader if now.age % 5 else now.best
        expected, ceiling = 0.8 * before.search.pheromone, 1 / (0.2 * length(now))
        for edge in zip(layer, np.roll(layer, 1), strict=True):
            expected[edge] = expected[edge[::-1]] = expected[edge] + 1 / now.cities.lengths(layer)
        assert now.search.pheromone == pytest.approx(expected.clip(ceiling / 20, ceiling))
    assert now.search.pheromone.min() == pytest.approx(ceiling / 20)


def test_ants_without_pheromone_do_far_worse():
    assert final(two_opt=False, alpha=0) > 1.25 * final(two_opt=False)


def test_annealing_takes_a_longer_tour_by_the_metropolis_rule():
    assert annealing.chance(10, 20) == pytest.approx(np.exp(-0.5))
    assert (annealing.chance(-1, 0), annealing.chance(1, 0)) == (1, 0)
    for state in list(states(method="annealing", rounds=10))[1:]:
        trial, lengths = state.search.closest, state.cities.lengths
        after = reverse(trial.tour, trial.start, trial.stop)
        assert lengths(after) - lengths(trial.tour) == trial.change


def test_annealing_mostly_beats_quenching():
    cold = {"temperature": 0, "rounds": 30}
    wins = [final(s, method="annealing") < final(s, method="annealing", **cold) for s in range(4)]
    assert sum(wins) >= 3


def test_the_worked_order_crossover():
    first, second = np.array([[1, 2, 3, 4, 5, 6, 7]]), np.array([[7, 5, 3, 1, 6, 4, 2]])
    child = evolution.weave(first - 1, second - 1, np.array([[2, 5]])) + 1
    assert child.tolist() == [[1, 6, 3, 4, 5, 2, 7]]


@given(st.integers(4, 20), seeds)
def test_order_crossover_equals_the_plain_rule(cities, seed):
    rng = np.random.default_rng(seed)
    firsts, seconds = rng.permuted(np.tile(np.arange(cities), (2, 5, 1)), axis=2)
    children, cuts = evolution.order_crossover(firsts, seconds, rng)
    for first, second, child, (start, stop) in zip(firsts, seconds, children, cuts, strict=True):
        kept = first[start:stop].tolist()
        rest = [city for city in np.roll(second, -stop) if city not in kept]
        assert np.roll(child, -start).tolist() == kept + rest


def test_with_no_mutation_a_population_loses_its_diversity():
    first, *_, last = states(method="genetic", mutation=0, population=40, generations=100)
    diversities = [salesman.metrics(state, Params())["diversity"] for state in (first, last)]
    assert diversities == [pytest.approx(37 / 39, abs=0.04), 0]


def test_every_stretch_changes_the_tour():
    sizes = np.diff(stretches(6, 500, np.random.default_rng(0)))
    assert set(sizes.ravel()) == {2, 3, 4}


def test_a_layout_gives_back_the_distances_of_a_flat_map():
    places = np.random.default_rng(0).random((30, 2)) * (100, 40)

    def table(places):
        return np.linalg.norm(places[:, None] - places, axis=2)

    assert table(lay_out(table(places))) == pytest.approx(table(places), abs=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_a_moved_city_stays_on_the_map_and_the_search_goes_on(method):
    values = {"method": method, "outings": 3, "rounds": 3, "generations": 3}
    params, rng, end = Params(**values), np.random.default_rng(0), list(states(**values))[-1]
    moved = salesman.move(end, params, rng, 3, 1e9, -1e9)
    assert moved.cities.places[3].tolist() == [1600, 0] and length(moved) != length(end)
    assert not salesman.done(moved, params)
    assert length(salesman.step(moved, params, rng)) <= length(moved)


def test_too_many_ants_for_a_large_problem_are_refused():
    with pytest.raises(InputError, match="ants must be at most 56"):
        Params(ants=100, instance=country(np.zeros((2000, 2))))


def test_annealing_keeps_the_best_tour_even_from_the_middle_of_a_round():
    params, rng = Params(method="annealing", cities=15), np.random.default_rng(0)
    state = salesman.init(params, rng)
    for _ in range(60):
        state = salesman.step(state, params, rng)
        passed = [state.search.closest.tour, state.search.leader]
        assert state.cities.lengths(state.best) <= min(map(state.cities.lengths, passed))
