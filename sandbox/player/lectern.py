"""A lecture in progress: its presenter, and the watch on its files."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.formats.cues import Lecture
from sandbox.formats.scene_files import SceneFileError
from sandbox.player.notices import Notices
from sandbox.player.pen import Pen
from sandbox.player.presenter import Host, Presenter
from sandbox.player.revisions import Revisions, new_places

# Raises InputError for what cannot be shown, and returns what the lecturer should be told.
Proofreader = Callable[[Lecture], Sequence[str]]


class Lectern:
    def __init__(self, host: Host, scenes: Registry, notices: Notices, pen: Pen) -> None:
        self.presenter: Presenter | None = None
        self.proofread: Proofreader = lambda lecture: ()  # for whoever has the fonts to provide
        self._host = host
        self._scenes = scenes
        self._notices = notices
        self._pen = pen
        self._revisions: Revisions | None = None
        self._lacks_scene = False  # its latest version needs a scene file that has not been run

    def open(self, lecture: Lecture, first: int = 0) -> Presenter:
        remarks = self.proofread(lecture)
        self.presenter = Presenter(lecture, self._host, first)
        self._revisions = Revisions(lecture.files, self._scenes) if lecture.files else None
        self._pen.follow_cues({})
        for remark in remarks:
            self._notices.report(remark)
        return self.presenter

    def close(self) -> None:
        self.presenter = None
        self._revisions = None

    def look_again(self) -> None:
        """Another scene file has been run."""
        if self._revisions and self._lacks_scene:
            self._revisions.watch.doubt()
        self._lacks_scene = False

    def recast(self, old: AnyScene, revised: Callable[[Recipe], Recipe]) -> None:
        """The cues of a scene take its later version."""
        if presenter := self.presenter:
            cues = list(presenter.lecture.cues)
            for index, cue in enumerate(cues):
                if cue.recipe and cue.recipe.scene is old:
                    cues[index] = replace(cue, recipe=revised(cue.recipe))
            presenter.lecture = replace(presenter.lecture, cues=tuple(cues))

    def tick(self, seconds: float, patience: float | None) -> None:
        if not self.presenter:
            return
        self.presenter.tick(seconds)
        try:
            if self._revisions and (lecture := self._revisions.poll(seconds, patience)):
                self._revise(self.presenter, lecture)
        except SceneFileError as error:
            self._lacks_scene = True
            self._notices.report(f"{error} Drop that file here.\nThe lecture goes on as it was.")
        except InputError as error:
            self._notices.report(f"{error}\nThe lecture goes on as it was.")

    def _revise(self, presenter: Presenter, lecture: Lecture) -> None:
        remarks = self.proofread(lecture)
        places = new_places(presenter.lecture, lecture)
        self._pen.follow_cues(places)
        following = (new for old, new in places.items() if old >= presenter.index)
        presenter.revise(lecture, min(following, default=len(lecture.cues) - 1))
        self._notices.report(" ".join([f"Reloaded {lecture.files[0].name}.", *remarks]))
