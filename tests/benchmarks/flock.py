"""The largest flock, beside the same rule on scipy's k-d tree."""

from tests.benchmarks.harness import Load, Race
from tests.benchmarks.simulating import simulating

PARTICLES, STEPS = 2000, 100

RACES = [
    Race(
        "Flock of 2,000",
        "scipy's k-d tree",
        f"flock_scipy.py --particles {PARTICLES} --steps {STEPS}",
        0.25,
        simulating("flock", STEPS, PARTICLES, {"particles": PARTICLES}),
    )
]
LOADS = [Load("flock", 60), Load("flock", 30, {"particles": PARTICLES})]
