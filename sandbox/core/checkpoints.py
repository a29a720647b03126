"""Snapshots to replay from, under a byte budget."""

from typing import Generic

from sandbox.core.kernel import P, S
from sandbox.core.moment import Snapshot
from sandbox.core.states import weight

MOST = 1024


class Checkpoints(Generic[P, S]):
    """Keeps every stride-th step, and doubles the stride whenever the budget is spent."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._stride = 1
        self._kept: dict[int, tuple[Snapshot[P, S], int]] = {}
        self.bytes = 0

    def offer(self, snapshot: Snapshot[P, S]) -> None:
        if snapshot.step % self._stride == 0 and snapshot.step not in self._kept:
            size = weight(snapshot.state) * (1 if snapshot.before is snapshot.state else 2)
            self._kept[snapshot.step] = snapshot, size
            self.bytes += size
            self.limit(self._budget)

    def limit(self, budget: int) -> None:
        """Thin out to fit. Step 0 always stays."""
        self._budget = budget
        while len(self._kept) > 1 and (self.bytes > budget or len(self._kept) > MOST):
            self._stride *= 2
            self._keep([step for step in self._kept if step % self._stride == 0])

    def widen(self, budget: int) -> None:
        """Start keeping densely again, as a run that was set aside comes back into use."""
        self._budget, self._stride = budget, 1

    def nearest(self, step: int) -> Snapshot[P, S] | None:
        """The latest at or before `step`."""
        earlier = [kept for kept in self._kept if kept <= step]
        return self._kept[max(earlier)][0] if earlier else None

    def forget_from(self, step: int) -> None:
        self._keep([kept for kept in self._kept if kept < step])

    def copy(self) -> "Checkpoints[P, S]":
        twin: Checkpoints[P, S] = Checkpoints(self._budget)
        twin._stride, twin._kept, twin.bytes = self._stride, dict(self._kept), self.bytes
        return twin

    def _keep(self, steps: list[int]) -> None:
        self._kept = {step: self._kept[step] for step in steps}
        self.bytes = sum(size for _, size in self._kept.values())
