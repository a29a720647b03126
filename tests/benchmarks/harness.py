"""A workload is timed here and, in the same run, by a peer's script in another process."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from time import process_time

REPEATS = 3


@dataclass(frozen=True)
class Race:
    """`ours` sets up and returns a job; the job returns its work, counted as the peer counts."""

    work: str
    peer: str
    script: str  # the peer's, with its arguments
    target: float  # how many times as fast we mean to be
    ours: Callable[[], Callable[[], float]]


@dataclass(frozen=True)
class Load:
    """A scene pushed well past its defaults, and the frame rate that it should keep at 1080p."""

    scene: str
    hertz: int
    values: dict = field(default_factory=dict)
    preset: str = "default"


def our_rate(race):
    """Work in a second of processor time, the best of a few tries."""
    rates = []
    for _ in range(REPEATS):
        job = race.ours()
        start = process_time()
        rates.append(job() / (process_time() - start))
    return max(rates)


def peer_rate(race, folder, python):
    script, *arguments = race.script.split()
    done = subprocess.run([python, folder / script, *arguments], capture_output=True, check=True)
    report = json.loads(done.stdout.splitlines()[-1])
    return report["work"] / report["cpu_seconds"]
