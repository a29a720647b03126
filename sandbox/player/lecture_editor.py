"""Changes the open lecture. Each change is checked, saved at once, and can be undone."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.files import decode, read_source, replace_text, unused_timestamped
from sandbox.formats.lecture_edits import LectureEdit, file_of
from sandbox.formats.lecture_text import LectureText, path_between
from sandbox.formats.lectures import is_built_in, parse_lecture
from sandbox.formats.recipes import write_recipe
from sandbox.player.frontend import Frontend
from sandbox.player.lecture_controller import LectureController
from sandbox.player.messages import Messages
from sandbox.player.presenter import Presenter
from sandbox.player.prompt import YES, Option, Prompt


class LectureVersion(NamedTuple):
    text: str
    folder: Path  # that its paths are from
    cue: int  # the index of the one on screen


class LectureEditor:
    def __init__(
        self,
        controller: LectureController,
        frontend: Frontend,
        scenes: Registry,
        messages: Messages,
        captures: Path | None,
    ) -> None:
        """A lecture that cannot be saved in its folder is copied to `captures`."""
        self._controller = controller
        self._frontend = frontend
        self._scenes = scenes
        self._messages = messages
        self._captures = captures
        self._earlier: list[LectureVersion] = []
        self._later: list[LectureVersion] = []
        self._written = ""  # the latest text that was saved here
        self._gesture: object = None  # of the latest change
        self._adding_at: tuple[Presenter, int] | None = None

    @property
    def presenter(self) -> Presenter:
        presenter = self._controller.presenter
        if not (presenter and presenter.lecture.files):
            raise InputError("No lecture is open. Press Ctrl+O to open your slides.")
        if not presenter.lecture.complete:
            raise InputError("The deck is still being read. Try again in a moment.")
        return presenter

    @property
    def is_adding(self) -> bool:
        """The lecturer is looking for a moment to put on this slide."""
        presenter = self._controller.presenter
        return presenter is not None and self._adding_at == (presenter, presenter.index)

    def set_adding(self, adding: bool) -> None:
        self._adding_at = (self.presenter, self.presenter.index) if adding else None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier) and self._is_ours

    @property
    def _is_ours(self) -> bool:
        """Whether we saved the file last. Undo must not remove another program's changes."""
        presenter = self._controller.presenter
        return presenter is not None and presenter.lecture.text == self._written

    def change(
        self, change: Callable[[LectureEdit, int], int], done: str = "", gesture: object = None
    ) -> None:
        """`change` is given the cue on screen. Changes of one `gesture` are undone together."""
        before = self._current()
        edit = LectureEdit(self.presenter.lecture)
        index = change(edit, before.cue)
        if str(edit) != before.text:
            self._save_with_undo(
                before, LectureVersion(str(edit), before.folder, index), done, gesture
            )

    def offer_to_follow_pages(self, old: Lecture) -> Prompt | None:
        """For a file that gives pages by number alone, when a new export has moved those pages."""
        lecture = self._controller.presenter and self._controller.presenter.lecture
        if not (lecture and old.deck and old.complete and old.text and old.text == lecture.text):
            return None
        home = file_of(lecture)
        try:
            followed = self._parse(LectureVersion(str(LectureEdit(old)), home.parent, 0), home)
        except InputError:
            return None
        if _page_numbers(followed) == _page_numbers(lecture):
            return None

        def follow() -> None:
            if self.presenter.lecture is lecture:
                before = self._current()
                after = before._replace(text=str(LectureEdit(followed)))
                self._save_with_undo(before, after, "The page numbers were updated.", None)

        text = f"{home.name} gives pages by their numbers, and those now show other pages."
        update = Option("Update the numbers", YES, follow)
        return Prompt("The pages of your deck have moved", text, (update,), "Leave them")

    def _save_with_undo(
        self, before: LectureVersion, after: LectureVersion, done: str, gesture: object
    ) -> None:
        earlier = self._earlier if self._is_ours else []
        continues = bool(earlier) and gesture is not None and gesture is self._gesture
        self._save(after, done)
        self._earlier = earlier if continues else [*earlier, before]
        self._later = []
        self._gesture = gesture

    def undo(self) -> None:
        self._step(self._earlier, self._later, "The last change to the lecture was undone.")

    def redo(self) -> None:
        if not (self._later and self._is_ours):
            raise InputError("There is no change to the lecture to redo.")
        self._step(self._later, self._earlier, "The change to the lecture was made again.")

    def _step(self, source: list[LectureVersion], target: list[LectureVersion], done: str) -> None:
        current = self._current()
        self._save(source[-1], done)
        source.pop()
        target.append(current)
        self._gesture = None

    def copy(self) -> None:
        self._save_copy(self._current(), self._folders(), "")

    def save_run(self, recipe: Recipe) -> str:
        """Returns its path from the lecture's folder."""
        home = file_of(self.presenter.lecture)

        def text(folder: Path) -> str:
            return write_recipe(recipe, folder)

        path = _write_new(self._folders(), f"{home.stem}-{recipe.scene.name}", ".json", text)
        return path_between(home.parent, path)

    def _current(self) -> LectureVersion:
        lecture = self.presenter.lecture
        return LectureVersion(
            str(LectureEdit(lecture)), file_of(lecture).parent, self.presenter.index
        )

    def _save(self, version: LectureVersion, done: str) -> None:
        lecture = self.presenter.lecture
        home = file_of(lecture)
        changed = self._parse(version, home)
        if reason := _obstacle(lecture):
            self._save_copy(version, self._folders(), reason)
            return
        try:
            replace_text(home.resolve(), changed.text)
        except (InputError, OSError):
            self._save_copy(version, self._folders(), f"{home.name} could not be written.")
            return
        self._adopt(changed, version.cue)
        self._messages.say(f"{done} Saved in {home.name}.".strip(), hint=True)

    def _save_copy(self, version: LectureVersion, folders: list[Path], reason: str) -> None:
        name = file_of(self.presenter.lecture).stem
        path = _write_new(folders, name, ".toml", lambda folder: _text_in(folder, version))
        self._adopt(self._parse(version, path), version.cue)
        self._messages.report(f"{reason} You are now editing a copy: {path.resolve()}".strip())

    def _parse(self, version: LectureVersion, path: Path) -> Lecture:
        """It raises InputError if the lecture could not be shown."""
        old = self.presenter.lecture
        text = _text_in(path.parent, version)
        lecture = parse_lecture(text, path, self._scenes, old.notes_side, deck=old.deck)
        self._frontend.check_lecture(lecture)
        return lecture

    def _adopt(self, lecture: Lecture, index: int) -> None:
        self._written = lecture.text
        self._controller.adopt(lecture, min(index, len(lecture.cues) - 1))

    def _folders(self) -> list[Path]:
        """Where a new file may go, best first."""
        home = file_of(self.presenter.lecture)
        beside = [] if is_built_in(home) else [home.parent]
        return [*beside, *filter(None, [self._captures])]


