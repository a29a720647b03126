"""A whole generation of pole, breeding and all, against its bare episodes on Gymnasium."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sandbox.core.seeds import generator
from sandbox.kernels import pole
from sandbox.kernels.pole.boxes import survival
from tests.benchmarks.harness import Load, Race
from tests.benchmarks.own import PEERS

FOLDER = TemporaryDirectory()
EPISODES = Path(FOLDER.name, "episodes.npz")  # ours, left for the peer
SCRIPT = f"{PEERS}/pole_gymnasium.py {EPISODES}"


def generation(number):
    params = pole.Params()
    state = pole.init(params, generator(0))
    for earlier in range(1, number):
        state = pole.step(state, params, generator(0, earlier))

    def breed():
        new = pole.step(state, params, generator(0, number))
        pole.metrics(new, params)
        return new

    new = breed()
    trials = [(new.genomes, new.trials[pole.SCORED]), (new.champion[None], new.trials[pole.FRESH])]
    episodes = [
        (table, start) for tables, starts in trials for table in tables for start in starts.T
    ]
    tables, starts = zip(*episodes, strict=True)
    np.savez(EPISODES, tables=tables, starts=starts)
    work = sum(int(survival(*trial).sum()) for trial in trials)

    def job():
        breed()
        return work

    return job


RACES = [
    Race(f"Pole, generation {number}", "Gymnasium", SCRIPT, 10, partial(generation, number))
    for number in (1, 4, 8)
]
LOADS = [Load("pole", 60)]
