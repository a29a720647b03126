"""The learnt line, at its defaults and with the most points."""

from tests.benchmarks.harness import Load

LOADS = [Load("boundary", 60), Load("boundary", 60, {"points": 1000, "data": "overlap"})]
