"""A live recording: frames follow the wall clock, and are encoded on another thread."""

from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from threading import Thread
from typing import NamedTuple

from pygame import Surface

from sandbox.capture.pixels import letterboxed, pixels
from sandbox.core.arrays import Array
from sandbox.core.errors import describe
from sandbox.formats.recipes import write_recipe
from sandbox.player.frame import Frame

FPS = 30
LARGEST = (1920, 1080)
BACKLOG = 6  # frames; if the encoder falls further behind, the last one is shown for longer


class Shot(NamedTuple):
    pixels: Array
    number: int  # of the video's frame from which it is shown
    frame: Frame


def recipe_text(frame: Frame) -> str:
    recipe = frame.recipe()
    return write_recipe(recipe) if recipe else ""


class Recorder:
    def __init__(self, path: Path, window: tuple[int, int], now: float) -> None:
        shrink = min(1, LARGEST[0] / window[0], LARGEST[1] / window[1])
        width, height = (max(2, round(side * shrink) // 2 * 2) for side in window)
        self.path = path
        self.size = width, height
        self.began = now
        self.error = ""
        self._number = -1  # of the latest frame that was taken
        self._last = Frame()  # the latest that was on screen
        self._shots: Queue[Shot | None] = Queue(BACKLOG)
        self._thread = Thread(target=self._encode)
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    @property
    def empty(self) -> bool:
        return self._number < 0

    def has_room(self) -> bool:
        return not self._shots.full()

    def wants(self, now: float) -> bool:
        return self._number_at(now) > self._number and self.has_room()

    def offer(self, surface: Surface, frame: Frame, now: float) -> None:
        if self.wants(now):
            self._number = self._number_at(now)
            self._shots.put(Shot(pixels(letterboxed(surface, self.size)), self._number, frame))

    def stop(self, last: Frame) -> None:
        """The file is complete once `finished`."""
        self._last = last
        while not self.finished:
            with suppress(Full):
                self._shots.put(None, timeout=0.05)
                return

    def wait(self) -> None:
        self._thread.join()

    def _number_at(self, now: float) -> int:
        return 0 if self.empty else int((now - self.began) * FPS)

    def _encode(self) -> None:
        video = None
        recipe = ""
        second = -1
        try:
            from sandbox.capture.video import Video  # loading FFmpeg would stall a frame

            for shot in iter(self._shots.get, None):
                if shot.number // FPS != second:
                    second = shot.number // FPS
                    recipe = recipe_text(shot.frame)
                    video = video or Video(self.path, self.size, FPS, recipe, live=True)
                    video.update(recipe)
                if video:
                    video.write(shot.pixels, shot.number)
            if video:
                video.finish(recipe_text(self._last))
        except Exception as error:
            self.error = describe(error)
            if video:
                video.abandon(recipe)
