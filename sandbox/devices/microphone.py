"""A microphone: its sound in chunks with their times, its level, and whether it is working."""

import ctypes
import math
import os
import sys
from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pygame
from pygame._sdl2 import audio, sdl2

from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.core.tasks import Task

RATE = 48_000
CHUNK = 1024  # samples
BACKLOG = 60 * RATE // CHUNK  # chunks that can wait for the encoder
SILENCE = 1e-5  # below the hiss of any live input
FLOOR = -54  # decibels at the bottom of the meter
FALL = 0.9  # the meter's reading is multiplied by this with each chunk
STALLED = 1  # second with no chunk
MUTED = 1.5  # seconds of silence from the start
GATED = 15  # seconds of silence later on, since noise suppression silences every pause
REOPEN = 3  # seconds between tries at a device that has stalled


class Chunk(NamedTuple):
    samples: Array
    arrived: float  # seconds


@cache
def _start_audio() -> None:
    """This is done once. SDL counts these calls in one byte, and the 257th closes every device."""
    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    pygame.register_quit(_start_audio.cache_clear)


def microphone_names() -> list[str]:
    try:
        _start_audio()
        return audio.get_audio_device_names(True)
    except RuntimeError:  # there is no sound system
        return []


def _named(wanted: str, present: list[str]) -> str | None:
    """The full name of the device, or None for the system's default."""
    if not present:
        raise InputError("There is no microphone.")
    if not wanted or wanted in present:
        return wanted or None
    for name in present:
        if wanted.lower() in name.lower():
            return name
    raise InputError(f"There is no microphone {wanted!r}. Choose from: {', '.join(present)}.")


def _shut(device: audio.AudioDevice) -> None:
    """pygame's `close` keeps Python's lock while it waits for SDL's thread, which may need it."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else audio.__file__)
    sdl.SDL_CloseAudioDevice(device.deviceid)
    device.close()


def _leave_if_stuck(closing: Task[None]) -> None:
    """SDL would wait for the device for ever. It is safe to exit, as every file is finished."""
    if not closing.wait(1):
        os._exit(0)


class Microphone:
    """Its seconds count from when it was opened."""

    def __init__(self, wanted: str) -> None:
        """`wanted` is a part of its name, or "" for the default microphone."""
        self.trouble = ""
        self._wanted = wanted
        self._chunks: deque[Chunk] = deque(maxlen=BACKLOG)
        self._peak = 0.0
        self._arrived = 0.0  # the time of the latest chunk
        self._heard: float | None = None  # the time of the latest chunk that was not silent
        self._checked = 0.0
        self._reopened = 0.0
        self._began = perf_counter()
        self._present = microphone_names()
        self._device: audio.AudioDevice | None = self._open()
        self._began = perf_counter()  # opening can take a while

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    @property
    def level(self) -> float:
        """The meter's reading, from 0 to 1."""
        decibels = 20 * math.log10(max(self._peak, SILENCE))
        return 0 if self.trouble else min(1, max(0, 1 - decibels / FLOOR))

    def chunks(self, origin: float = 0) -> Iterator[Chunk]:
        """Those that came since the last call, timed from when `perf_counter` read `origin`."""
        while self._chunks:
            samples, arrived = self._chunks.popleft()
            yield Chunk(np.clip(np.nan_to_num(samples), -1, 1), self._began + arrived - origin)

    def news(self) -> str:
        """What the lecturer should be told, if anything has changed."""
        now = self.seconds
        if now - self._checked < 0.25:
            return ""
        held_up = now - self._checked > STALLED  # then the program stalled, and not the device
        self._checked = now
        trouble = self.trouble if held_up else self._diagnose(now)
        if trouble == self.trouble:
            return ""
        self.trouble = trouble
        if trouble:
            return f"The microphone {trouble}. The picture is still being recorded."
        return "The microphone is working again."

    def close(self) -> None:
        """It does not wait long, since a device that has stalled may never answer."""
        if self._device:
            closing = Task(partial(_shut, self._device))
            if not closing.wait(0.05):
                pygame.register_quit(partial(_leave_if_stuck, closing))
        self._device = None

    def _open(self) -> audio.AudioDevice:
        name = _named(self._wanted, self._present)
        try:
            device = audio.AudioDevice(name, True, RATE, audio.AUDIO_F32, 1, CHUNK, 0, self._hear)
        except RuntimeError as error:
            raise InputError(f"The microphone cannot be opened ({error}).") from error
        device.pause(0)
        return device

    def _reopen(self, now: float) -> None:
        self._reopened = now
        self.close()
        with suppress(InputError):
            self._device = self._open()

    def _hear(self, device: audio.AudioDevice, memory: memoryview) -> None:
        """This runs on SDL's thread, which loses sound if it is kept waiting.

        It avoids numpy, because each call gives up Python's lock and must wait for it again.
        """
        samples = array("f", bytes(memory))
        peak = min(1.0, max(0.0, *map(abs, samples)))
        self._arrived = self.seconds
        self._peak = max(peak, self._peak * FALL)
        if peak > SILENCE:
            self._heard = self._arrived
        self._chunks.append(Chunk(np.frombuffer(samples, np.float32), self._arrived))

    def _diagnose(self, now: float) -> str:
        quiet = now - (self._heard or 0)
        if self._heard is not None and quiet < 0.5:
            return ""
        # SDL goes on sending silence for a device that has gone.
        if (present := microphone_names()) != self._present:
            gone = set(self._present) - set(present)
            self._present = present
            self._reopen(now)
            if gone:
                return "has been unplugged"
        stalled = now - self._arrived > STALLED
        if stalled and now - self._reopened > REOPEN:
            self._reopen(now)
        if self.trouble:
            return self.trouble
        if stalled:
            return "has stopped answering"
        if quiet > (MUTED if self._heard is None else GATED):
            return "is silent. It may be muted, or this program may not have permission to use it"
        return ""
