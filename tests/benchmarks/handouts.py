"""A 24-cue handout, and an export on one core and on two. The machine must be otherwise idle."""

import hashlib
import os
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter

from scenes import SCENES
from tests.support.commands import LAUNCH

CUES = 24
CLIP = 3  # seconds


def write_lecture(path):
    """A few seconds of each scene in turn."""
    cues = ["format = 2"]
    for scene in list(SCENES.values())[:CUES]:
        until = max(1, round(CLIP * scene.pace(scene.prepare(scene.params()))))
        cues.append(f'[[cue]]\nscene = "{scene.name}"\ncaption = "A caption"\nuntil = {until}')
    path.write_text("\n".join(cues))
    return path


def seconds(cores, *words):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    began = perf_counter()
    subprocess.run(
        [*LAUNCH, "present", *words],
        check=True,
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    return perf_counter() - began


def digests(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).digest() for path in folder.rglob("*.*")}


def report(options):
    if not hasattr(os, "sched_setaffinity"):
        print("Handouts and exports: not timed, since only Linux can hold a process to a core")
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lecture = write_lecture(folder / "talk.toml")
        taken = seconds(2, lecture, "--handout", folder / "handout.pdf")
        print(f"A handout of {CUES} scenes: {taken:.1f} s (target 10)")
        one, two = (seconds(n, lecture, "--export", folder / str(n)) for n in (1, 2))
        files = "the same" if digests(folder / "1") == digests(folder / "2") else "DIFFERENT"
        print(f"Its export: {one:.0f} s on one core and {two:.0f} s on two", end=", ")
        print(f"{one / two:.2f}× (target 1.7), with {files} files")
