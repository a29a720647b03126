"""Generations of 5,000 programs, scored and bred."""

from dataclasses import replace

import numpy as np

from sandbox.kernels import robot
from sandbox.kernels.robot.masks import assess
from sandbox.kernels.robot.rooms import Room
from tests.benchmarks.harness import Load, Race

GENERATIONS = 3
PEERS_ROOM = Room(
    (
        "############",
        *["#......##..#"] * 2,
        *["#..........#"] * 2,
        "###........#",
        "###......###",
        "#........###",
        "#..........#",
        *["#....##....#"] * 2,
        "############",
    )
)


def generations():
    """As the peer does: the first is grown beforehand, and only scored."""
    params = robot.Params(tournament=7, mutation=0, distinct=False)
    rng = np.random.default_rng(0)
    starts = tuple(rng.choice(PEERS_ROOM.free, params.starts, replace=False).tolist())
    first = replace(robot.init(params, rng), room=PEERS_ROOM, starts=starts)

    def job():
        fitness, behaviours = assess(first.genomes, PEERS_ROOM, starts, params.moves)
        state = replace(first, fitness=fitness, behaviours=behaviours)
        for _ in range(GENERATIONS - 1):
            state = robot.step(state, params, rng)
            robot.metrics(state, params)
        return GENERATIONS * params.population * params.starts * params.moves

    return job


RACES = [
    Race("GP, 5,000 programs", "DEAP", f"wall_deap.py --generations {GENERATIONS}", 12, generations)
]
LOADS = [Load("robot", 60), Load("robot", 60, {"population": 10_000}, "nilsson")]
