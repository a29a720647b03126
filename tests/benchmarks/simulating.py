"""Our side of a race, run as users run it."""

import json
from contextlib import redirect_stdout
from io import StringIO

from sandbox.cli import simulate
from scenes import SCENES


def simulating(scene, steps, work_per_step, values):
    """For `Race.ours`: the `simulate` command, from its words to its report."""
    flags = [f"--{name}={value}" for name, value in values.items()]

    def job():
        with redirect_stdout(StringIO()) as report:
            simulate.run([scene, f"--steps={steps}", "--seed=0", "--json", *flags], SCENES)
        return json.loads(report.getvalue())["steps"] * work_per_step

    return lambda: job
