"""Publishing the open lecture, while the window goes on."""

import os
from collections.abc import Callable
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

    @property
    def status(self) -> Status | None:
        return Status(f"Publishing… {self._task.progress or 0:.0%}") if self._task else None

    def start(self, lecture: Lecture, scenes: Registry) -> None:
        """Into a folder beside the lecture or, if none can be made there, among the captures."""
        from sandbox.capture.publish import publish_in_background

        if self._task:
            raise InputError("The lecture is still being published.")
        home = file_of(lecture)
        beside = not is_built_in(home) and os.access(home.parent, os.W_OK)
        self._folder = (home.parent if beside else self._captures) / f"{home.stem}-published"
        files = [scene.source.path for scene in scenes.own() if scene.source and scene.source.path]
        self._task = publish_in_background(
            lecture.files[0], self._folder, notes_side=lecture.notes_side, scene_files=files
        )

    def cancel(self) -> None:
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
