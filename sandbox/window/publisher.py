"""Publishing the open lecture, while the window goes on."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sandbox.core.errors import InputError, describe
from sandbox.core.registry import Registry
from sandbox.core.tasks import Task
from sandbox.formats.cues import Lecture
from sandbox.formats.lecture_edits import file_of
from sandbox.formats.lectures import is_built_in
from sandbox.player.speaker_info import Status


class Publisher:
    def __init__(self, captures: Path, report: Callable[[str], None]) -> None:
        self._captures = captures
        self._report = report
        self._task: Task[list[str]] | None = None
        self._folder = captures
        self._servers = ExitStack()
        self._addresses: dict[Path, str] = {}  # of the sites that are being served

    @property
    def status(self) -> Status | None:
        return Status(f"Publishing… {self._task.progress or 0:.0%}") if self._task else None

    def start(self, lecture: Lecture, scenes: Registry) -> None:
        from sandbox.capture.publish import publish_in_background

        if self._task:
            raise InputError("The lecture is still being published.")
        self._folder = self._folder_for(lecture)
        files = [scene.source.path for scene in scenes.own() if scene.source and scene.source.path]
        self._task = publish_in_background(
            lecture.files[0], self._folder, notes_side=lecture.notes_side, scene_files=files
        )

    def _folder_for(self, lecture: Lecture) -> Path:
        """Beside the lecture or, if none can be made there, among the captures."""
        home = file_of(lecture)
        beside = not is_built_in(home) and os.access(home.parent, os.W_OK)
        return (home.parent if beside else self._captures) / f"{home.stem}-published"

    def preview(self, lecture: Lecture) -> None:
        """In the browser. The site is served until the program ends."""
        import webbrowser

        from sandbox.capture.publish import SITE
        from sandbox.web.preview import serving

        folder = self._folder_for(lecture) / SITE
        if folder not in self._addresses:
            self._addresses[folder] = self._servers.enter_context(serving(folder))
        Task(partial(webbrowser.open, self._addresses[folder]))
        self._report(f"The site is at {self._addresses[folder]}, on this computer only.")

    def close(self) -> None:
        self._servers.close()
        if self._task:
            self._task.cancel()
            self._report("Publishing was stopped before it had finished.")
        self._task = None

    def poll(self, timeout: float | None = 0) -> None:
        if not ((task := self._task) and task.wait(timeout)):
            return
        self._task = None
        try:
            problems = task.result()
        except (InputError, OSError) as error:
            problems = [describe(error)]
        outcome = "There were problems in publishing to" if problems else "Published in"
        self._report("\n".join([f"{outcome} {self._folder}", *problems]))
