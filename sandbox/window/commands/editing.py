"""Preparing a lecture: its demonstrations, its words and the order of its cues."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from sandbox.capture.bookmarks import demonstration_keys
from sandbox.core.errors import InputError
from sandbox.formats.cues import Cue, LostAddition
from sandbox.formats.lecture_edits import LectureEdit
from sandbox.frame.buttons import LOST_ADDITIONS
from sandbox.frame.menu import Item, Menu
from sandbox.frame.placing import PUT_ON_SLIDE, dragged_place
from sandbox.frame.textfield import TextField
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.state import WindowState

Changes = Mapping[str, object]

NOTES, TITLE, CAPTION = "ctrl+n", "ctrl+t", "ctrl+shift+t"
QUESTION, MINUTES = "ctrl+u", "ctrl+shift+m"
RIGHT_ANSWER = "*"
STAR = re.compile(r"^\*\s*|\s+\*$")  # before a choice or apart after it; A* is only a name
ONE_LINE = "It is saved as you type. Enter finishes, and PgDn goes to the next slide."
MANY_LINES = "It is saved as you type. Enter starts a new line, and Esc finishes."


def add_demonstration(ui: WindowState) -> None:
    player = ui.player
    player.lecture_editor.set_adding(True)
    player.pen.put_down()
    if player.overlay != "gallery":
        player.toggle_overlay("gallery")


def put_on_slide(ui: WindowState) -> None:
    """On a deck's page, the first press asks for a place. Any other cue gets a cue after it."""
    player = ui.player
    editor = player.lecture_editor
    presenter = editor.presenter
    session = player.session
    if not (session and session.playback.begun) or player.overlay == "gallery":
        raise InputError("Open a scene first, and find the moment that you want to show.")
    if presenter.cue.page and player.overlay != "placing":
        player.pen.put_down()
        player.toggle_overlay("placing")
        return
    keys = demonstration_keys(editor, session, player.look, bool(player.band))
    if place := dragged_place(ui.widgets):
        keys["place"] = list(place)
    replaces = presenter.cue.page or (presenter.here and not editor.is_adding)
    put = LectureEdit.set_demonstration if replaces else LectureEdit.add_after
    editor.change(partial(put, keys=keys), "The demonstration is in the lecture.")
    editor.set_adding(False)
    presenter.enter(presenter.index)


def add_slide(ui: WindowState) -> None:
    ui.player.lecture_editor.change(partial(LectureEdit.add_after, keys={"title": "New slide"}))
    edit_title(ui)


def remove(ui: WindowState) -> None:
    """If the page has a demonstration, only the demonstration is removed."""
    editor = ui.player.lecture_editor
    values = _values(ui)
    if "pages" in values and values.keys() & {"scene", "run"}:
        change = partial(LectureEdit.set_demonstration, keys={})
        editor.change(change, "The demonstration was removed. Ctrl+Z brings it back.")
    else:
        editor.change(LectureEdit.remove, "The slide was removed. Ctrl+Z brings it back.")


def restore_pages(ui: WindowState) -> None:
    ui.player.lecture_editor.change(LectureEdit.restore_pages, "The removed pages are back.")


def move(by: int, ui: WindowState) -> None:
    ui.player.lecture_editor.change(partial(LectureEdit.move, by=by), "The slide was moved.")


def list_lost(ui: WindowState) -> None:
    """The additions whose pages are no longer in the deck."""
    editor = ui.player.lecture_editor
    lost = editor.presenter.lecture.lost
    if not lost:
        raise InputError("Everything that you added has its page.")

    def item(label: str, change: Callable[..., int], done: str, addition: LostAddition) -> Item:
        def action(ui: WindowState) -> None:
            if addition in editor.presenter.lecture.lost:  # the file may have been reloaded
                editor.change(partial(change, lost=addition), done)

        return Item(label, action, f"{addition.contents.capitalize()} from {addition.page}")

    attach = partial(item, "Put on this page", LectureEdit.attach, "It is on this page now.")
    delete = partial(item, "Delete", LectureEdit.discard, "It was deleted. Ctrl+Z brings it back.")
    items = *map(attach, lost), *map(delete, lost)
    ui.offer(Menu("Additions that have lost their page", items, LOST_ADDITIONS.key))


def edit_title(ui: WindowState) -> None:
    _edit_text(ui, TITLE, "title", "Title", multiline=False)


def edit_caption(ui: WindowState) -> None:
    if _is_text_slide(ui.player.lecture_editor.presenter.cue):
        _edit_text(ui, CAPTION, "text", "Text of the slide. Start a line with - for a bullet.")
    else:
        _edit_text(ui, CAPTION, "caption", "Caption", multiline=False)


def edit_notes(ui: WindowState) -> None:
    _edit_text(ui, NOTES, "notes", "Your notes, which only the console shows")
    _open_console(ui)


