"""Automata of many colours, at their defaults and on the largest torus."""

from tests.benchmarks.harness import Load

LOADS = [
    Load("colours", 60),
    Load("colours", 60, {"side": 512}),
    Load("colours", 30, {"side": 512, "rule": "majority", "neighbours": "eight", "colours": 24}),
]
