"""Preparing a lecture with the mouse and keyboard alone."""

import shutil
import sys
import tomllib
import webbrowser

import pygame
import pytest

from sandbox.core.errors import InputError
from sandbox.formats.files import asset
from sandbox.formats.lectures import read_lecture
from sandbox.player import lecture_editor
from sandbox.window import publisher
from tests.support.commands import eventually
from tests.support.decks import DECKS, write_deck
from tests.support.lecturer import Lecturer

TITLES = "Welcome", "Selection picks parents", "Mutation changes genes", "Swarms share", "Summary"


def export(path, *titles):
    return write_deck(path, [(title,) for title in titles])


def write(lecturer, *lines):
    for number, line in enumerate(lines):
        if number:
            lecturer.press("enter")
        lecturer.send(pygame.TEXTINPUT, text=line)
    return lecturer.frame()


def fill_in(lecturer, key, *lines):
    return write(lecturer.press(key), *lines).press("escape")


def names(lecturer):
    return [cue.name for cue in lecturer.player.presenter.lecture.cues]


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "slides").mkdir()
    return export(tmp_path / "slides" / "week.pdf", *TITLES)


@pytest.fixture
def saved(deck):
    return deck.with_name("week-lecture.toml")


@pytest.fixture
def author(lecturer, deck):
    return lecturer.drop(deck).frame()


def find_moment(lecturer, name, steps):
    lecturer.press("ctrl+d").click("scene", index=list(lecturer.player.scenes).index(name))
    lecturer.press(*"+++++")  # so that its backup video is short
    return lecturer.press(*["right"] * steps).session.recipe()


def test_typing_is_saved_within_two_seconds_as_text_and_undone_at_once(author, saved):
    lines = 'a "b" \\n """ Ж', "# no comment", "[[cue]]", "end\\"
    write(author.press("ctrl+n"), *lines[:2]).wait(1.5)
    assert tomllib.loads(saved.read_text("utf-8"))["cue"][0]["notes"] == "\n".join(lines[:2])
    assert "comment" not in author.words + author.hints and author.ui.console
    write(author.press("enter"), *lines[2:]).press("escape")
    fill_in(author, "ctrl+shift+m", "1,5")
    cue = read_lecture(saved, author.player.scenes).cues[0]
    assert (cue.notes, cue.minutes) == ("\n".join(lines), 1.5)
    assert author.press("ctrl+z", "ctrl+z").player.presenter.cue.notes == ""
    assert author.press("ctrl+shift+z").player.presenter.cue.notes == cue.notes


def test_a_question_that_cannot_be_shown_is_refused_and_stays_in_its_field(author, saved):
    fill_in(author, "ctrl+u", "Why?", "only one choice")
    assert "2 to 6 choices" in author.ui.console.widgets.typing.error
    assert not saved.exists()


def test_slides_are_added_moved_and_removed_with_undo(author):
    fill_in(author.press("pagedown"), "ctrl+shift+n", "Mine")
    assert names(author.press("ctrl+down")).index("Mine") == 3
    assert names(author.press(*["ctrl+up"] * 4)) == ["Mine", *TITLES]
    assert names(author.press("pagedown", "ctrl+delete")) == ["Mine", *TITLES[1:]]
    assert names(author.press("ctrl+shift+r", "home", "ctrl+delete")) == [*TITLES]
    assert names(author.press("ctrl+z")) == ["Mine", *TITLES]


def test_a_file_written_by_hand_keeps_its_comments_and_its_range_is_split(lecturer, deck):
    path = deck.with_name("own.toml")
    path.write_text(
        'format = 3\ndeck = "week.pdf"  # the deck\n\n[[cue]]\npages = "1-4"\nminutes = 8\n\n'
        '# about the end\n[[cue]]\ntitle   = "End"  # aligned\n'
    )
    fill_in(lecturer.drop(path).frame().press("pagedown"), "ctrl+shift+t", "Look")
    lecturer.press("ctrl+down", "end", "ctrl+up")
    cues = read_lecture(path, lecturer.player.scenes).cues
    assert [cue.page and cue.page.number for cue in cues] == [1, 3, 2, None, 4]
    assert [cue.minutes for cue in cues] == [2, 2, 2, 0, 2] and cues[2].caption == "Look"
    assert '# about the end\n[[cue]]\ntitle   = "End"  # aligned\n' in path.read_text()


