import logging
from time import sleep

import av
import pygame
import pytest

from sandbox.core.states import unpacked
from sandbox.formats.lectures import read_lecture
from sandbox.formats.recipes import SceneFileError
from sandbox.user_scenes import limits
from scenes import SCENES
from tests.support.commands import ROOT
from tests.support.decks import PICTURE, write_deck
from tests.support.desktop import needs_x
from tests.support.lecturer import Lecturer

COUNTER = """\
from pathlib import Path
from sandbox import param
Path(__file__).with_name("ran").touch()
class Params:
    by = param(1, low=1, high=9)
def init(params, rng):
    return 0
def step(state, params, rng):
    return state + params.by
def draw(canvas, state):
    canvas.text(f"at {state}", (300, 300))
def click(state):
    return state + 1000
"""
TENFOLD = COUNTER.replace("+ params.by", "+ 10 * params.by")
ENDLESS = "\n    while True: pass"
BROKEN = {
    "counter.py, line 9: SyntaxError": COUNTER.replace("+ params.by", "+"),
    "counter.py, line 9: NameError": COUNTER.replace("params.by", "by"),
    "counter.py, line 11: NameError": COUNTER.replace("{state}", "{sate}"),
    "counter.py, line 15: It was stopped": COUNTER + "if True:" + ENDLESS,
    "counter.py, line 9: step was stopped": COUNTER.replace(
        "\n    return state + p", ENDLESS + "#"
    ),
}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "counter.py"
    path.write_text(COUNTER)
    return path


@pytest.fixture
def stranger(tmp_path):
    """Another window, which has been told of no file."""
    stranger = Lecturer(tmp_path / "captures")
    yield stranger
    stranger.app.close()
    assert not stranger.bugs


@pytest.fixture
def working(lecturer, file):
    lecturer.drop(file).press("ctrl+y").open("counter", seed=7, step=5, by=3)
    file.with_name("ran").unlink()
    return lecturer


def save(lecturer, file, text):
    file.write_text(text)
    return lecturer.wait(0.8)


def ask_and_allow(lecturer, file):
    assert "Run counter.py?" in lecturer.drop(file).hints
    assert not file.with_name("ran").exists()
    lecturer.press("ctrl+y")
    assert lecturer.session.scene.name == "counter" and "Run counter" not in lecturer.hints


def test_a_dropped_file_runs_after_a_yes_and_joins_the_gallery(lecturer, file):
    ask_and_allow(lecturer, file)
    assert "Your own Counter" in lecturer.press("m").words


def test_a_click_says_yes_unless_a_clicker_sends_clicks(lecturer, file):
    lecturer.app.remote = "clicks"
    lecturer.drop(file).click("button ctrl+y")
    assert not file.with_name("ran").exists()
    lecturer.app.remote = ""
    assert lecturer.drop(file).click("button ctrl+y").session.scene.name == "counter"


@needs_x
def test_real_hands_say_yes_by_key_or_by_click(hands, file):
    hands.player.open(file)
    assert hands.frame().press("ctrl+y").session.scene.name == "counter"
    hands.press("m").player.open(file)
    assert hands.frame().click("button ctrl+y").player.overlay is None


@pytest.mark.parametrize("key", ["pagedown", "enter", "space", "tab", "f5", "escape", "b", "y"])
def test_no_other_key_says_yes(lecturer, file, key):
    lecturer.drop(file).press(key, "ctrl+y")
    assert not file.with_name("ran").exists()


def test_a_yes_is_for_the_bytes_that_were_asked_about(lecturer, file):
    lecturer.drop(file)
    file.write_text(TENFOLD)
    assert lecturer.press("ctrl+y").session.scene.source.data.decode().split() == COUNTER.split()


def test_a_save_keeps_the_seed_the_parameters_the_step_and_the_clicks(working, file):
    working.stroke([(300, 300)])
    assert "at 1015" in working.words
    assert "at 1150" in save(working, file, TENFOLD).words
    assert (working.moment.seed, working.moment.step) == (7, 5) and not working.session.playing
    assert "at 150" in working.press("ctrl+z").words


def test_a_run_that_is_playing_plays_on(working, file):
    save(working.press("space"), file, TENFOLD)
    assert (
        working.session.playing and unpacked(working.moment.state) == 30 * working.moment.step > 150
    )


def test_the_source_view_follows_a_save_but_not_a_broken_one(working, file):
    assert "10" in save(working.press("shift+e"), file, TENFOLD).words.split()
    assert "10" in save(working, file, COUNTER + "(").words.split()


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_save_leaves_the_last_good_one(working, file, message, caplog, monkeypatch):
    monkeypatch.setattr(limits, "TIME_LIMIT", 0.5)
    with caplog.at_level(logging.INFO, "paperbag"):
        save(working, file, BROKEN[message])
        working.frame(60).press("right")
    assert message in working.hints and "at 18" in working.words
    assert caplog.text.count(message) == 1
    assert message not in save(working, file, COUNTER).frame(60).hints


def test_escape_puts_a_mistake_away(working, file):
    assert "line 14" in save(working, file, COUNTER + "(").hints
    assert "line 14" not in working.press("escape").hints


def test_a_file_that_is_away_for_a_moment_is_no_mistake(working, file):
    file.unlink()
    assert not working.frame(60).wait(0.8).player.message
    assert "at 150" in save(working, file, TENFOLD).words


