"""Rule 30 on a ring, from one live cell, as `simulate` plays it."""

from collections import deque

from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import Load, Race

WIDTH, ROWS = 10_000, 5000


def rule_30():
    run = begin(SCENES["elementary"], 0, values={"rule": 30, "width": WIDTH, "edges": "wrap"})
    return lambda: WIDTH * deque(run.play(ROWS), maxlen=1)[0].step


SCRIPT = f"eca_cellpylib.py --width {WIDTH} --rows 200"
RACES = [Race("Rule 30, 10,000 wide", "CellPyLib", SCRIPT, 200, rule_30)]
LOADS = [Load("elementary", 60), Load("elementary", 60, {"rule": 30, "width": WIDTH})]
