"""The largest colony on the largest grid."""

from tests.benchmarks.harness import Load

LOADS = [Load("ants", 30, {"width": 40, "height": 30, "ants": 200})]
