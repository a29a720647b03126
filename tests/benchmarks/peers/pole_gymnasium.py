"""The episodes in a file, each a table of 162 bits and a start, on CartPole-v1 one at a time."""

import json
import sys
from bisect import bisect_left
from math import radians
from time import process_time

import gymnasium
import numpy as np

ANGLES = [radians(degrees) for degrees in (-6, -1, 0, 1, 6)]
CUTS = [-0.8, 0.8], [-0.5, 0.5], ANGLES, [radians(-50), radians(50)]


def survival(env, table, start):
    env.reset()
    env.unwrapped.state = percepts = start
    steps = 0
    while True:
        box = 0
        for cuts, percept in zip(CUTS, percepts.tolist(), strict=True):
            box = box * (len(cuts) + 1) + bisect_left(cuts, percept)
        percepts, _, failed, timed_out, _ = env.step(table[box])
        steps += not failed
        if failed or timed_out:
            return steps


episodes = np.load(sys.argv[1])
tables, starts = episodes["tables"].tolist(), episodes["starts"]
env = gymnasium.make("CartPole-v1")
began = process_time()
work = sum(survival(env, table, start) for table, start in zip(tables, starts, strict=True))
print(json.dumps({"work": work, "cpu_seconds": process_time() - began}))
