"""Random search on a run's budget."""

from dataclasses import replace

import numpy as np
import pytest

from sandbox.core.random_search import RandomSearch
from sandbox.frame.traces import Plotted
from tests.support.frames import session_at


def uniform(count, rng, high):
    return rng.uniform(0, high, count)


def test_the_best_of_n_uniform_guesses_averages_n_over_n_plus_one():
    search = RandomSearch(uniform, (1,), per_step=3)
    mean = np.mean([search.best_so_far(seed, 3) for seed in range(600)], axis=0)
    assert mean == pytest.approx([3 / 4, 6 / 7, 9 / 10, 12 / 13], abs=0.02)


def test_a_head_start_is_spent_at_step_0():
    search = RandomSearch(uniform, (1,), per_step=3)
    ahead = replace(search, head_start=2)
    assert np.array_equal(ahead.best_so_far(0, 50), search.best_so_far(0, 52)[2:])


def test_lower_can_be_better_and_an_undefined_score_is_passed_over():
    def countdown(count, rng):
        return np.where(np.arange(count) % 2, np.nan, -np.arange(count))

    assert RandomSearch(countdown, (), 2, "lower").best_so_far(0, 2).tolist() == [0, -2, -4]


def test_the_line_does_not_depend_on_what_was_asked_before():
    gradual = RandomSearch(uniform, (np.array(5.0),), 30)
    for step in range(20):
        gradual.best_so_far(1, step)
    at_once = RandomSearch(uniform, (5,), 30).best_so_far(1, 20)
    assert np.array_equal(gradual.best_so_far(1, 20), at_once)
    assert np.array_equal(gradual.best_so_far(1, 4), at_once[:5])
    assert not np.array_equal(gradual.best_so_far(2, 20), at_once)


def test_each_guess_is_scored_once_and_a_long_run_has_a_limit():
    counts = []

    def counted(count, rng):
        counts.append(count)
        return rng.random(count)

    search = RandomSearch(counted, (), 200, most_guesses=1000)
    assert counts == []
    assert [len(search.best_so_far(0, step)) for step in (1, 0, 10**9)] == [2, 1, 5]
    assert sum(counts) == 1000


def test_a_slow_search_is_only_on_the_large_chart(monkeypatch):
    showing = session_at("cannon", 3, "random-search").showing()
    chart = showing.scene.chart(showing.moments[0])
    line = Plotted.of(showing, None).traces[-1]
    assert line.label == "random search" and line.steps.tolist() == [0, 1, 2, 3]

    slow = replace(chart, random_search=replace(chart.random_search, slow=True))
    monkeypatch.setattr(type(showing.scene), "chart", lambda scene, moment: slow)
    assert Plotted.of(showing, None).traces[-1].label == "mean"
    assert Plotted.of(showing, None, large=True).traces[-1].label == "random search"
