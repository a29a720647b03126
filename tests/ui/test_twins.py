import numpy as np
import pytest

from sandbox.capture.stored import open_stored
from sandbox.ui.seedband import SEEDS
from tests.support.commands import eventually
from tests.support.runs import moment


def test_a_change_goes_to_one_twin_and_an_edit_to_both(lecturer):
    lecturer.open("walk").press("a").type("stride", "3").click("line", (5, 0)).press("space")
    first, second = lecturer.wait(1).session.moments()
    assert first.step == second.step == 11
    assert second.state.places - 5 == pytest.approx(3 * (first.state.places - 5))
    assert all(words in lecturer.words for words in ("A mean", "B mean", "Stride: 3"))


def test_a_finished_twin_holds_and_rewinds_in_step(lecturer):
    lecturer.open("walk").press("a").type("end", "3").press("space").wait(0.5)
    assert [now.step for now in lecturer.session.moments()] == [6, 3]
    assert [now.step for now in lecturer.press(*["left"] * 4).session.moments()] == [2, 2]


def test_twins_are_saved_together(lecturer, tmp_path):
    lecturer.open("walk", step=2).press("a").type("stride", "3").press("right", "ctrl+s")
    [path] = (tmp_path / "captures").iterdir()
    assert open_stored(path, lecturer.app.scenes) == lecturer.session.recipe()


def test_the_band_is_the_mean_over_the_seeds_from_this_one(lecturer):
    lecturer.open("cannon", seed=5).press("a").type("mutation", "0.9").press("shift+a")
    eventually(lambda: lecturer.frame().app.screen.bands.seeds == SEEDS)
    for band, rate in zip(lecturer.app.screen.bands.bands, (0.1, 0.9), strict=True):
        ends = [moment("cannon", 10, seed=5 + n, mutation=rate) for n in range(SEEDS)]
        assert band.mean[-1] == pytest.approx(np.mean([end.metrics["escaped"] for end in ends]))
    assert f"{SEEDS} seeds" in lecturer.words
    assert lecturer.press("shift+a").app.screen.bands is None


def test_each_twin_is_charted_by_its_own_metric(lecturer):
    words = lecturer.open("climber", method="climb").press("a").type("method", "anneal").words
    assert "A climber" in words and "B annealer" in words


def test_each_twin_has_its_own_preset(lecturer):
    assert lecturer.open("cannon").press("a", "p").session.preset == "crowd"
    assert lecturer.press("a").session.preset == "default"
