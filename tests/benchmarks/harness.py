"""What the groups share: a process of one's own, a verdict, and the rules of a race."""

import json
import shlex
import subprocess
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from time import process_time

import psutil

from scenes import SCENES
from tests.support.commands import paperbag

PEERS = Path(__file__).resolve().parent / "peers"


@dataclass(frozen=True)
class Race:
    work: str
    peer: str
    target: float  # how many times as fast we mean to be
    script: str  # the peer's, with its arguments
    words: str  # ours, after `simulate`
    count: Callable[[dict], float]  # the work in our report, as the peer counts work
    prepare: Callable[[], object] = lambda: None  # writes the files that either side reads
    laps: int = 1  # some scripts run several times and give their best; then so do we


def afresh(function, *arguments):
    """In a new process, where nothing is cached and no memory has been used."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def children_seconds():
    """Of the processes in which users' files run. psutil would round it to 10 ms."""
    folders = [Path(f"/proc/{child.pid}") for child in psutil.Process().children(recursive=True)]
    threads = [thread for folder in folders for thread in folder.glob("task/*/schedstat")]
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def cost(function, *arguments):
    """Seconds of processor time."""
    began = process_time()
    function(*arguments)
    return process_time() - began


def scenes(options):
    return [name for name in SCENES if options.only in name]


def verdict(target, met):
    return f"(target {target})" if met else f"(target {target}, SHORT)"


def their_try(script, options):
    name, *arguments = script.split()
    command = [options.python, PEERS / name, *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def our_try(words, laps=1):
    """The `simulate` command, from its words to its report. Neither side's imports are timed."""
    return afresh(_simulate, shlex.split(words), laps)


def _simulate(words, laps):
    assert paperbag("simulate", words[0], "--help").status == 0  # imports the scene
    reports = []
    for _ in range(laps):
        children = children_seconds()
        began = process_time()
        report = paperbag("simulate", *words, "--seed=0", "--json").json
        own = process_time() - began
        reports.append(report | {"cpu_seconds": own + children_seconds() - children})
    return min(reports, key=lambda report: report["cpu_seconds"])


def run_race(race, options):
    """The sides take turns, each try in a new process, and each side's best rate counts."""
    race.prepare()
    ours, theirs = [], []
    for _ in range(options.tries):
        report = our_try(race.words, race.laps)
        ours.append(race.count(report) / report["cpu_seconds"])
        seconds = report["cpu_seconds"]
        report = their_try(race.script, options)
        theirs.append(report["work"] / report["cpu_seconds"])
    ratio = max(ours) / max(theirs)
    figure = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
    outcome = "we win" if ratio >= 1 else "we lose"
    target = verdict(f"{race.target:,.4g}×", ratio >= race.target)
    return f"{race.work}: {figure}× {race.peer}, {outcome} {target}; our last try {seconds:.2f} s"
