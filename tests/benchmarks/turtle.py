"""The longest drawing and the largest crowd."""

from tests.benchmarks.harness import Load

LOADS = [Load("turtle", 30, {"depth": 14}, "dragon"), Load("turtle", 30, {"turtles": 100})]
