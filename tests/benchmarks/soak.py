"""A long lecture in the real window, recorded with voice: its memory, and its sound's timing.

The lecturer turns the pages of a deck and draws on them. After every few pages comes a scene,
which is either built in or a user's file that is saved again while it runs.
"""

import re
import shutil
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from time import perf_counter, process_time

import av
import numpy as np

from sandbox.capture.recorder import FPS
from sandbox.capture.video import Video
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.devices.memory import release_free_memory
from sandbox.devices.microphone import RATE
from sandbox.formats.files import asset
from sandbox.formats.lectures import read_lecture
from sandbox.player.prompt import YES
from scenes import SCENES
from tests.benchmarks.harness import afresh, verdict
from tests.benchmarks.lectures import long_deck
from tests.benchmarks.recording import stamps
from tests.benchmarks.screen import Voice, loop, real_screen, wait_for

PAGE_SECONDS = 11
PAGES_BETWEEN_SCENES = 3
SCENE_SECONDS = 1.5  # after each key
SCENE_KEYS = "e", "right", "escape", "shift+e", "escape", "a", "shift+a"
REPORT_MINUTES = 5
SETTLING_MINUTES = 30
SIGNALS = 6  # beeps, each with a blank screen, by which sound and picture are compared


class Lecturer:
    def __init__(self, screen, hurry):
        self.screen = screen
        self.ui = screen.ui
        self.player = screen.ui.player
        self.hurry = hurry
        self.rng = np.random.default_rng(0)

    def wait(self, seconds):
        loop(self.screen, seconds / self.hurry)

    def turn_page(self):
        presenter = self.player.presenter
        presenter.go_to((presenter.index + 1) % len(presenter.lecture.cues))
        self.wait(PAGE_SECONDS / 2)
        self.ui.perform("ctrl+p")
        for _ in range(self.rng.integers(6)):
            self.draw_stroke()
        self.ui.perform("ctrl+p")
        self.wait(PAGE_SECONDS / 2)

    def draw_stroke(self):
        start = self.rng.uniform(0.3, 0.7, 2) * self.ui.size
        first, *rest = map(tuple, (start + self.rng.normal(0, 8, (20, 2)).cumsum(axis=0)).tolist())
        self.wait(0.1)
        self.ui.mouse.press(first, other=False)
        for pixel in rest:
            self.ui.mouse.move(pixel)
            self.wait(0.01)
        self.ui.mouse.release(rest[-1])
        self.ui.mouse.leave()

    def show_scene(self, scene):
        run = begin(scene, int(self.rng.integers(1000)))
        self.player.show(Recipe((run,)), paused=False)
        self.wait(2 * SCENE_SECONDS)
        for key in SCENE_KEYS:
            with self.player.messages.report_errors():  # a scene may have no Explain
                self.ui.perform(key)
            self.wait(SCENE_SECONDS)

    def show_file(self, example):
        path = Path(example.name).resolve()
        shutil.copy(example, path)
        self.player.open(path)
        wait_for(self.screen, lambda: None, lambda: self.player.prompt or self._shows(path))
        self.player.answer(YES)
        wait_for(self.screen, lambda: None, lambda: self._shows(path))
        for save in range(3):
            self.wait(2 * SCENE_SECONDS)
            path.write_text(f"{example.read_text()}\n# Version {save}\n")
        self.wait(SCENE_SECONDS)

    def _shows(self, path):
        source = self.player.session and self.player.session.scene.source
        return source and source.path == path

    def lecture(self):
        """It never ends, and yields after each page or scene."""
        examples = cycle(sorted(asset("examples").glob("*.py")))
        scenes = cycle(SCENES.values())
        for turn in count(1):
            for _ in range(PAGES_BETWEEN_SCENES):
                yield self.turn_page()
            yield self.show_scene(next(scenes)) if turn % 5 else self.show_file(next(examples))

    def signal(self, voice):
        """Blank the screen and beep together, several times. Returns about when, in the video."""
        self.turn_page()
        times = []
        for _ in range(SIGNALS):
            loop(self.screen, 1 + self.rng.random() / 10)
            voice.beeped = perf_counter()
            times.append(self.ui.app.captures.recorder.length(voice.beeped))
            self.player.set_appearance(blank=True)
            loop(self.screen, 0.5)
            self.player.set_appearance(blank=False)
        loop(self.screen, 1)
        return times


