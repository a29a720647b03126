"""Memory in the real window, recording with voice through every scene in turn, in real time."""

from itertools import cycle, islice

from scenes import SCENES
from tests.benchmarks.recording import stamps
from tests.benchmarks.screen import loop, megabytes, play, plug_in_microphone, real_screen

LONGEST_TURN = 30  # seconds on a scene; a short soak hurries, so as to visit them all


def report(options):
    seconds = min(LONGEST_TURN, options.minutes * 60 / len(SCENES))
    turns = round(options.minutes * 60 / seconds)
    plug_in_microphone()
    with real_screen((1280, 720)) as screen:
        loop(screen, 0.5)
        screen.ui.perform("shift+v")
        for turn, name in enumerate(islice(cycle(SCENES), turns), 1):
            play(screen, name)
            loop(screen, seconds)
            if turn % 5 == 0:
                now, peak = megabytes()
                print(f"Minute {turn * seconds / 60:.1f}: {now} MB, at most {peak} MB")
        clip = screen.ui.app.captures.recorder.path
    video, audio = stamps(clip, "video"), stamps(clip, "audio")
    print(
        f"The clip has {video.max():.1f} s of picture, at {len(video) / video.max():.1f} frames a "
        f"second, and {audio.max():.1f} s of sound, in {clip.stat().st_size >> 20} MB"
    )