def test_a_range_written_by_hand_follows_a_new_export_if_the_lecturer_agrees(lecturer, deck):
    path = deck.with_name("own.toml")
    path.write_text(text := 'format = 2\ndeck = "week.pdf"\n[[cue]]\npages = "2-3"\n')
    lecturer.drop(path).frame()
    export(deck, *TITLES, "At the end")
    assert not lecturer.wait(0.5).player.prompt
    export(deck, "A new page", *TITLES)
    assert "have moved" in lecturer.wait(0.5).hints and path.read_text() == text
    assert names(lecturer.press("ctrl+y")) == [*TITLES[1:3]] and '"3-4"' in path.read_text()
    assert names(lecturer.press("ctrl+z")) == [*TITLES[:2]]


def test_additions_follow_their_pages_or_are_listed_and_kept(author, deck, saved):
    for note in "zero", "one", "two":
        fill_in(author, "ctrl+n", note).press("pagedown")
    fill_in(author, "ctrl+shift+n", "After swarms")
    export(deck, TITLES[3], "Mutation changes some genes", TITLES[0])
    cues = author.wait(0.5).player.presenter.lecture.cues
    assert [cue.notes for cue in cues] == ["", "", "two", "zero"] and cues[1].name == "After swarms"
    assert TITLES[1] in author.notice and "Page 2 has new text" in author.notice
    fill_in(author, "ctrl+t", "Still editable")
    export(deck, *TITLES)
    cues = read_lecture(deck, author.player.scenes).cues
    assert [cue.notes for cue in cues[:3]] == ["zero", "one", "two"]


def test_an_addition_that_lost_its_page_is_put_on_another_or_deleted(author, deck, saved):
    for note in "zero", "one":
        fill_in(author, "ctrl+n", note).press("pagedown")
    fill_in(author, "ctrl+shift+t", "A caption").press("pagedown")
    fill_in(author, "ctrl+shift+t", "Another caption")
    saved.write_text(saved.read_text().replace('"one"', '"one"  # mine'))
    export(deck, TITLES[0], TITLES[3])
    presenter = author.wait(0.5).player.presenter
    assert "Lost additions" in [label.words for label in author.ui.console.painted.labels]
    assert "would replace" in author.press("ctrl+shift+l", "down", "enter").notice
    author.press("home", "ctrl+shift+l", "enter")
    assert presenter.cue.notes == "zero\n\none" and "# mine" in saved.read_text()
    assert not author.press("ctrl+shift+l", "end", "enter").player.presenter.lecture.lost
    assert len(author.press("ctrl+z", "ctrl+z").player.presenter.lecture.lost) == 2


def test_a_change_made_outside_is_not_overwritten(author, saved):
    fill_in(author, "ctrl+shift+t", "First")
    saved.write_text(theirs := saved.read_text() + "half a line [")
    fill_in(author, "ctrl+shift+t", "Second")
    copy = author.player.presenter.lecture.files[0]
    assert saved.read_text() == theirs and "Second" in copy.read_text()
    assert "Another program" in author.notice


def test_a_read_only_folder_sends_the_lecture_to_the_captures(author, deck, monkeypatch):
    def replace_text(path, text, write=lecture_editor.replace_text):
        if path.parent == deck.parent:
            raise InputError("read-only")
        write(path, text)

    monkeypatch.setattr(lecture_editor, "replace_text", replace_text)
    find_moment(author, "walk", 2)
    moment = author.type("stride", "3").press("right").session.recipe()
    author.press("ctrl+enter", "enter")
    later = Lecturer(author.app.captures.folder)
    copy = later.player.recent_lectures.paths[0]
    assert copy.parent == author.app.captures.folder and list(deck.parent.iterdir()) == [deck]
    assert f"in a copy, {copy.name}" in later.drop(deck).notice
    assert later.drop(copy).frame().press("pagedown").session.recipe().digests == moment.digests


def test_a_built_in_lecture_is_edited_as_a_copy(lecturer):
    original = asset("lectures") / "swarms-and-search.toml"
    text = original.read_text("utf-8")
    fill_in(lecturer.drop(original), "ctrl+t", "My title")
    (copy,) = lecturer.app.captures.folder.glob("*.toml")
    assert original.read_text("utf-8") == text and "My title" in copy.read_text("utf-8")
    assert len(copy.read_text("utf-8").splitlines()) == len(text.splitlines())


def test_a_key_pauses_the_recording(lecturer):
    assert lecturer.open("walk").press("v", "shift+r").app.captures.paused
    assert not lecturer.press("shift+r").app.captures.paused


def test_the_qr_code_asks_for_the_address_once_and_then_names_the_cue(author):
    write(author.press("pagedown", "ctrl+g"), "example.org").press("enter")
    assert "https://" in author.ui.widgets.typing.error
    write(author.press("ctrl+a"), "https://example.org/week").press("enter")
    assert "https://example.org/week/#2" in author.press("ctrl+g").words
    assert author.press("pagedown").player.frame().screen == "page"


