from dataclasses import dataclass
from importlib import import_module

import numpy as np
import pytest
from numpy.random import default_rng

from sandbox.core.errors import InputError
from sandbox.core.params import param
from sandbox.kernels import evolution
from sandbox.kernels.evolution import Trials, bits, integers
from sandbox.kernels.evolution.state import MOST_CHAMPIONS, succession


@dataclass(frozen=True)
class Params(evolution.Params):
    population: int = evolution.population_param(30)
    targets: int = param(4, low=1, high=9)


class Matching(Trials[Params]):
    def genome(self, params):
        return bits(16)

    def trials(self, params, rng):
        return rng.integers(2, size=(params.targets, 16))

    def marks(self, genomes, trials, params, rng):
        return (genomes[:, None] == trials).sum(axis=2)


def first_two(kernel, **values):
    first = kernel.init(Params(**values), default_rng(0))
    return first, kernel.step(first, Params(**values), default_rng(1))


def crowned(bests):
    champions = ()
    for generation, best in enumerate(bests):
        champions = succession(champions, generation, np.array([[generation]]), np.array([best]))
    return [one.generation for one in champions]


@pytest.mark.parametrize("name", ["pole", "walker", "density"])
def test_each_runs_in_a_plain_loop(name):
    kernel = import_module(f"sandbox.kernels.{name}")
    params = kernel.Params(population=24, generations=2)
    rng = default_rng(1)
    state = kernel.init(params, rng)
    while not kernel.done(state, params):
        state = kernel.step(state, params, rng)
    assert state.generation == 2 and kernel.metrics(state, params)["best"] == state.fitness.max()
    assert kernel.result(state, params)["champion"] in state.genomes.tolist()


@pytest.mark.parametrize("fresh", [False, True])
def test_trials_are_drawn_once_a_run_or_once_a_generation(fresh):
    kernel = Matching()
    kernel.fresh_trials = fresh
    first, second = first_two(kernel)
    assert np.array_equal(first.trials, second.trials) != fresh
    assert second.fitness[0] == np.mean([sum(second.genomes[0] == row) for row in second.trials])


def test_outside_a_run_a_fitness_draws_trials_of_its_own():
    targets = Matching().trials(Params(targets=1), default_rng(0))
    genomes = np.vstack([targets, 1 - targets])
    assert Matching().fitness(genomes, Params(targets=1), default_rng(0)).tolist() == [16, 0]


def test_a_genome_that_is_put_in_is_scored_and_what_was_bred_is_remembered():
    kernel = Matching()
    _, bred = first_two(kernel, targets=1)
    state = kernel.put(bred, Params(), default_rng(2), 3, bred.trials[0])
    assert np.flatnonzero(state.fitness != bred.fitness).tolist() == [3]
    assert state.fitness[3] == state.champions[-1].fitness == 16
    assert state.born is bred.genomes and state.record is bred.record
    for member, genes in (30, [0] * 16), (-1, [0] * 16), (0, [0] * 15), (0, [2] * 16):
        with pytest.raises(InputError):
            kernel.put(bred, Params(), default_rng(2), member, np.array(genes))


def test_champions_are_the_record_holders_and_the_one_that_reigns():
    assert crowned([1, 1, 2, 2]) == [0, 2]
    assert crowned([1, 3, 2, 3, 2, 2]) == [0, 1, 4]
    assert crowned([1, 3, 2, 4]) == [0, 1, 3]
    assert crowned(range(300)) == list(range(300 - MOST_CHAMPIONS, 300))


def test_truncation_breeds_from_the_fittest_few():
    first, second = first_two(Matching(), selection="truncation", breeders=3)
    assert set(second.record.parents.flat) == set(np.argsort(-first.fitness, kind="stable")[:3])


def test_the_problems_own_parameters_head_the_panel():
    assert [*Params.specs()] == ["targets", *evolution.Params.specs()]


def test_each_integer_may_have_a_range_of_its_own():
    genomes = integers(3, -1, np.array([0, 2, 5])).random(200, default_rng(0))
    assert genomes.min(axis=0).tolist() == [-1] * 3 and genomes.max(axis=0).tolist() == [0, 2, 5]
    for high in [1, 2], [1, 2, -1], [1, 2, 2.5], [1, 2, "3"], [1, 2, [3, 4]]:
        with pytest.raises(InputError):
            integers(3, -1, high)
