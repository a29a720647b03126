"""A live recording: frames follow the wall clock, and are encoded on another thread."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from threading import Lock
from typing import NamedTuple

from sandbox.capture.soundtrack import Soundtrack
from sandbox.capture.subtitles import Subtitler
from sandbox.core.arrays import Array
from sandbox.core.errors import describe
from sandbox.core.geometry import Point
from sandbox.core.tasks import Task
from sandbox.devices.microphone import RATE, Chunk, Microphone
from sandbox.devices.pixels import Pixels
from sandbox.devices.pointer import Pointer
from sandbox.formats.recipes import write_recipe
from sandbox.player.frame import Frame

FPS = 30
LARGEST = (1920, 1080)
BACKLOG = 6  # frames; if the encoder falls further behind, the last one is shown for longer
LATENCY = 0.15  # seconds for which sound may be on its way from the microphone


class CapturedFrame(NamedTuple):
    pixels: Array
    number: int  # of the video's frame from which it is shown
    frame: Frame
    run: Frame  # that the video reopens as


def recipe_text(frame: Frame) -> str:
    recipe = frame.recipe()
    return write_recipe(recipe) if recipe else ""


class Recorder:
    def __init__(
        self, path: Path, window: tuple[int, int], now: float, microphone: Microphone | None
    ) -> None:
        shrink = min(1, LARGEST[0] / window[0], LARGEST[1] / window[1])
        width, height = (max(2, round(side * shrink) // 2 * 2) for side in window)
        self.path = path
        self.size = width, height
        self.began = now
        self.microphone = microphone
        self.error = ""  # that stopped it
        self.remark = ""  # about a file that plays, but lacks something
        self._pauses: list[tuple[float, float]] = []  # start and end, in seconds since `began`
        self._sound: deque[Chunk] = deque()  # stamped with the video's own time
        self._sound_lock = Lock()
        self._number = -1  # of the latest frame that was taken
        self._last = Frame()  # the latest that showed a run, for one that ends on a slide
        self._pointer = Pointer()
        self._repeatable: CapturedFrame | None = None  # the picture, unless it shows the pointer
        self._shots: Queue[CapturedFrame | None] = Queue(BACKLOG)
        self._encoding = Task(self._encode)

    @property
    def finished(self) -> bool:
        return self._encoding.wait()

    @property
    def empty(self) -> bool:
        return self._number < 0

    @property
    def paused(self) -> bool:
        return bool(self._pauses) and self._pauses[-1][1] == math.inf

    def toggle_pause(self, now: float) -> None:
        seconds = now - self.began
        if self.paused:
            self._pauses[-1] = self._pauses[-1][0], seconds
        else:
            self._pauses.append((seconds, math.inf))

    def length(self, now: float) -> float:
        """The seconds that have been recorded."""
        return self._without_pauses(now - self.began)

    def collect_sound(self) -> None:
        """Take what the microphone has heard, and drop all that was said in a pause."""
        with self._sound_lock:
            for samples, end in self.microphone.chunks(self.began) if self.microphone else ():
                start = end - len(samples) / RATE - LATENCY
                if not any(start < stop and end > pause for pause, stop in self._pauses):
                    self._sound.append(Chunk(samples, self._without_pauses(end)))

    def add_voice(self, microphone: Microphone) -> None:
        self.microphone = microphone

    def has_room(self) -> bool:
        return not self._shots.full()

    def wants(self, now: float) -> bool:
        return not self.paused and self._number_at(now) > self._number and self.has_room()

    def offer(self, surface: Pixels, frame: Frame, now: float, pointer: Point | None) -> None:
        self._follow_pointer(frame, now, pointer)
        self._repeatable = None
        if not self.wants(now):
            return
        if self.empty and not self._pauses:
            self.began = now  # just after the microphone opened, however long that took
        self._number = self._number_at(now)
        with self._pointer.drawn_on(surface, now):
            picture = surface.letterboxed(self.size).array()
        self._note(frame)
        self._shots.put(shot := CapturedFrame(picture, self._number, frame, self._last))
        self._repeatable = None if self._pointer.shows(now) else shot

    def repeat(self, now: float, pointer: Point | None) -> None:
        """Record the latest picture again, which saves painting and converting it."""
        if shot := self._repeatable:
            self._follow_pointer(shot.frame, now, pointer)
            if self.wants(now) and not self._pointer.shows(now):
                self._number = self._number_at(now)
                self._shots.put(shot._replace(number=self._number))

    def _follow_pointer(self, frame: Frame, now: float, pointer: Point | None) -> None:
        self._pointer.follow(None if frame.look.blank or frame.ink.tool else pointer, now)

    def stop(self, last: Frame) -> None:
        """The file is complete once `finished`."""
        if not self.paused:
            self._note(last)
        while not self.finished:
            with suppress(Full):
                self._shots.put(None, timeout=0.05)
                break
        if self.microphone:
            self.microphone.close()

    def wait(self) -> None:
        self._encoding.wait(None)

    def _note(self, frame: Frame) -> None:
        if frame.showing and frame.showing.begun:
            self._last = frame

    def _number_at(self, now: float) -> int:
        return 0 if self.empty else int(self.length(now) * FPS)

    def _without_pauses(self, seconds: float) -> float:
        return seconds - sum(max(0, min(stop, seconds) - pause) for pause, stop in self._pauses)

    def _chunks(self) -> Iterator[Chunk]:
        self.collect_sound()
        while self._sound:
            yield self._sound.popleft()

    def _encode(self) -> None:
        video = None
        subtitler = Subtitler(self.path.with_suffix(".vtt"))
        soundtrack = Soundtrack()
        recipe = ""
        number = -1
        try:
            from sandbox.capture.video import Video  # loading FFmpeg would stall a frame

            for shot in iter(self._shots.get, None):
                if shot.number // FPS != number // FPS:
                    recipe = recipe_text(shot.run)
                    video = video or Video(self.path, self.size, FPS, recipe, live=True)
                    video.update(recipe)
                assert video
                number = shot.number
                video.write(shot.pixels, number)
                subtitler.see(shot.frame, number / FPS)
                video.write_sound(soundtrack.flow(self._chunks(), number / FPS))
            if video:
                length = (number + 1) / FPS
                video.update(recipe)  # which makes the folder again, if it has gone
                subtitler.end(length)
                video.write_sound(soundtrack.end(self._chunks(), length))
                self.remark = video.finish(
                    recipe_text(self._last),
                    subtitler.chapters,
                    subtitler.subtitles,
                    sound=bool(self.microphone),
                )
        except Exception as error:
            self.error = describe(error)
            subtitler.end((number + 1) / FPS)
            if video:
                video.abandon(recipe)
