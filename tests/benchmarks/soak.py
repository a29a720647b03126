"""Memory over three lectures' worth of frames, recording throughout. Linux only."""

import os
import tempfile
from itertools import cycle
from pathlib import Path

from scenes import SCENES
from tests.support.commands import eventually
from tests.support.lecturer import Lecturer

MINUTES, FPS, SIZE = 150, 30, (1280, 720)
TURN = 30  # seconds on each scene; five rounds of them fill a lecture


def resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def report():
    with tempfile.TemporaryDirectory() as folder:
        lecturer, scenes, peak = Lecturer(Path(folder), SIZE), cycle(SCENES.values()), 0
        app = lecturer.frame().press("v").app
        for turn in range(1, MINUTES * 60 // TURN + 1):
            app.player.switch(next(scenes))
            if lecturer.session.playback.done:
                lecturer.press("n")
            for _ in range(TURN * FPS):
                eventually(app.captures.recorder.has_room)
                lecturer.frame(1 / FPS)
            peak = max(peak, resident())
            if turn % len(SCENES) == 0:
                print(f"Minute {turn * TURN // 60}: {resident()} MB, at most {peak} MB")
        app.close()
