"""The classic ant, and one that is soon far from home."""

from tests.benchmarks.harness import Load

LOADS = [Load("langton", 60), Load("langton", 60, preset="quick-highway")]
