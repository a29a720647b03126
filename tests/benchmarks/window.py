"""The real window under Xvfb, with the flip counted: frames, rest, and going back. Linux only."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import pygame

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.player.frame import Look
from sandbox.window.app import App
from sandbox.window.commands.table import TABLE
from sandbox.window.desk import Desk
from sandbox.window.display import open_window
from sandbox.window.loop import Pacer
from sandbox.window.screens import Screens
from scenes import SCENES
from tests.benchmarks.soak import resident
from tests.support.desktop import virtual_display

SIZES = (1920, 1080), (3840, 2160)
SECONDS = 3
HEAVY = [
    ("brownian", {"particles": 1_000_000}, 120),
    ("salesman", {"cities": 1000}, 40),
    ("life", {"pattern": "soup", "width": 2048, "height": 2048}, 1000),
    ("robot", {"population": 10_000, "distinct": False}, 12),
]


@contextmanager
def real_screen(size):
    with virtual_display("{}x{}".format(*size)) as env, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DISPLAY=env["DISPLAY"], SDL_VIDEODRIVER="x11")
        pygame.display.quit()
        sys.setswitchinterval(0.0005)
        app = App(SCENES, Look(), Path(folder))
        try:
            yield Screens(Desk(app, TABLE), open_window("Paper Bag", size, 0))
        finally:
            app.close()
            pygame.display.quit()
            os.environ["SDL_VIDEODRIVER"] = "dummy"


def loop(screen, seconds, until=lambda: False, paced=True):
    """The milliseconds of work in each turn of the main loop."""
    pacer = Pacer()
    last = began = perf_counter()
    times = []
    while last < began + seconds and not (times and until()):
        now = perf_counter()
        pygame.event.get()
        screen.desk.tick(min(now - last, 0.1), now)
        painted = screen.show()
        times.append((perf_counter() - now) * 1000)
        last = now
        if paced:
            pacer.wait(painted)
    return times


def frames(screen, name):
    screen.desk.player.show(Recipe((begin(SCENES[name], 0),)), paused=False)
    return np.percentile(loop(screen, SECONDS)[5:], [50, 95])


def share_of_a_core(screen):
    loop(screen, SECONDS)
    began = process_time()
    loop(screen, SECONDS)
    return (process_time() - began) / SECONDS


def going_back(screen, presses, pause):
    """The longest wait for one of so many presses of ←, `pause` seconds apart."""
    playback = screen.desk.player.session.playback
    waits = []
    for _ in range(presses):
        loop(screen, pause)
        began = perf_counter()
        screen.desk.perform("left")
        loop(screen, 60, lambda: playback.arrived)
        waits.append((perf_counter() - began) * 1000)
    return max(waits)


def report():
    timed = {name: [] for name in SCENES}
    for size in SIZES:
        with real_screen(size) as screen:
            for name in SCENES:
                timed[name] += frames(screen, name).tolist()
    print("ms a frame  1080p: median   95%   4K: median   95%")
    for name, (a, b, c, d) in timed.items():
        print(f"{name:12}{a:13.1f}{b:6.1f}{c:13.1f}{d:6.1f}")
    with real_screen(SIZES[0]) as screen:
        player = screen.desk.player
        print(f"In the gallery: {share_of_a_core(screen):.1%} of a core")
        player.show(Recipe((begin(SCENES["nim"], 0),), 3))
        print(f"Paused: {share_of_a_core(screen):.1%} of a core")
        for name, values, step in HEAVY:
            session = player.show(Recipe((begin(SCENES[name], 0, values=values),), step))
            loop(screen, 120, lambda playback=session.playback: playback.arrived)
            first = going_back(screen, 1, 0)
            run_of = going_back(screen, 20, 0.5)
            player.switch(SCENES["nim"])
            player.switch(SCENES[name])
            print(
                f"← in {name} {values}: {first:.0f} ms; on coming back "
                f"{going_back(screen, 1, 0):.0f}; slowest of 20, two a second, {run_of:.0f}; "
                f"{resident()} MB"
            )
