"""Other people's decks in the window, and the ink and place that outlive it."""

import os
import shutil
import threading
import time

import pygame
import pytest

from sandbox.formats.decks import DeckPage
from sandbox.player.place import RECENT
from tests.support.clips import chapters, subtitles
from tests.support.commands import eventually
from tests.support.decks import DECKS, write_deck
from tests.support.lecturer import Lecturer

PAGES = [("One",), ("Two",), ("Three",)]
STROKE = (0.2, 0.5), (0.4, 0.6)


def save(path, pages):
    stamp = path.stat().st_mtime if path.exists() else 0
    os.utime(write_deck(path, pages), (stamp + 9, stamp + 9))
    return path


def strokes(lecturer):
    return lecturer.player.frame().ink.strokes


def test_no_page_is_shown_until_the_notes_side_is_known(lecturer):
    lecturer.drop(DECKS / "notes-half.pdf")
    assert "Where are your notes?" in lecturer.hints and not lecturer.player.presenter
    assert not lecturer.press("pagedown").player.presenter and not lecturer.player.prompt
    lecturer.drop(DECKS / "notes-half.pdf").click("button r").press("shift+i")
    console = " ".join(label.words for label in lecturer.ui.console.painted.labels)
    assert "SECRET" in console and "SECRET" not in lecturer.words + lecturer.hints
    assert not (pygame.surfarray.array3d(lecturer.surface) == (255, 0, 255)).all(axis=2).any()


def test_a_run_carries_on_from_build_to_build(lecturer):
    lecturer.drop(DECKS / "overlays.pdf").press("pagedown").wait(1)
    timeline = lecturer.session.timeline
    assert lecturer.press("pagedown").session.timeline is timeline
    assert lecturer.player.frame().slide.page.number == 3
    assert lecturer.press("pageup").session.timeline is timeline
    assert lecturer.player.frame().slide.page.number == 2
    assert [item.label for item in lecturer.press("shift+m").ui.widgets.menu.items] == [
        *("1  Selection", "2  Crossover")
    ]


def test_builds_are_one_chapter_and_their_text_is_subtitled_once(lecturer):
    lecturer.drop(DECKS / "builds.pdf").press("v")
    for seconds in 4.2, 2.1, 0.1, 0.1, 1:
        for _ in range(round(seconds * 10)):
            eventually(lecturer.app.captures.recorder.has_room)
            lecturer.frame(0.1)
        lecturer.press("pagedown")
    lecturer.press("v").app.captures.settle()
    [clip] = lecturer.app.captures.folder.glob("*.mp4")
    assert [title for _, title in chapters(clip)] == ["The loop", "Encodings"]
    assert [text for _, text in subtitles(clip)][:3] == ["The loop", "score", "select"]


def test_a_click_follows_an_internal_link(lecturer):
    assert lecturer.drop(DECKS / "jumps.pdf").click("link").player.presenter.index == 2


@pytest.mark.parametrize("key", ["e", "shift+e"])
@pytest.mark.parametrize(("right", "is_small"), [(0.45, True), (0.9, False)])
def test_much_text_in_a_small_place_suggests_the_whole_screen(
    lecturer, tmp_path, key, right, is_small
):
    write_deck(tmp_path / "d.pdf", PAGES[:1])
    cue = f'pages = 1\nscene = "cannon"\nstep = 1\nplace = [0.1, 0.1, {right}, 0.8]'
    (tmp_path / "talk.toml").write_text(f'format = 3\ndeck = "d.pdf"\n[[cue]]\n{cue}')
    lecturer.drop(tmp_path / "talk.toml").press(key)
    assert ("Press C" in lecturer.hints) == is_small and "Press C" not in lecturer.words
    assert lecturer.press("c").player.frame().screen == "scene"


def test_a_key_never_waits_for_a_page(lecturer, tmp_path, monkeypatch):
    drawn = threading.Event()
    pixels = DeckPage.pixels
    monkeypatch.setattr(
        DeckPage,
        "pixels",
        lambda page, *size: (page.number == 1 or drawn.wait()) and pixels(page, *size),
    )
    lecturer.drop(save(tmp_path / "d.pdf", PAGES))
    for _ in range(2):
        lecturer.tap("pagedown")
        lecturer.ui.tick(0, 0)
        lecturer.paint()
    assert lecturer.player.presenter.index == 2
    drawn.set()


