import numpy as np
from pytest import approx

from sandbox.core.view import View
from tests.support.frames import flaws, session_at
from tests.support.runs import moment


def test_a_click_adds_a_particle_or_chooses_one(lecturer):
    lecturer.open("flock", step=5).click("bag", (200, -100))
    assert lecturer.moment.state.positions[10] == approx((200, -100), abs=2)
    assert lecturer.session.view.selected == 10
    lecturer.click("bag", tuple(lecturer.moment.state.positions[0])).click("bag", (330, 0))
    assert len(lecturer.moment.state.positions) == 11 and lecturer.session.view.selected < 10


def test_a_real_pull_fails_and_the_narration_says_why(lecturer):
    lecturer.open("flock", "pull", step=600)
    assert "0 of 10 are out. The pull undoes every stray move" in lecturer.words
    assert "shrinks × 0.65" in lecturer.words


def test_under_a_pull_a_newcomer_flies_to_the_flock(lecturer):
    lecturer.open("flock", "pull", step=5).click("bag", (250, 250)).session.seek(60)
    assert np.abs(lecturer.frame().moment.state.positions).max() < 40


def test_loners_are_slower_and_a_push_is_faster():
    out = [
        moment("flock", 400, preset).metrics["escaped"] for preset in ("loners", "default", "push")
    ]
    assert out[0] == 0 and out[0] < out[1] < out[2]


def test_the_end_is_told_and_a_click_starts_it_again(lecturer):
    lecturer.open("flock", "single", step=999)
    assert f"The particle is out after {lecturer.moment.step} steps" in lecturer.words
    assert not lecturer.click("bag", (0, 0)).press("right").moment.done


def test_a_chosen_particle_that_does_not_exist_is_passed_over():
    assert not flaws(session_at("flock", 3, view=View(selected=99)))
