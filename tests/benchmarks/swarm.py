"""Particle swarm optimisation on Rastrigin's function, beside pyswarms and evosax."""

from tests.benchmarks.harness import Load, Race
from tests.benchmarks.simulating import simulating

PARTICLES, DIMENSIONS, STEPS = 1000, 30, 500
WORK = "PSO, Rastrigin, 1,000 × 30"
SIZE = f"--particles {PARTICLES} --dims {DIMENSIONS} --iterations {STEPS}"
VALUES = {"goal": "rastrigin", "particles": PARTICLES, "dimensions": DIMENSIONS}

rastrigin = simulating("swarm", STEPS, PARTICLES, VALUES)

RACES = [
    Race(WORK, "pyswarms", f"pso_pyswarms.py {SIZE}", 2, rastrigin),
    Race(WORK, "evosax in 64 bits", f"pso_evosax.py {SIZE} --bits 64", 0.5, rastrigin),
    Race(WORK, "evosax in 32 bits", f"pso_evosax.py {SIZE}", 0.2, rastrigin),
]
LOADS = [Load("swarm", 60, VALUES)]
