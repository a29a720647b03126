import numpy as np
import pytest

from sandbox.core.view import Gaming, View
from sandbox.kernels import nim
from scenes.nim.game import Opening, position
from tests.support.frames import flaws, session_at
from tests.support.runs import moment, timeline

END = 60


def game(lecturer):
    return position(lecturer.moment, lecturer.session.view)


@pytest.mark.parametrize("seed", [0, 7])
def test_the_worked_preset_explains_the_worked_crossover(lecturer, seed):
    words = lecturer.open("nim", "worked", seed).press("e", "right", "right").words
    assert "Cut after gene 5. One child is worse than both parents (0.375)" in words
    moves = "".join(sign for sign in words if sign not in " ✓✗–")
    assert "ParentA4/8=0.51132221313ParentB4/8=0.51233211232" in moves
    assert "Child13/8=0.3751132211232Child25/8=0.6251233221313" in moves


def test_a_click_shows_any_player_and_another_goes_back_to_the_champion(lecturer):
    worst = lecturer.open("nim", population=10).moment.state.fitness.min()
    words = lecturer.click("population", (3, -9.5)).words
    assert "Player ranked 10" in words and f"fitness {worst:.3g}" in words
    assert "The champion: how many" in lecturer.click("champion").words


def test_the_narration_says_how_it_ended(lecturer):
    assert "perfect player" in lecturer.open("nim", step=END).words
    state = lecturer.open("nim", "no-mutation", step=120).moment.state
    right = nim.right_moves(lecturer.moment.params)
    lost = np.flatnonzero((state.genomes != right).all(axis=0) & (right > 0))[0] + 1
    assert f"nobody has the move for a pile of {lost}." in lecturer.words


def test_mutation_rescues_a_small_population():
    for seed in range(3):
        assert moment("nim", 120, "no-mutation", seed).metrics["right"] < 1
    assert sum(moment("nim", 120, "mutation", seed).metrics["right"] == 1 for seed in range(5)) >= 4


def test_from_games_alone_the_small_piles_are_learnt_first():
    now = moment("nim", 10, "pool")
    shares = (now.state.genomes == nim.right_moves(now.params)).mean(axis=0)
    assert shares[4:7].mean() > shares[16:19].mean() + 0.2


def test_a_perfect_champion_wins_from_twenty_and_the_run_is_left_alone(lecturer):
    before = lecturer.open("nim", step=END).session.recipe().digests
    lecturer.press("g", "1")
    assert "looks up gene 19 and takes 3, leaving 16" in lecturer.words
    lecturer.click("take", index=2).click("match", index=10)
    assert game(lecturer).moves == (1, 2, 3) and game(lecturer).left == 8
    assert "The champion wins" in lecturer.press("1", "3").words
    assert "The game is over" in lecturer.press("1").notice
    assert lecturer.session.scene.name == "nim" and lecturer.session.recipe().digests == before


def test_the_class_wins_from_nineteen(lecturer):
    lecturer.open("nim", step=END).press("g", "[")
    while left := game(lecturer).left:
        lecturer.press(str(left % 4))
    assert "The class takes the last match" in lecturer.words


def test_a_move_is_taken_back_with_its_reply(lecturer):
    once = game(lecturer.open("nim", step=2).press("g", "2"))
    assert game(lecturer.press("3", "backspace")) == once
    assert game(lecturer.click("control", index=0)).left == 20
    assert game(lecturer.press("backspace", "1", "r")).turns == ()


def test_the_class_chooses_the_pile_and_who_starts(lecturer):
    lecturer.open("nim", step=1).press("g", "]", "1")
    assert game(lecturer).pile == 20
    lecturer.click("control", index=2).press("[").click("control", index=4)
    assert game(lecturer).turns == ((False, 18, nim.champion(lecturer.moment.state)[17]),)


def test_an_illegal_move_is_refused_with_the_rule(lecturer):
    lecturer.open("nim").press("g", "4")
    assert "Take from 1 to 3." in lecturer.notice and not game(lecturer).turns


@pytest.mark.parametrize("pile", [-5, 1, 31, 10**9])
def test_any_stored_game_is_a_legal_one(pile):
    view = View(mode=Gaming((1, 9, -4, 10**20, 2)), selected=-3).choosing(Opening(pile))
    assert not flaws(session_at("nim", 1, "long", view=view, max_take=9), (1024, 768))
    line = timeline("nim", "long", max_take=9)
    line.seek(1)
    stored = position(line.moment(), view)
    assert 0 <= stored.left < stored.pile <= 60 and stored.moves in [(1,), (1, 9)]