def _page_numbers(lecture: Lecture) -> list[int]:
    return [cue.page.number for cue in lecture.cues if cue.page]


def _text_in(folder: Path, version: LectureVersion) -> str:
    return str(LectureText(version.text).move(version.folder, folder))


def _obstacle(lecture: Lecture) -> str:
    """The reason why its file must not be changed, if there is one."""
    path = file_of(lecture)
    if is_built_in(path):
        return "A built-in lecture stays as it is."
    if path.parent.exists() and not os.access(path.parent, os.W_OK):
        return f"The folder {path.resolve().parent.name} is read-only."
    if not path.exists():
        return ""
    if not os.access(path, os.W_OK):
        return f"{path.name} is read-only."
    with suppress(InputError):
        if decode(read_source(path)) == lecture.text:
            return ""
    return f"Another program has changed {path.name}, so it was left as it is."


def _write_new(folders: list[Path], name: str, suffix: str, text: Callable[[Path], str]) -> Path:
    """In the first of the folders that can be written."""
    for folder in folders:
        with suppress(InputError, OSError):
            path = unused_timestamped(folder, name, suffix)
            replace_text(path, text(folder))
            return path
    places = " or ".join(map(str, folders))
    raise InputError(f"The change was not made, because nothing can be written in {places}.")