def resident_megabytes(process="self", field="Rss"):
    """With its children, but for the X server. Libraries and pages that they share count once."""
    folder = Path("/proc", process)
    with suppress(OSError, TypeError):  # it has just ended
        if "Xvfb" not in (folder / "comm").read_text():
            own = re.search(rf"\n{field}:\s*(\d+)", (folder / "smaps_rollup").read_text())[1]
            lists = folder.glob("task/*/children")
            children = [child for each in lists for child in each.read_text().split()]
            return int(own) / 1024 + sum(resident_megabytes(c, "Pss_Anon") for c in children)
    return 0


def sound_delay(clip, about):
    """Milliseconds from the first blank picture near that time to the start of the beep."""
    start = about - 0.5
    with av.open(str(clip)) as container:
        container.seek(int(start * av.time_base))
        pictures = (each for each in container.decode(video=0) if each.time > start)
        blank = next(each.time for each in pictures if each.to_ndarray(format="gray").std() < 1)
        container.seek(int(start * av.time_base))
        for piece in container.decode(audio=0):
            loud = np.flatnonzero(np.abs(piece.to_ndarray()[0]) > 0.5)
            if piece.time > start and len(loud):
                return 1000 * (piece.time + loud[0] / RATE - blank)
    return np.nan


def index_growth():
    """Megabytes an hour. The index has an entry for each picture, however small, and for sound."""
    video = Video(Path("index.mp4"), (64, 64), FPS, "", live=True)
    picture = np.zeros((64, 64, 4), np.uint8)
    sound = np.random.default_rng(0).normal(0, 0.02, RATE // FPS).astype(np.float32)
    sizes = []
    for minute in range(31):
        for frame in range(60 * FPS):
            video.write(picture, 60 * FPS * minute + frame)
            video.write_sound([sound])
        release_free_memory()
        sizes.append(resident_megabytes())
    return 2 * (sizes[-1] - sizes[0])


def watch_memory(lecture, minutes, hurry):
    """Memory is read after each page or scene. Returns the most that was in use.

    The rise is that of private memory, since the system takes back libraries' pages at any time.
    """
    most = 0
    settled = {}  # the median of private memory, by minute
    start = perf_counter()
    for minute in range(REPORT_MINUTES, minutes + 1, REPORT_MINUTES):
        began, cpu = perf_counter(), process_time()
        sizes, private = [], []
        while not sizes or perf_counter() < start + 60 * minute / hurry:
            next(lecture)
            sizes.append(resident_megabytes())
            private.append(resident_megabytes(field="Pss_Anon"))
        most = max(most, *sizes)
        if minute > SETTLING_MINUTES:
            settled[minute] = np.median(private)
        share = (process_time() - cpu) / (perf_counter() - began)
        print(
            f"Minute {minute}: {np.median(sizes):.0f} MB (from {min(sizes):.0f} to "
            f"{max(sizes):.0f}), {np.median(private):.0f} MB of it private, "
            f"and {share:.0%} of a core"
        )
    if len(settled) > 1:
        slope = np.polyfit(list(settled), list(settled.values()), 1)[0]
        print(
            f"After minute {SETTLING_MINUTES}, private memory rose by {60 * slope:.0f} MB an hour"
        )
    return most


def report(options):
    with real_screen() as screen:
        voice = Voice()
        lecturer = Lecturer(screen, options.hurry)
        screen.ui.player.present(read_lecture(options.deck or long_deck(), SCENES, quick=True))
        screen.ui.app.assignment.console = True
        loop(screen, 1)
        screen.ui.perform("shift+v")
        first = lecturer.signal(voice)
        most = watch_memory(lecturer.lecture(), options.minutes, options.hurry)
        last = lecturer.signal(voice)
        clip = screen.ui.app.captures.recorder.path
    print(f"At most {most:.0f} MB", verdict(500, most < 500))
    print(f"The video's index alone grows by {afresh(index_growth):.0f} MB an hour")
    video, audio = stamps(clip, "video"), stamps(clip, "audio")
    print(
        f"The clip has {video.max():.2f} s of picture, at {len(video) / video.max():.1f} frames a "
        f"second, and {audio.max():.2f} s of sound, in {clip.stat().st_size >> 20} MB"
    )
    for name, times in ("start", first), ("end", last):
        delays = [round(sound_delay(clip, about)) for about in times]
        middle = np.median(delays)
        target = verdict(40, abs(middle) <= 40)
        print(f"At the {name}, sound follows picture by {middle:.0f} ms {target}, of {delays}")
