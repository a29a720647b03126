"""NSGA-II, against answers worked by hand."""

import numpy as np
import pytest
from numpy.random import default_rng

from sandbox.kernels import nsga

POINTS = np.array([(0, 4), (1, 2), (3, 1), (4, 0), (2, 3), (4, 2), (5, 5)], float)


def schaffer(x):
    return np.column_stack([x[:, 0] ** 2, (x[:, 0] - 2) ** 2])


def evolve(objectives, budget, size=40):
    problem, rng = (
        nsga.Problem(objectives, np.array([-9.0]), np.array([9.0]), budget),
        default_rng(0),
    )
    population = nsga.start(problem, size, rng)
    while population.evaluations < budget:
        population = nsga.step(population, problem, rng)
    return population


def test_fronts_crowding_and_hypervolume():
    fronts = nsga.sort_fronts(POINTS)
    assert fronts.tolist() == [0, 0, 0, 0, 1, 1, 2]
    assert nsga.crowding(POINTS, fronts)[:4].tolist() == [np.inf, 1.5, 1.25, np.inf]
    assert nsga.hypervolume(POINTS, np.array([5, 5])) == 1 + 6 + 4 + 5
    assert nsga.hypervolume(POINTS, np.array([0, 0])) == 0


def test_equals_share_a_front():
    assert nsga.sort_fronts(np.ones((3, 2))).tolist() == [0, 0, 0]


def test_the_front_of_schaffers_problem_runs_from_0_to_2():
    population = evolve(schaffer, 1200)
    x = population.genes[population.front, 0]
    assert len(x) == 40 and x[[0, -1]] == pytest.approx([0, 2], abs=0.05)
    assert np.diff(np.sort(x)).max() < 0.2


@pytest.mark.parametrize("budget", [1, 41, 130])
def test_the_budget_is_spent_exactly(budget):
    seen = []
    population = evolve(lambda x: seen.extend(x) or schaffer(x), budget)
    assert len(seen) == population.evaluations == budget


@pytest.mark.filterwarnings("error")
def test_an_individual_with_an_undefined_objective_is_never_on_the_front():
    population = evolve(lambda x: np.where((x < 1) & [True, False], np.nan, schaffer(x)), 400)
    assert population.genes[population.front].min() >= 1
    assert not len(evolve(lambda x: schaffer(x) * np.nan, 100).front)
