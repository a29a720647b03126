"""Rule 30 on a ring, from one live cell."""

from numpy.random import default_rng

from sandbox.kernels import elementary
from tests.benchmarks.harness import Load, Race

WIDTH, ROWS = 10_000, 5000


def rule_30():
    params, rng = elementary.Params(rule=30, width=WIDTH, edges="wrap"), default_rng(0)

    def job():
        state = elementary.init(params, rng)
        for _ in range(ROWS):
            state = elementary.step(state, params, rng)
            elementary.metrics(state, params)
        return WIDTH * ROWS

    return job


SCRIPT = f"eca_cellpylib.py --width {WIDTH} --rows 200"
RACES = [Race("Rule 30, 10,000 wide", "CellPyLib", SCRIPT, 50, rule_30)]
LOADS = [Load("elementary", 60), Load("elementary", 60, {"rule": 30, "width": WIDTH})]