@pytest.mark.parametrize("age", [60, RECENT + 60])
def test_ink_and_the_place_are_on_disk_within_two_seconds(lecturer, tmp_path, age):
    path = save(tmp_path / "d.pdf", PAGES)
    lecturer.drop(path).press("ctrl+p").drag("ink", *STROKE).press("pagedown", "pagedown").wait(1)
    folder = lecturer.app.captures.folder
    eventually(lambda: lecturer.frame() and list(folder.glob("*.ink")))
    [file] = shutil.copytree(folder, tmp_path / "killed").glob("*.ink")
    os.utime(file, (time.time() - age,) * 2)
    again = Lecturer(file.parent).drop(save(path, [("New",), *PAGES])).frame()
    assert "Ctrl+R to go back to slide 4" in again.hints
    again.player.presenter.enter(1)
    assert bool(strokes(again)) == (age < RECENT)
    assert again.press("ctrl+r").player.presenter.cue.title == "Three"
    [stroke] = strokes(again.press("pageup", "pageup"))
    assert stroke[0] == pytest.approx(STROKE[0], abs=0.001)
    again.app.close()


def test_ink_that_cannot_be_saved_is_told_of(lecturer, tmp_path):
    lecturer.app.captures.folder.write_text("a file in the way")
    lecturer.drop(save(tmp_path / "d.pdf", PAGES)).press("ctrl+p").drag("ink", *STROKE)
    eventually(lambda: "not being saved" in lecturer.frame(0.1).notice, seconds=20)


def test_a_place_that_has_not_changed_is_not_written_again(lecturer, tmp_path):
    lecturer.drop(save(tmp_path / "d.pdf", PAGES)).press("pagedown").wait(1)
    [file] = eventually(lambda: lecturer.frame() and [*lecturer.app.captures.folder.glob("*.ink")])
    os.utime(file, (1, 1))
    lecturer.app.close()
    assert file.stat().st_mtime == 1


def test_ink_and_the_place_survive_a_half_built_deck(lecturer, tmp_path):
    path = save(tmp_path / "d.pdf", PAGES)
    drawn = strokes(lecturer.drop(path).press("end", "ctrl+p").drag("ink", *STROKE))
    save(path, PAGES[:1])
    assert lecturer.wait(1.5).player.presenter.cue.title == "One" and not strokes(lecturer)
    save(path, PAGES)
    assert lecturer.wait(1.5).player.presenter.cue.title == "Three" and strokes(lecturer) == drawn


def test_a_wipe_can_be_undone(lecturer, tmp_path):
    drawn = strokes(
        lecturer.drop(save(tmp_path / "d.pdf", PAGES)).press("ctrl+p").drag("ink", *STROKE)
    )
    assert not strokes(lecturer.press("escape", "delete"))
    assert strokes(lecturer.press("ctrl+z")) == drawn != ()


def test_ink_stays_on_its_word_when_the_window_changes_shape(lecturer):
    def word():
        return next(label.rect for label in lecturer.ui.painted.labels if label.words == "Stride")

    lecturer.open("walk").press("ctrl+p").stroke([word().centre])
    lecturer.surface = pygame.Surface((1024, 768), depth=32)
    [[place]] = strokes(lecturer.frame())
    assert word().contains_point(lecturer.pixel("ink", place))


def test_closing_the_window_asks_first_in_a_lecture(lecturer, tmp_path):
    lecturer.drop(save(tmp_path / "d.pdf", PAGES)).send(pygame.WINDOWCLOSE)
    assert "Quit Paper Bag?" in lecturer.frame().hints
    assert lecturer.press("pagedown").app.running and not lecturer.player.prompt
    lecturer.send(pygame.WINDOWCLOSE)
    assert not lecturer.frame().click("button ctrl+q").app.running


def test_the_lecturers_own_words_are_subtitled_before_the_pages(lecturer, tmp_path):
    body = "BT /F 20 Tf 40 300 Td (Train a model) Tj 0 -30 Td (from the data) Tj ET"
    write_deck(tmp_path / "deck.pdf", [("Training",)], drawing=body)
    path = tmp_path / "talk.toml"
    path.write_text('format = 3\ndeck = "deck.pdf"\n[[cue]]\npages = 1\ncaption = "Why?"')
    lecturer.drop(path).frame().press("v")
    for _ in range(25):
        eventually(lecturer.app.captures.recorder.has_room)
        lecturer.frame(0.25)
    lecturer.press("v").app.captures.settle()
    [clip] = lecturer.app.captures.folder.glob("*.mp4")
    texts = [text for _, text in subtitles(clip)]
    assert texts == ["Why?", "Training", "Train a model from the data"]
