"""A live recording: frames follow the wall clock, and are encoded on another thread."""

from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from threading import Thread

from pygame import Surface

from sandbox.capture.pixels import letterboxed, pixels
from sandbox.core.arrays import Array
from sandbox.core.errors import describe

FPS = 30
LARGEST = (1920, 1080)
BACKLOG = 6  # frames; if the encoder falls further behind, the last one is shown for longer


class Recorder:
    def __init__(self, path: Path, window: tuple[int, int], recipe: str, now: float) -> None:
        shrink = min(1, LARGEST[0] / window[0], LARGEST[1] / window[1])
        width, height = (max(2, round(side * shrink) // 2 * 2) for side in window)
        self.path, self.size, self.began = path, (width, height), now
        self.error = ""
        self._index = -1
        self._recipe = recipe
        self._frames: Queue[tuple[Array, int] | None] = Queue(BACKLOG)
        self._thread = Thread(target=self._encode, args=[recipe])
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def has_room(self) -> bool:
        return not self._frames.full()

    def offer(self, surface: Surface, now: float) -> None:
        index = int((now - self.began) * FPS) if self._index >= 0 else 0
        if index > self._index and self.has_room():
            self._index = index
            self._frames.put((pixels(letterboxed(surface, self.size)), index))

    def stop(self, recipe: str) -> None:
        """The file is complete once `finished`."""
        self._recipe = recipe
        while not self.finished:
            with suppress(Full):
                return self._frames.put(None, timeout=0.05)
        return None

    def wait(self) -> None:
        self._thread.join()

    def _encode(self, recipe: str) -> None:
        video = None
        try:
            from sandbox.capture.video import Video  # loading FFmpeg would stall a frame

            video = Video(self.path, self.size, FPS, recipe, live=True)
            for frame in iter(self._frames.get, None):
                video.write(*frame)
            video.finish(self._recipe)
        except Exception as error:
            self.error = describe(error)
            if video:
                video.abandon()
