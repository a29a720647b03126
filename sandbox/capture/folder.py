"""The captures folder: stills, videos, saved runs and bookmarks made from the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Surface

from sandbox.capture.pixels import pixels
from sandbox.capture.recorder import Recorder, recipe_text
from sandbox.core.errors import describe
from sandbox.core.geometry import Point
from sandbox.core.recipe import Recipe
from sandbox.formats.files import claim
from sandbox.formats.recipes import write_recipe
from sandbox.frame.badge import Badge
from sandbox.player.frame import Frame
from sandbox.player.jobs import Job


class Captures:
    def __init__(
        self, folder: Path, report: Callable[[str], None], microphone: str | None = None
    ) -> None:
        self.folder = folder
        self.recorder: Recorder | None = None
        self.microphone = microphone  # by name; "" is the usual one, and None records no voice
        self._wants_still = False
        self._report = report
        self._closing: list[Recorder] = []
        self._stills: list[Job[Path]] = []

    def text(self, name: str, suffix: str, text: str) -> Path:
        return _fill(claim(self.folder, name, suffix), lambda path: path.write_text(text, "utf-8"))

    def save(self, recipe: Recipe) -> Path:
        return self.text(recipe.scene.name, ".json", write_recipe(recipe, self.folder))

    def ask_for_still(self) -> None:
        self._wants_still = True

    def badge(self, now: float) -> Badge | None:
        return Badge(int(now - self.recorder.began)) if self.recorder else None

    def wants_picture(self, now: float) -> bool:
        return self._wants_still or bool(self.recorder and self.recorder.wants(now))

    def take(self, surface: Surface, frame: Frame, now: float, pointer: Point | None) -> None:
        """The audience's picture, just painted, and where the mouse is on it."""
        if self.recorder:
            self.recorder.offer(surface, frame, now)
        if self._wants_still:
            self._wants_still = False
            self._still(surface, frame)

    def _still(self, surface: Surface, frame: Frame) -> None:
        picture = pixels(surface)

        def write(path: Path) -> None:
            from sandbox.capture.still import write_png

            write_png(path, picture, recipe_text(frame))

        self._stills.append(Job(partial(_fill, claim(self.folder, frame.name, ".png"), write)))

    def start_video(self, size: tuple[int, int], frame: Frame, now: float) -> None:
        self.recorder = Recorder(claim(self.folder, frame.name, ".mp4"), size, now)

    def stop_video(self, last: Frame) -> None:
        if self.recorder:
            self.recorder.stop(last)
            self._closing.append(self.recorder)
        self.recorder = None

    def poll(self) -> None:
        """Tell the user of whatever has been finished, or has failed, since the last frame."""
        if self.recorder and self.recorder.finished:
            self._closing.append(self.recorder)
            self.recorder = None
        for recorder in [recorder for recorder in self._closing if recorder.finished]:
            self._closing.remove(recorder)
            self._report(_outcome(recorder))
        for job in [job for job in self._stills if job.wait()]:
            self._stills.remove(job)
            try:
                self._report(f"Saved {job.result()}")
            except Exception as error:
                self._report(f"The still was not saved. {describe(error)}")

    def settle(self) -> None:
        """Wait for every file in the making."""
        for job in self._stills:
            job.wait(None)
        for recorder in self._closing:
            recorder.wait()
        self.poll()


def _fill(path: Path, write: Callable[[Path], object]) -> Path:
    try:
        write(path)
    except BaseException:
        path.unlink()
        raise
    return path


def _outcome(recorder: Recorder) -> str:
    """In words. A file that holds nothing is removed."""
    path = recorder.path
    if not (path.exists() and path.stat().st_size):
        path.unlink(missing_ok=True)
        return f"Nothing was recorded. {recorder.error or 'It was stopped before its first frame.'}"
    if recorder.error:
        return f"The recording stopped. {recorder.error} What was written is in {path}"
    return f"Saved {path}"
