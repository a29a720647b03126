"""Every scene with its numbers at the bottom, then the top: all under each choice, then singly."""

import json
import os
import subprocess
from time import perf_counter

from scenes import SCENES
from tests.benchmarks.harness import scenes
from tests.support.commands import LAUNCH


def settings(scene):
    specs = scene.params.specs().values()
    choices = [[spec.flag, choice] for spec in specs for choice in spec.choices[1:]]
    for end in 0, 1:
        numbers = [word for s in specs if s.numeric for word in (s.flag, str(s.bounds[end]))]
        yield from (numbers + choice for choice in [[], *choices])
        yield from ([s.flag, str(s.bounds[end])] for s in specs if s.numeric)


def attempt(name, flags):
    """The exit status, seconds and peak megabytes of two steps. A child starts at its parent's."""
    began, command = perf_counter(), [*LAUNCH, "simulate", name, "--steps", "2", "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    status = os.waitstatus_to_exitcode(status)
    assert status == 2 or (status == 0 and json.loads(printed)), (name, flags, status)
    return status, perf_counter() - began, usage.ru_maxrss / 1024


def report(options):
    for name in scenes(options):
        scene = SCENES[name]
        statuses, seconds, peaks = zip(*(attempt(name, f) for f in settings(scene)), strict=True)
        tally = f"{statuses.count(0)} run, {statuses.count(2)} refused"
        print(f"{name} at its extremes: {tally}; at most {max(seconds):.1f} s, {max(peaks):.0f} MB")
