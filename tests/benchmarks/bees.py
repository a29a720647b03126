"""The usual hive, and the largest."""

from tests.benchmarks.harness import Load

LOADS = [Load("bees", 60), Load("bees", 30, {"workers": 200, "inactive": 100, "scouts": 100})]