def test_the_preview_opens_the_published_site(author, deck, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert "Publish one there first" in author.press("ctrl+shift+b").notice
    (site := deck.with_name("week-lecture-published") / "site").mkdir(parents=True)
    (site / "index.html").touch()
    author.press("ctrl+shift+b")
    eventually(lambda: opened)
    assert opened[0].startswith("http://127.0.0.1:") and opened[0] in author.notice


def test_publishing_waits_to_tell_what_is_public_and_what_went_wrong(author, monkeypatch, tmp_path):
    def publish(program):
        typing = tmp_path / "typing"
        typing.unlink(missing_ok=True)
        waiting = f"import os, time\nwhile not os.path.exists({str(typing)!r}): time.sleep(0.01)\n"
        monkeypatch.setattr(publisher, "COMMAND", (sys.executable, "-S", "-c", waiting + program))
        author.press("ctrl+shift+p", "ctrl+t")
        typing.touch()
        eventually(lambda: not author.app.publisher.status)
        assert not author.frame().player.prompt, "it interrupted the typing"
        return author.press("escape").player.prompt

    prompt = publish("print('\\n' * 50 + 'Anyone can read баллы.csv.')")
    assert "Anyone can read баллы.csv." in author.hints and not prompt.warning
    author.press("escape")
    assert publish("raise SystemExit('The disk is full.')").warning and "is full" in author.hints


def test_quitting_stops_the_publishing_at_once(author, monkeypatch):
    silent = "import time; time.sleep(60)"
    monkeypatch.setattr(publisher, "COMMAND", (sys.executable, "-S", "-c", silent))
    process = author.press("ctrl+shift+p").app.publisher._process._process
    author.app.publisher.close()
    assert process.returncode is not None and "Publishing was stopped" in author.notice


def test_the_mouse_places_the_caret_and_the_clicker_leaves_the_field(author):
    author.at_console = True
    write(author.press("shift+i").click("add notes"), "one two", "three")
    (label,) = (each for each in author.pointed.private.labels if each.words == "one two")
    x, y, width, height = label.rect
    write(author.stroke([(x, y + height / 2), (x + width * 0.46, y + height / 2)]), "1")
    assert author.click("done").player.presenter.cue.notes == "1 two\nthree"
    write(author.press("ctrl+n"), "!").press("pagedown")
    presenter = author.player.presenter
    assert presenter.index == 1 and presenter.lecture.cues[0].notes.endswith("three!")


@pytest.mark.parametrize(("corner", "compact"), [((0.5, 0.5), True), ((0.95, 0.05), False)])
def test_a_small_place_has_the_compact_picture_and_a_large_one_the_chart(author, corner, compact):
    find_moment(author, "cannon", 0)
    author.press("ctrl+enter").drag("place", (0.05, 0.95), corner)
    assert ("of 12 escape" in author.words, "Share of" in author.words) == (compact, not compact)


def test_a_demonstration_carries_on_through_the_builds_of_its_slide(lecturer, deck):
    presenter = lecturer.drop(shutil.copy(DECKS / "builds.pdf", deck)).frame().player.presenter
    numbers = presenter.lecture.slide_numbers
    build = next(index for index, cue in enumerate(presenter.lecture.cues) if cue.is_build)
    presenter.go_to(build - 1)
    find_moment(lecturer.frame(), "walk", 3)
    step = lecturer.press("ctrl+enter", "enter").wait(5).session.step
    assert lecturer.press("pagedown").session.step == step == 3 and presenter.index == build
    assert presenter.lecture.slide_numbers == numbers


@pytest.mark.parametrize(("key", "name"), [("ctrl+n", "notes"), ("ctrl+shift+t", "caption")])
def test_a_text_box_follows_the_page_keys(author, key, name):
    write(author.press(key), "one").press("pagedown", "pagedown")
    write(author.press("v"), "3").press("pageup")
    write(author, "two").press("escape")
    cues = author.player.presenter.lecture.cues
    assert [getattr(cue, name) for cue in cues[:4]] == ["one", "two", "v3", ""]
    assert not author.app.captures.recorder


def test_the_clicker_closes_a_text_box_that_was_opened_by_mistake(author):
    assert not author.press("ctrl+t", "pagedown").ui.widgets.typing
    assert author.player.presenter.index == 1


def test_a_star_after_a_choice_marks_it_too(author):
    question = fill_in(author, "ctrl+u", "Which?", "A*", "Dijkstra *").player.presenter.cue.question
    assert (question.choices, question.answer) == (("A*", "Dijkstra"), 1)
