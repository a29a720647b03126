"""Particle swarm optimisation on Rastrigin's function, beside pyswarms."""

from numpy.random import default_rng

from sandbox.kernels import swarm
from tests.benchmarks.harness import Load, Race

PARTICLES, DIMENSIONS, STEPS = 1000, 30, 500


def rastrigin():
    params = swarm.Params(goal="rastrigin", particles=PARTICLES, dimensions=DIMENSIONS)
    rng = default_rng(0)

    def job():
        state = swarm.init(params, rng)
        for _ in range(STEPS):
            state = swarm.step(state, params, rng)
        return PARTICLES * STEPS

    return job


RACES = [
    Race(
        "PSO, Rastrigin, 1,000 × 30",
        "pyswarms",
        f"pso_pyswarms.py --particles {PARTICLES} --dims {DIMENSIONS} --iterations {STEPS}",
        1.5,
        rastrigin,
    )
]
LOADS = [Load("swarm", 60, {"goal": "rastrigin", "particles": PARTICLES, "dimensions": DIMENSIONS})]
