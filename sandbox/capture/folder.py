"""The captures folder: stills, videos, saved runs and bookmarks made from the window."""

from collections.abc import Callable
from pathlib import Path

from sandbox.capture.recorder import Recorder, recipe_text
from sandbox.core.errors import InputError, describe
from sandbox.core.geometry import Point
from sandbox.core.recipe import Recipe
from sandbox.core.tasks import Task
from sandbox.devices.drawing import Drawing
from sandbox.devices.microphone import Microphone
from sandbox.devices.pixels import Pixels
from sandbox.formats.files import create_timestamped
from sandbox.formats.recipes import write_recipe
from sandbox.frame.badge import BARS, RecordingBadge
from sandbox.frame.compose import compose
from sandbox.player.frame import Frame


class Captures:
    def __init__(
        self, folder: Path, report: Callable[[str], None], microphone: str | None = None
    ) -> None:
        self.folder = folder
        self.recorder: Recorder | None = None
        self.microphone = microphone  # by name; "" is the usual one, and None is only for Shift+V
        self.wants_voice = False
        self._asked: list[Callable[[Pixels, Frame], None]] = []  # stills of the next picture
        self._report = report
        self._closing: list[Recorder] = []
        self._stills: list[Task[str]] = []

    def text(self, name: str, suffix: str, text: str) -> Path:
        return _fill(
            create_timestamped(self.folder, name, suffix),
            lambda path: path.write_text(text, "utf-8"),
        )

    def save(self, recipe: Recipe) -> Path:
        return self.text(recipe.scene.name, ".json", write_recipe(recipe, self.folder))

    def ask_for_still(self, vectors: bool = False) -> None:
        self._asked.append(self._figures if vectors else self._still)

    def badge(self, now: float) -> RecordingBadge | None:
        if not self.recorder:
            return None
        seconds = int(self.recorder.length(now))
        if self.recorder.paused:
            return RecordingBadge(seconds, paused=True)
        if microphone := self.recorder.microphone:
            return RecordingBadge(
                seconds, round(microphone.level * BARS), silent=bool(microphone.trouble)
            )
        return RecordingBadge(seconds, silent=True)

    def wants_picture(self, now: float) -> bool:
        return bool(self._asked or (self.recorder and self.recorder.wants(now)))

    def repeat_picture(self, now: float, pointer: Point | None) -> None:
        """The audience's picture has not changed, so a recording may not need it again."""
        if self.recorder:
            self.recorder.repeat(now, pointer)

    def take(self, surface: Pixels, frame: Frame, now: float, pointer: Point | None) -> None:
        """The audience's picture, just painted, and where the mouse is on it."""
        if self.recorder:
            self.recorder.offer(surface, frame, now, pointer)
        while self._asked:
            self._asked.pop()(surface, frame)

    def _still(self, surface: Pixels, frame: Frame) -> None:
        picture = surface.array()

        def write() -> str:
            from sandbox.capture.still import write_png

            return str(_fill(path, lambda _: write_png(path, picture, recipe_text(frame))))

        path = create_timestamped(self.folder, frame.name, ".png")
        self._stills.append(Task(write))

    def _figures(self, surface: Pixels, frame: Frame) -> None:
        """An SVG for slides and the web, and a PDF for LaTeX."""
        drawing = Drawing(surface.size, buttons=not frame.look.clean)
        compose(drawing, frame)

        def write_one(kind: str) -> Path:
            from sandbox.capture.vectors import write_vectors

            path = create_timestamped(self.folder, frame.name, kind)
            return _fill(path, lambda _: write_vectors(path, kind, drawing, recipe_text(frame)))

        self._stills.append(Task(lambda: f"{write_one('.svg')} and {write_one('.pdf').name}"))

    def start_video(
        self, size: tuple[int, int], frame: Frame, now: float, voice: bool = False
    ) -> None:
        """It has sound if `voice` is true or a microphone was named, and the microphone works."""
        path = create_timestamped(self.folder, "lecture" if frame.slide else frame.name, ".mp4")
        self.wants_voice = voice or self.microphone is not None
        self.recorder = Recorder(path, size, now, self._listen() if self.wants_voice else None)

    @property
    def paused(self) -> bool:
        return bool(self.recorder and self.recorder.paused)

    def toggle_pause(self, now: float) -> None:
        if not self.recorder:
            raise InputError("Nothing is being recorded. Press V to start a video.")
        self.recorder.toggle_pause(now)

    def add_voice(self) -> None:
        self.wants_voice = True
        if self.recorder and (microphone := self._listen()):
            self.recorder.add_voice(microphone)

    def _listen(self) -> Microphone | None:
        try:
            return Microphone(self.microphone or "")
        except InputError as error:
            self._report(f"{error} The picture is being recorded without sound.")
            return None

    def stop_video(self, last: Frame) -> None:
        if self.recorder:
            self.recorder.stop(last)
            self._closing.append(self.recorder)
        self.recorder = None

    def poll(self) -> None:
        """Tell the user of whatever has been finished, or has failed, since the last frame."""
        if self.recorder and self.recorder.finished:
            self.stop_video(Frame())
        if self.recorder and self.recorder.paused:
            self.recorder.collect_sound()  # or a long pause would fill the memory
        microphone = self.recorder.microphone if self.recorder else None
        if microphone and (news := microphone.news()):
            self._report(news)
        for recorder in [recorder for recorder in self._closing if recorder.finished]:
            self._closing.remove(recorder)
            self._report(_outcome(recorder))
        for task in [task for task in self._stills if task.wait()]:
            self._stills.remove(task)
            try:
                self._report(f"Saved {task.result()}")
            except Exception as error:
                self._report(f"The picture was not saved. {describe(error)}")

    def settle(self) -> None:
        """Wait for every file that is being written."""
        for task in self._stills:
            task.wait(None)
        for recorder in self._closing:
            recorder.wait()
        self.poll()


def _fill(path: Path, write: Callable[[Path], object]) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return path


def _outcome(recorder: Recorder) -> str:
    """A message about the result. An empty file is removed."""
    path = recorder.path
    if not (path.exists() and path.stat().st_size):
        path.unlink(missing_ok=True)
        path.with_suffix(".vtt").unlink(missing_ok=True)
        return f"Nothing was recorded. {recorder.error or 'It was stopped before its first frame.'}"
    if recorder.error:
        return f"The recording stopped. {recorder.error} What was written is in {path}"
    return f"Saved {path}\n{recorder.remark}".strip()
