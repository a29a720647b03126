"""The walker and its race on screen, while generations are bred."""

from tests.benchmarks.harness import Load

RACES = []
LOADS = [Load("walker", 60), Load("walker", 60, {"population": 2000}, "heavy")]
