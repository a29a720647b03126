"""The captures folder: stills, videos, saved runs and bookmarks made from the window."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import datetime
from itertools import count
from pathlib import Path

from pygame import Surface

from sandbox.capture.pixels import pixels
from sandbox.capture.recorder import Recorder
from sandbox.core.errors import InputError, describe
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.formats.lectures import append_cue
from sandbox.formats.recipes import write_recipe
from sandbox.ui.job import in_background
from sandbox.ui.screen import Screen
from sandbox.ui.session import Session


class Captures:
    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self.folder, self._say = folder, say
        self.recorder: Recorder | None = None
        self._closing: list[Recorder] = []
        self._stills: list[Future[Path]] = []

    def _claim(self, name: str, suffix: str) -> Path:
        """A new, empty file. Creating it is what keeps two captures from one name."""
        stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            for number in count(1):
                path = self.folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}"
                try:
                    path.touch(exist_ok=False)
                except FileExistsError:
                    continue
                break
        except OSError as error:
            raise InputError(f"Cannot write in {self.folder}: {error.strerror}.") from error
        return path

    def _fill(self, path: Path, write: Callable[[Path], object]) -> Path:
        try:
            write(path)
        except BaseException:
            path.unlink()
            raise
        return path

    def text(self, name: str, suffix: str, text: str) -> Path:
        return self._fill(self._claim(name, suffix), lambda path: path.write_text(text, "utf-8"))

    def save(self, session: Session) -> Path:
        path = self.text(session.scene.name, ".json", write_recipe(session.recipe(), self.folder))
        session.mark_saved()
        return path

    def still(self, surface: Surface, screen: Screen) -> None:
        frame, recipe, path = pixels(surface), _recipe(screen), self._claim(_name(screen), ".png")

        def write(path: Path) -> None:
            from sandbox.capture.still import write_png

            write_png(path, frame, recipe)

        self._stills.append(in_background(lambda: self._fill(path, write)))

    def bookmark(self, screen: Screen, session: Session) -> Path:
        recipe = session.recipe()
        cue: dict[str, object] = {"scene": session.scene.name, "title": "", "caption": ""}
        cue |= _settings(recipe) or {"run": self.save(session).name}
        view, stage = session.view, session.showing()[1].stage
        shown = {
            "explain": stage is not None,
            "play": view.moves is not None,
            "second": view.second,
        }
        if name := next(
            (name for name, on in (shown | {"clean": screen.clean}).items() if on), None
        ):
            cue["view"] = name
        if stage is not None:
            cue["stage"] = stage + 1
        self.folder.mkdir(parents=True, exist_ok=True)
        append_cue(path := self.folder / "lecture.toml", cue)
        return path

    def start_video(self, size: tuple[int, int], screen: Screen, now: float) -> None:
        recipe = _recipe(screen)
        self.recorder = Recorder(self._claim(_name(screen), ".mp4"), size, recipe, now)

    def stop_video(self, screen: Screen) -> None:
        recorder, self.recorder, recipe = self.recorder, None, ""
        if recorder:
            try:
                recipe = _recipe(screen)
            finally:
                recorder.stop(recipe)
                self._closing.append(recorder)

    def poll(self) -> None:
        """Tell the user of whatever has been finished, or has failed, since the last frame."""
        if self.recorder and self.recorder.finished:
            self._closing.append(self.recorder)
            self.recorder = None
        for recorder in [recorder for recorder in self._closing if recorder.finished]:
            self._closing.remove(recorder)
            failed = f"The recording stopped. {recorder.error} What was written is in"
            self._say(f"{failed if recorder.error else 'Saved'} {recorder.path}")
        for job in [job for job in self._stills if job.done()]:
            self._stills.remove(job)
            error = job.exception()
            self._say(
                f"The still was not saved. {describe(error)}" if error else f"Saved {job.result()}"
            )

    def settle(self) -> None:
        """Wait for every file in the making."""
        wait(self._stills)
        for recorder in self._closing:
            recorder.wait()
        self.poll()


def _name(screen: Screen) -> str:
    return (
        screen.session.scene.name if screen.session and screen.overlay != "gallery" else "gallery"
    )


def _recipe(screen: Screen) -> str:
    session = screen.session
    return write_recipe(session.recipe()) if session and session.begun else ""


def _settings(recipe: Recipe) -> dict[str, object] | None:
    """The recipe as the keys of a cue, if it is plain enough to need no saved run."""
    first, view = recipe.runs[0], recipe.view
    plain = begin(recipe.scene, first.seed, recipe.preset)
    if (
        any(run.log != plain.log for run in recipe.runs)
        or view.options
        or view.camera
        or view.moves
    ):
        return None
    if view.selected is not None or recipe.selected != len(recipe.runs) - 1:
        return None
    settings: dict[str, object] = {"preset": recipe.preset, "seed": first.seed, "step": recipe.step}
    for key, run, base in zip(("params", "compare"), recipe.runs, (plain, first), strict=False):
        values = {k: v for k, v in run.params.values().items() if v != getattr(base.params, k)}
        values |= {name: getattr(run.params, name) for name in run.params.implied(values)}
        if any(value is None or isinstance(value, Source) for value in values.values()):
            return None
        if values or key == "compare":
            settings[key] = values
    return settings
