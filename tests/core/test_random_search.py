"""Random search on a run's budget."""

from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from sandbox.core.actions import Change
from sandbox.core.random_search import RandomSearch
from sandbox.frame.traces import Plotted
from sandbox.player.random_search_runner import RandomSearchRunner
from tests.support.commands import eventually
from tests.support.frames import session_at


def uniform(count, rng, high):
    return rng.uniform(0, high, count)


def test_the_best_of_n_uniform_guesses_averages_n_over_n_plus_one():
    search = RandomSearch(uniform, (1,))
    bests = [search.guesses(seed, 12).best_after([1, 3, 6, 12]) for seed in range(600)]
    assert np.mean(bests, axis=0) == pytest.approx([1 / 2, 3 / 4, 6 / 7, 12 / 13], abs=0.03)


def test_lower_can_be_better_and_an_undefined_score_is_passed_over():
    def countdown(count, rng):
        return np.where(np.arange(count) % 2, -np.arange(count), np.nan)

    bests = RandomSearch(countdown, (), "lower").guesses(0, 5).best_after(range(6))
    assert np.array_equal(bests, [np.nan, np.nan, -1, -1, -3, -3], equal_nan=True)


def test_the_line_does_not_depend_on_what_was_asked_before():
    gradual = RandomSearch(uniform, (np.array(5.0),))
    counts = range(30, 900, 30)
    bests = [gradual.best_after(1, count) for count in counts]
    assert bests == RandomSearch(uniform, (5,)).guesses(1, 900).best_after(counts).tolist()
    assert gradual.best_after(1, 60) == bests[1]
    assert gradual.best_after(2, 870) != bests[-1]


def test_each_guess_is_scored_once_and_a_long_run_has_a_limit():
    counts = []

    def counted(count, rng):
        counts.append(count)
        return rng.random(count)

    search = RandomSearch(counted, (), most_guesses=1000)
    assert search.guesses(0, 0).count == 0 and counts == []
    assert [search.guesses(0, count).count for count in (400, 1, 10**9)] == [400, 400, 1000]
    assert sum(counts) == 1000 and np.isnan(search.best_after(0, 1001))


def lines(showing, large=False):
    traces = Plotted.of(showing, None, large=large).traces
    return {trace.label: trace for trace in traces if "random" in trace.label}


def test_a_costly_search_is_only_on_the_large_chart():
    assert lines(session_at("nim", 3).showing())["random"].steps.tolist() == [0, 1, 2, 3]
    showing = session_at("robot", 1, population=50).showing()
    assert not lines(showing) and list(lines(showing, large=True)) == ["random search"]


def test_twins_share_a_line_unless_their_problems_or_budgets_differ():
    session = session_at("swarm", 4, "sphere")
    session.toggle_twin()
    for change, labels in [
        (Change("inertia", 0.3), ["random"]),
        (Change("particles", 500), ["A random", "B random"]),
    ]:
        session.change(change)
        session.tick(0)
        assert list(lines(session.showing())) == labels


def test_a_frame_does_not_wait_for_the_guesses(monkeypatch):
    allowed = Event()

    def held(count, rng):
        allowed.wait()
        return rng.random(count)

    showing = session_at("nim", 3).showing()
    chart = replace(showing.scene.chart(showing.moments[0]), random_search=RandomSearch(held, ()))
    monkeypatch.setattr(type(showing.scene), "chart", lambda scene, moment: chart)
    runner = RandomSearchRunner()
    assert not lines(runner.with_guesses(showing, large=False))
    allowed.set()
    eventually(lambda: runner.with_guesses(showing, large=False).guesses[0].count == 2000)
    ready = lines(runner.with_guesses(showing, large=False))["random"]
    assert ready.values.tolist() == lines(showing)["random"].values.tolist()
