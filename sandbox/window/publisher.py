"""Publishes the open lecture in another process, so that the window stays smooth."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.core.tasks import Task, with_progress
from sandbox.formats.cues import Lecture
from sandbox.formats.files import PACKAGE
from sandbox.formats.lecture_edits import file_of
from sandbox.formats.lectures import is_built_in
from sandbox.player.prompt import Option, Prompt
from sandbox.player.speaker_info import Status

COMMAND = sys.executable, "-P", "-m", "sandbox", "publish", "--percent"
LOW_PRIORITY = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # on Windows, which has no os.nice
PREVIEW = "ctrl+shift+b"
MOST_LINES = 6  # of problems, and of remarks, that are shown


class Outcome(NamedTuple):
    problems: list[str]
    remarks: list[str]  # such as the names of the files that the site makes public


class Publisher:
    def __init__(self, captures: Path, report: Callable[[str], None]) -> None:
        self._captures = captures
        self._report = report
        self._process: _PublishProcess | None = None
        self._folder = captures
        self._servers = ExitStack()
        self._addresses: dict[Path, str] = {}  # of the sites that are being served

    @property
    def status(self) -> Status | None:
        if not self._process or self._process.task.wait():
            return None
        return Status(f"Publishing… {self._process.task.progress or 0:.0%}")

    def start(self, lecture: Lecture, scenes: Registry) -> None:
        if self.status:
            raise InputError("The lecture is still being published.")
        self._folder = self._folder_for(lecture)
        words = [str(lecture.files[0].resolve()), "--out", str(self._folder.resolve())]
        if lecture.notes_side:
            words += ["--notes", lecture.notes_side]
        for scene in scenes.own():
            if scene.source and scene.source.path:
                words += ["--scene", str(scene.source.path.resolve())]
        self._process = _PublishProcess(words)

    def take_result(self, timeout: float | None = 0) -> Prompt | None:
        """What to tell the lecturer, once, when publishing has ended."""
        if not (self._process and self._process.task.wait(timeout)):
            return None
        problems, remarks = self._process.task.result()
        self._process = None
        folder = self._folder.resolve()
        options = [Option("Open the folder", "ctrl+f", partial(_browse, folder.as_uri()))]
        if problems:
            title = "There were problems in publishing"
            lines = [*_first_lines(problems), f"The folder is {folder}"]
        else:
            title = "The lecture is published"
            lines = [f"The handout, the backup slides and the site are in {folder}"]
            options.append(Option("Preview the site", PREVIEW, partial(self._preview, folder)))
        text = "\n\n".join([*lines, *_first_lines(remarks)])
        return Prompt(title, text, tuple(options), cancel="Close", warning=bool(problems))

    def preview(self, lecture: Lecture) -> None:
        """In the browser. The site is served until the program ends."""
        self._preview(self._folder_for(lecture).resolve())

    def close(self) -> None:
        self._servers.close()
        if result := self.take_result():
            self._report(f"{result.title}. {result.text}")
        elif self._process:
            self._process.stop()
            self._report("Publishing was stopped before it had finished.")
        self._process = None

    def _folder_for(self, lecture: Lecture) -> Path:
        """Beside the lecture or, if none can be made there, among the captures."""
        home = file_of(lecture)
        beside = not is_built_in(home) and os.access(home.parent, os.W_OK)
        return (home.parent if beside else self._captures) / f"{home.stem}-published"

    def _preview(self, folder: Path) -> None:
        from sandbox.capture.publish import SITE
        from sandbox.web.preview import serving

        if folder not in self._addresses:
            self._addresses[folder] = self._servers.enter_context(serving(folder / SITE))
        _browse(self._addresses[folder])
        self._report(f"The site is at {self._addresses[folder]}, on this computer only.")


def _browse(address: str) -> None:
    import webbrowser

    Task(partial(webbrowser.open, address))


def _first_lines(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"There are {more} more."] if more > 1 else lines


class _PublishProcess:
    """The command prints an empty line for each per cent that is done. Other lines are remarks."""

    def __init__(self, words: list[str]) -> None:
        self._errors = TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            [*COMMAND, *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(PACKAGE.parent), "PYTHONIOENCODING": "utf-8"},
            creationflags=LOW_PRIORITY,
        )
        self.task = Task(self._read_outcome)

    def stop(self) -> None:
        """It writes nothing after this returns."""
        self._process.terminate()
        self._process.wait()

    def _read_outcome(self) -> Outcome:
        remarks = []
        with self._errors as errors, self._process as process:
            assert process.stdout
            for _ in with_progress(range(100)):
                while line := process.stdout.readline().strip():
                    remarks.append(line)
            if not process.wait():
                return Outcome([], remarks)
            errors.seek(0)
            problems = errors.read().splitlines() or ["Publishing stopped before it had finished."]
            return Outcome(problems, remarks)
