"""Every scene at its defaults: on screen, while recording, and rendered offline."""

import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
import pygame

from sandbox.capture.recorder import FPS
from sandbox.capture.studio import Studio
from sandbox.cli.doctor import FULL_HD, time_frames
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.player.frame import Look
from sandbox.player.session import Session
from scenes import SCENES
from tests.support.clips import times
from tests.support.lecturer import Lecturer

SECONDS = 4


def recording(name, folder, key="v"):
    """Frames a second that reach the file, and the longest wait for a key, in the real loop."""
    sys.setswitchinterval(0.0005)
    lecturer, pacer = Lecturer(folder, FULL_HD), pygame.Clock()
    app, ticks = lecturer.open(name).press("space").app, [perf_counter()]
    app.now = ticks[0]
    lecturer.tap(key)
    while ticks[-1] < ticks[0] + SECONDS:
        ticks.append(perf_counter())
        lecturer.desk.tick(ticks[-1] - ticks[-2], ticks[-1])
        lecturer.desk.paint(lecturer.surface)
        pacer.tick(60)
    app.close()
    [clip] = folder.glob("*.mp4")
    return sum(time >= 1 for time in times(clip)) / (SECONDS - 1), np.diff(ticks).max() * 1000


def offline(recipe, folder):
    """Seconds of 720p video for each second of work."""
    began = perf_counter()
    studio = Studio(Session(recipe), Look(), (1280, 720))
    studio.clip(folder / "a.mp4", studio.film(FPS, SECONDS), FPS)
    return SECONDS / (perf_counter() - began)


def report():
    print("scene       median ms  95% ms  recorded fps  longest frame ms  offline 720p")
    for name, scene in SCENES.items():
        recipe = Recipe((begin(scene, 0),))
        with tempfile.TemporaryDirectory() as folder:
            frame = time_frames(recipe)
            fps, longest = recording(name, Path(folder))
            speed = offline(recipe, Path(folder))
        shown = f"{frame['median_ms']:9.1f}{frame['p95_ms']:8.1f}"
        print(f"{name:12}{shown}{fps:14.1f}{longest:18.0f}{speed:13.1f}×")
