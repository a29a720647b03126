"""The metrics of a run so far, in bounded memory."""

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.kernel import Metrics

CAPACITY = 4096


class History:
    """Row i holds step i × stride. When the rows run out, every other one goes."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._rows = np.empty((0, 0))
        self._count = 0
        self._stride = 1

    def record(self, step: int, metrics: Metrics) -> None:
        if not self._names:
            self._names = list(metrics)
            self._rows = np.empty((CAPACITY, len(metrics)))
        if step != self._count * self._stride:
            return
        if self._count == CAPACITY:
            self._rows[: CAPACITY // 2] = self._rows[::2].copy()
            self._count, self._stride = CAPACITY // 2, self._stride * 2
        self._rows[self._count] = [metrics[name] for name in self._names]  # None becomes NaN
        self._count += 1

    def forget_from(self, step: int) -> None:
        self._count = self._rows_before(step)

    def series(self, name: str, step: int, latest: float | None) -> tuple[Floats, Floats]:
        """Steps and values up to `step`, whose own value is `latest`. NaN marks no value."""
        count = self._rows_before(step)
        values = self._rows[:count, self._names.index(name)]
        steps = np.append(np.arange(count, dtype=float) * self._stride, step)
        return steps, np.append(values, np.nan if latest is None else latest)

    def _rows_before(self, step: int) -> int:
        return min(self._count, -(-step // self._stride))