def edit_minutes(ui: WindowState) -> None:
    def changes(text: str) -> Changes:
        try:
            minutes = float(text.replace(",", ".").strip() or 0)
        except ValueError:
            raise InputError("Type a number of minutes, such as 2 or 1.5.") from None
        return {"minutes": (int(minutes) if minutes.is_integer() else minutes) or None}

    minutes = ui.player.lecture_editor.presenter.cue.minutes
    text = f"{minutes:g}" if minutes else ""
    _type(ui, MINUTES, "Minutes for this slide", text, changes, multiline=False)


def edit_question(ui: WindowState) -> None:
    cue = ui.player.lecture_editor.presenter.cue
    key = "title" if _is_text_slide(cue) else "caption"
    lines = [" ".join(getattr(cue, key).splitlines())]
    if question := cue.question:
        for index, choice in enumerate(question.choices):
            lines.append(f"{RIGHT_ANSWER} {choice}" if index == question.answer else choice)
    prompt = "Type the question, then one choice on each line. Start the right one with *."
    _type(ui, QUESTION, prompt, "\n".join(lines), partial(_question_keys, key), multiline=True)
    _open_console(ui)


def _question_keys(key: str, text: str) -> Changes:
    question, *lines = (line.strip() for line in text.split("\n"))
    lines = [line for line in lines if line]
    choices = [STAR.sub("", line) for line in lines]
    right = [number for number, line in enumerate(lines, 1) if STAR.search(line)]
    if len(right) > 1:
        raise InputError("Only one choice can be marked with *.")
    return {key: question or None, "choices": choices or None, "answer": next(iter(right), None)}


def _is_text_slide(cue: Cue) -> bool:
    return not (cue.page or cue.recipe)


def _values(ui: WindowState) -> dict[str, Any]:
    presenter = ui.player.lecture_editor.presenter
    return LectureEdit(presenter.lecture).values(presenter.index)


def _edit_text(ui: WindowState, key: str, name: str, prompt: str, multiline: bool = True) -> None:
    value = _values(ui).get(name, "")
    text = "\n".join(value) if isinstance(value, list) else value.strip("\n")
    _type(ui, key, prompt, text, lambda text: {name: text.strip("\n") or None}, multiline=multiline)


def _type(
    ui: WindowState,
    key: str,
    prompt: str,
    text: str,
    changes: Callable[[str], Changes],
    *,
    multiline: bool,
) -> None:
    editor = ui.player.lecture_editor

    def accept(text: str) -> None:
        presenter = editor.presenter
        question = presenter.cue.question
        editor.change(partial(LectureEdit.update, changes=changes(text)), gesture=accept)
        if presenter.cue.question != question:  # it has not been asked, so it shows no answer
            presenter.enter(presenter.index)

    advice = MANY_LINES if multiline else ONE_LINE
    field = TextField(prompt, advice, accept, multiline=multiline, autosaves=True, key=key)
    ui.set_widgets(typing=field.holding(text))


def _open_console(ui: WindowState) -> None:
    """The class must never see notes or an answer being typed."""
    if not ui.app.has_console:
        ui.app.assignment.toggle_console(with_console=False)


def redo(ui: WindowState) -> None:
    ui.player.lecture_editor.redo()


def copy(ui: WindowState) -> None:
    ui.player.lecture_editor.copy()


ROWS = (
    row("Add a demonstration", anywhere("ctrl+d", "Add a demonstration", add_demonstration)),
    row("Put this moment on the slide", anywhere(PUT_ON_SLIDE, "Put on slide", put_on_slide)),
    row("Type your notes", anywhere(NOTES, "Edit notes", edit_notes)),
    row(
        "Type the title; the caption",
        anywhere(TITLE, "Title", edit_title),
        anywhere(CAPTION, "Caption", edit_caption),
    ),
    row("Type a question and its answer", anywhere(QUESTION, "Question", edit_question)),
    row("Plan the slide's time", anywhere(MINUTES, "Minutes", edit_minutes)),
    row("Add a slide of text", anywhere("ctrl+shift+n", "New slide", add_slide)),
    row(
        "Move the slide",
        anywhere("ctrl+up", "Move earlier", partial(move, -1)),
        anywhere("ctrl+down", "Move later", partial(move, 1)),
    ),
    row("Delete a demonstration or slide", anywhere("ctrl+delete", "Remove", remove)),
    row("Restore removed pages", anywhere("ctrl+shift+r", "Restore pages", restore_pages)),
    row("Place what has lost its page", anywhere(LOST_ADDITIONS.key, "Lost additions", list_lost)),
    row("Redo an edit", anywhere("ctrl+shift+z", "Redo", redo)),
    row("Copy the lecture", anywhere("ctrl+shift+s", "Copy the lecture", copy)),
)
