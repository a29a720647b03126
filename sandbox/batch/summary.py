"""A sweep in a few lines: for each setting, the share solved and the quartiles of one metric."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sandbox.batch.sweep import Row
from sandbox.core.words import number

MOST_LINES = 200
QUARTILES = {"median": 50, "lower quartile": 25, "upper quartile": 75}


@dataclass
class Tally:
    runs: int = 0
    solved: int | None = None
    errors: int = 0
    values: list[float] = field(default_factory=list)
    steps: list[float] = field(default_factory=list)


class Summary:
    def __init__(self, keys: Sequence[str], metric: str) -> None:
        """`keys` are the columns that tell the settings apart."""
        self._keys = keys
        self._metric = metric
        self._tallies: dict[tuple[str, ...], Tally] = {}

    def add(self, row: Row) -> None:
        tally = self._tallies.setdefault(tuple(str(row[key]) for key in self._keys), Tally())
        tally.runs += 1
        tally.errors += bool(row.get("error")) and "file" in self._keys
        if row.get("solved") is not None:
            tally.solved = (tally.solved or 0) + bool(row["solved"])
        if isinstance(value := row.get(self._metric), int | float):
            tally.values.append(value)
        if isinstance(steps := row.get("steps"), int):
            tally.steps.append(steps)

    def text(self) -> str:
        """Empty if there are no settings, or too many to read."""
        if not 0 < len(self._tallies) <= MOST_LINES:
            return ""
        tallies = self._tallies.values()
        columns = {key: [one[i] for one in self._tallies] for i, key in enumerate(self._keys)}
        columns["runs"] = [f"{tally.runs:,}" for tally in tallies]
        if any(tally.errors for tally in tallies):
            columns["errors"] = [f"{tally.errors:,}" for tally in tallies]
        if any(tally.solved is not None for tally in tallies):
            columns["solved"] = [f"{(tally.solved or 0) / tally.runs:.0%}" for tally in tallies]
        for name, percent in QUARTILES.items():
            heading = f"median {self._metric}" if name == "median" else name
            columns[heading] = [_percentile(tally.values, percent) for tally in tallies]
        steps = [_percentile(tally.steps, 50) for tally in tallies]
        if len(set(steps) - {"none"}) > 1:
            columns["median steps"] = steps
        padded = [
            [cell.ljust(max(map(len, [heading, *cells]))) for cell in [heading, *cells]]
            for heading, cells in columns.items()
        ]
        return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


def _percentile(values: list[float], percent: int) -> str:
    return number(float(np.percentile(values, percent)), 4).replace("−", "-") if values else "none"
