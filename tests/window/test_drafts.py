"""Nothing that is made by hand is lost, and one piece of work is one file."""

import json
from pathlib import Path

import pytest

from tests.support.commands import eventually, paperbag
from tests.support.lecturer import Lecturer


def stroke(lecturer, y):
    return lecturer.drag("board", (0.5, y), (4.5, y), (8.5, y))


def on_disk(lecturer):
    """The number of edits in each file, once the writing has caught up."""
    lecturer.player.drafts.close()
    runs = [json.loads(path.read_text()) for path in lecturer.app.captures.folder.glob("*.json")]
    return sorted(sum("edit" in action for action in run["actions"]) for run in runs)


@pytest.fixture
def drawn(lecturer):
    """One stroke, which is three edits."""
    return stroke(lecturer.open("life", pattern="empty"), 0.5)


def test_a_drawing_is_on_disk_while_the_program_runs(drawn):
    def whole():
        paths = drawn.frame(0.1).app.captures.folder.glob("*.draft.json")
        return [path for path in paths if path.read_text().count('"edit"') == 3]

    [path] = eventually(whole)
    assert (paperbag("simulate --json", path).json["digest"],) == drawn.session.recipe().digests


def test_a_draft_is_never_on_disk_without_its_text(lecturer, monkeypatch):
    touched = []
    touch = Path.touch
    monkeypatch.setattr(
        Path, "touch", lambda path, **how: touched.append(path) or touch(path, **how)
    )
    assert on_disk(stroke(lecturer.open("life", pattern="empty"), 0.5)) == [3]
    assert {path.suffix for path in touched} == {".partial"}


@pytest.mark.parametrize("keys", [[], ["p"] * 25, ["n"] * 25, ["r", "r"], ["2"], ["a", "a"]])
def test_many_strokes_are_one_file_whatever_follows(drawn, keys):
    assert on_disk(stroke(stroke(drawn, 2.5), 4.5).press(*keys)) == [9]


def test_saving_one_run_says_nothing_about_another(drawn):
    assert on_disk(drawn.press("p", "ctrl+s")) == [0, 3]


def test_a_saved_run_takes_the_place_of_its_draft(drawn):
    assert on_disk(drawn.wait(1).press("ctrl+s")) == [3]


def test_a_stroke_that_a_rewind_and_a_change_replaced_is_kept(lecturer):
    stroke(lecturer.open("life", pattern="soup").press("right"), 0.5)
    assert on_disk(lecturer.press("left").type("rule", "B36/S23")) == [3]


def test_a_later_stroke_that_a_reset_dropped_is_kept(drawn):
    stroke(drawn.press("right", "right"), 5.5).press("r")
    assert on_disk(drawn.drag("board", (0.5, 7.5), (3.5, 7.5))) == [5, 6]


def test_a_stroke_that_was_undone_starts_no_new_file(drawn):
    stroke(drawn, 2.5).wait(1).press("ctrl+z")
    assert on_disk(stroke(drawn, 4.5)) == [6]


def test_each_typed_program_is_kept(lecturer):
    lecturer.open("robot", "hand-written").type("program", "west").type("program", "south")
    lecturer.press("p").app.close()
    runs = [json.loads(path.read_text()) for path in lecturer.app.captures.folder.iterdir()]
    assert sorted(run["params"]["program"] for run in runs) == ["south", "west"]


def test_the_next_start_offers_what_was_left_once_and_goes_on_in_the_same_file(drawn):
    there = drawn.session.recipe().digests
    drawn.app.close()
    later = Lecturer(drawn.app.captures.folder)
    later.app.offer_drafts()
    assert "1 piece of unsaved work" in later.notice and not later.player.drafts.left_over()
    assert later.press("ctrl+o", "enter").session.recipe().digests == there
    assert on_disk(stroke(later, 2.5)) == [6]


def test_opening_a_draft_leaves_the_others_as_they_are(drawn):
    drawn.app.close()
    [first] = drawn.app.captures.folder.glob("*.json")
    later = stroke(Lecturer(first.parent).open("life", pattern="glider"), 2.5)
    later.player.drafts.resume(first, drawn.session.recipe())
    assert on_disk(stroke(later, 4.5)) == [3, 6]


def test_a_folder_that_cannot_be_written_is_told_of(lecturer):
    lecturer.app.captures.folder.write_text("a file in the way")
    stroke(lecturer.open("life", pattern="empty"), 0.5)
    eventually(lambda: "not being saved" in lecturer.frame(0.1).notice)