def test_a_mistake_in_a_run_is_logged_once_as_the_users(lecturer, file, caplog):
    file.write_text(COUNTER.replace("{state}", "{[][state]}"))
    with caplog.at_level(logging.INFO, "paperbag"):
        lecturer.drop(file).press("ctrl+y").wait(0.5)
    assert caplog.messages == ["counter.py, line 11: IndexError: list index out of range"]


def test_a_recording_outlives_a_step_that_never_ends(lecturer, file):
    file.write_text(BROKEN["counter.py, line 9: step was stopped"])
    lecturer.player.start_paused = True
    lecturer.drop(file).press("ctrl+y", "v").tap("space")
    file.write_text(TENFOLD)
    for _ in range(500):
        lecturer.ui.tick(0.05, lecturer.app.now + 0.05)
        if "at 20" in lecturer.paint().words:
            break
        sleep(0.01)
    assert unpacked(lecturer.moment.state) >= 20
    lecturer.press("v").app.captures.settle()
    with av.open(next(lecturer.app.captures.folder.glob("*.mp4"))) as video:
        assert next(video.decode(video=0))


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize(("key", "name"), [("ctrl+s", "*.json"), ("ctrl+b", "lecture.toml")])
def test_what_refers_to_a_file_asks_first(working, stranger, file, key, name, changed):
    stored = next(working.press(key, "escape").app.captures.folder.glob(name))
    if changed:
        file.write_text(TENFOLD)
    assert f"{stored.name} needs" in stranger.drop(stored).hints
    assert ("SHA-256 is different" in stranger.hints) == changed
    assert not file.with_name("ran").exists()
    assert f"at {150 if changed else 15}" in stranger.press("ctrl+y").frame().words


def test_a_draft_asks_first(working, stranger, file):
    working.stroke([(300, 300)]).app.close()
    assert "Run counter.py?" in stranger.press("ctrl+o", "enter").hints
    assert "at 1015" in stranger.press("ctrl+y").frame().words


def test_the_open_list_offers_a_scene_file_but_not_the_launcher(lecturer, tmp_path, monkeypatch):
    (tmp_path / "run.py").write_text(TENFOLD)
    for folder, is_listed in (tmp_path, True), (ROOT, False):
        monkeypatch.chdir(folder)
        labels = [item.label for item in lecturer.press("ctrl+o").ui.widgets.menu.items]
        assert ("run.py" in labels) == is_listed
        lecturer.press("escape")


def test_a_capture_holds_no_path_and_so_asks_for_the_file(working, stranger, file):
    working.press("s").app.captures.settle()
    still = next(working.app.captures.folder.glob("*.png"))
    assert "needs the scene file counter.py. Drop" in stranger.drop(still).notice
    ask_and_allow(stranger, file)
    assert "at 15" in stranger.frame().words


def test_a_link_names_the_file_and_asks_first(working, stranger, file, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    working.press("ctrl+shift+c")
    assert copied[0].startswith("paperbag:counter.py?seed=7&by=3&until=5&sha256=")
    deck = write_deck(file.with_name("deck.pdf"), [("Counting", (copied[0], PICTURE))])
    with pytest.raises(SceneFileError, match="page 1") as caught:
        read_lecture(deck, SCENES)
    assert "--scene" in caught.value.__notes__[0]
    assert "deck.pdf needs" in stranger.drop(deck).hints and not file.with_name("ran").exists()
    assert "at 15" in stranger.press("ctrl+y").frame().press("pagedown").words


def test_a_lectures_cues_follow_a_save(working, file):
    talk = file.with_name("talk.toml")
    talk.write_text("format = 2\n" + '[[cue]]\nscene = "counter.py"\nstep = 2\n' * 2)
    save(working.drop(talk).frame(), file, TENFOLD)
    assert "at 20" in working.words and not working.player.presenter.modified
    assert "at 20" in working.press("pagedown").words


def test_a_lecture_that_gains_a_scene_file_waits_for_a_yes(lecturer, file):
    talk = file.with_name("talk.toml")
    talk.write_text('format = 2\n[[cue]]\ntitle = "One"\n')
    lecturer.drop(talk)
    talk.write_text(talk.read_text() + '[[cue]]\nscene = "counter.py"')
    assert "Drop that file here" in lecturer.wait(1.5).notice
    ask_and_allow(lecturer, file)
    assert len(lecturer.wait(1.5).player.presenter.lecture.cues) == 2


def test_a_module_beside_the_file_is_reloaded_with_it(working, file):
    helper = file.with_name("helper.py")
    helper.write_text("STRIDE = (")
    save(working, file, "from helper import STRIDE\n" + COUNTER.replace("params.by", "STRIDE"))
    assert unpacked(working.moment.state) == 15
    assert unpacked(save(working, helper, "STRIDE = 10").moment.state) == 50
    assert unpacked(save(working, helper, "STRIDE = 100").moment.state) == 500


def test_two_files_of_one_name_are_two_scenes(working, file, tmp_path):
    other = tmp_path / "other" / "counter.py"
    other.parent.mkdir()
    other.write_text(TENFOLD)
    working.drop(other).press("ctrl+y").open("other-counter", step=2)
    assert unpacked(working.moment.state) == 20
    assert unpacked(save(working, other, TENFOLD.replace("10 *", "20 *")).moment.state) == 40
    assert unpacked(working.open("counter", step=2).moment.state) == 2
