"""A lecture in progress: its presenter, and the reloading of its files."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.formats.cues import Lecture
from sandbox.formats.lecture_edits import file_of
from sandbox.formats.lectures import is_built_in, read_lecture
from sandbox.formats.scene_files import SceneFileError
from sandbox.player.frontend import Frontend
from sandbox.player.messages import Messages
from sandbox.player.pen import Pen
from sandbox.player.place import PlaceKeeper, match_cues
from sandbox.player.presenter import PlayerForPresenter, Presenter
from sandbox.player.recent_lectures import RecentLectures
from sandbox.player.reloader import Reloader


class LectureController:
    def __init__(
        self,
        player: PlayerForPresenter,
        frontend: Frontend,
        scenes: Registry,
        messages: Messages,
        pen: Pen,
        folder: Path | None,
    ) -> None:
        """Each lecture's ink and place are kept in `folder`."""
        self._folder = folder
        self.recent_lectures = RecentLectures(folder)
        self._place: PlaceKeeper | None = None
        self._missing: tuple[str, int] | None = None  # a removed cue, and the one in its place
        self.presenter: Presenter | None = None
        self._frontend = frontend
        self._player = player
        self._scenes = scenes
        self._messages = messages
        self._pen = pen
        self._reloader: Reloader[Lecture] | None = None
        self._lacks_scene = False  # its latest version needs a scene file that has not been run

    def open(self, lecture: Lecture, first: int = 0) -> Presenter:
        remarks = [*self._frontend.check_lecture(lecture), *self._about_later_copy(lecture)]
        self.close()
        self.presenter = Presenter(lecture, self._player, first)
        if lecture.files:
            self.recent_lectures.add(lecture.files[0])
            self._reloader = Reloader(lecture.files, partial(self._reading, self.presenter))
            if not lecture.complete:
                self._reloader.reload()
        if lecture.files and (summary := lecture.summary()):
            self._messages.report(summary, hint=True)
        self._place = PlaceKeeper(lecture, self._pen, self._folder, self._messages.report)
        if warnings := [*_warnings(lecture), *remarks]:
            self._messages.report("\n".join(warnings))
        return self.presenter

    def _about_later_copy(self, lecture: Lecture) -> list[str]:
        """Changes that could not be saved in its own file would otherwise seem to be lost."""
        if not lecture.files or is_built_in(home := file_of(lecture)):
            return []
        saved = home.stat().st_mtime if home.exists() else 0
        name = re.escape(home.stem) + r"-\d{8}-\d{6}"
        return [
            f"Your later changes are in a copy, {path.name}. Press Ctrl+O to open it."
            for path in self.recent_lectures.paths
            if re.match(name, path.name) and path.exists() and path.stat().st_mtime >= saved
        ][:1]

    def _reading(self, presenter: Presenter) -> Callable[[], Lecture]:
        lecture = presenter.lecture
        return partial(read_lecture, lecture.files[0], self._scenes, 0, lecture.notes_side)

    def adopt(self, lecture: Lecture, index: int) -> None:
        """A version that was made and saved in the window."""
        assert self.presenter and self._place and self._reloader
        self._missing = None
        self._place.follow(lecture)
        self.presenter.revise(lecture, index)
        self._reloader.watch(lecture.files)
        self._reloader.ignore_save(lecture.files[0])
        self.recent_lectures.add(lecture.files[0])

    def close(self) -> None:
        if self._place:
            self._place.close(self._reached)
        if self._reloader:
            self._reloader.cancel()
        self.presenter = self._reloader = self._place = self._missing = None

    @property
    def _reached(self) -> int | None:
        return self.presenter.index if self.presenter and self.presenter.timing else None

    @property
    def offer(self) -> str:
        """What `resume` would bring back. It is offered until the lecturer turns a page."""
        presenter = self.presenter
        place = self._place
        if not (presenter and place) or presenter.timing or not presenter.here:
            return ""
        ink = "your ink from last time" if place.earlier_ink else ""
        if place.left_at in (0, presenter.index):
            return ink and f"Press Ctrl+R to bring back {ink}."
        numbers = presenter.lecture.slide_numbers
        number = numbers[min(place.left_at, len(numbers) - 1)]
        return f"Press Ctrl+R to go back to slide {number}{ink and f', with {ink}'}."

    def resume(self) -> None:
        if not (self.presenter and self._place):
            raise InputError("No lecture is open. Press Shift+M to choose one.")
        self._place.restore_earlier_ink()
        self.presenter.go_to(self._place.left_at or self.presenter.index)

    def recheck(self) -> None:
        """Another scene file has been run."""
        if self._reloader and self._lacks_scene:
            self._reloader.reload()
        self._lacks_scene = False

    def update_scene(self, old: AnyScene, revised: Callable[[Recipe], Recipe]) -> None:
        """Make the cues of a scene use its new version."""
        if presenter := self.presenter:
            cues = list(presenter.lecture.cues)
            for index, cue in enumerate(cues):
                if cue.recipe and cue.recipe.scene is old:
                    cues[index] = replace(cue, recipe=revised(cue.recipe))
            presenter.replace_cues(tuple(cues))

    def tick(self, seconds: float, elapsed: float, timeout: float | None) -> Lecture | None:
        """If the lecture has just been reloaded, it returns the version before."""
        if not self.presenter:
            return None
        self.presenter.tick(seconds, elapsed)
        if self._place:
            self._place.tick(seconds, self._reached)
        try:
            if self._reloader and (lecture := self._reloader.poll(seconds, timeout)):
                self._reloader.watch(lecture.files)
                old = self.presenter.lecture
                self._revise(self.presenter, lecture)
                return old
        except SceneFileError as error:
            self._lacks_scene = True
            self._messages.report(f"{error} Drop that file here.\nThe lecture goes on as it was.")
        except InputError as error:
            self._messages.report(f"{error}\nThe lecture goes on as it was.")
        return None

    def _revise(self, presenter: Presenter, lecture: Lecture) -> None:
        remarks = self._frontend.check_lecture(lecture)
        old = presenter.lecture
        if self._place:
            self._place.follow(lecture)
        presenter.revise(lecture, self._new_index(presenter, lecture))
        if old.complete:
            self._messages.report(f"Reloaded {lecture.files[0].name}.", hint=True)
        if warnings := [*_warnings(lecture), *(remarks if old.complete else ())]:
            self._messages.report("\n".join(warnings))

    def _new_index(self, presenter: Presenter, lecture: Lecture) -> int:
        """If the cue on screen has gone, the next is shown until it comes back."""
        names = [cue.name for cue in lecture.cues]
        if not presenter.lecture.complete:
            return min(presenter.index, len(names) - 1)
        wanted = presenter.cue.name
        places = match_cues([cue.name for cue in presenter.lecture.cues], names)
        if self._missing and self._missing[1] == presenter.index:
            wanted = self._missing[0]
            if wanted in names:
                self._missing = None
                return names.index(wanted)
        following = (new for old, new in places.items() if old >= presenter.index)
        index = min(following, default=len(names) - 1)
        if presenter.index not in places:
            self._missing = wanted, index
        return index


def _warnings(lecture: Lecture) -> list[str]:
    advice = "Press Ctrl+Shift+L to put a lost addition on another page."
    return [*lecture.warnings, *([advice] if lecture.lost else [])]
