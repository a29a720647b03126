"""Steps timelines on another thread, so that a slow step never freezes the keys."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from itertools import zip_longest
from time import perf_counter
from typing import Any

from sandbox.core.moment import Snapshot
from sandbox.core.timeline import Timeline
from sandbox.ui.job import in_background

AnyTimeline = Timeline[Any, Any]
Round = tuple[Snapshot[Any, Any] | None, ...]  # one step of every twin that is still going
Batch = tuple[list[Round], Exception | None]

SHARE = 0.75  # of the wait is spent stepping, so that the last step usually ends within it


class Stepper:
    def __init__(self) -> None:
        self._job: Future[Batch] | None = None
        self._begun_from: list[object] = []

    def advance(self, timelines: Sequence[AnyTimeline], goal: int, patience: float) -> bool:
        """Move toward `goal`, waiting `patience` seconds at most. True if a batch came in."""
        if self._job is None:
            rounds = zip_longest(*(timeline.way_to(goal) for timeline in timelines))
            self._begun_from = _positions(timelines)
            self._job = in_background(lambda: _work(rounds, patience * SHARE))
        if not wait([self._job], patience).done:
            return False
        (batch, error), self._job = self._job.result(), None
        if list(map(id, self._begun_from)) != list(map(id, _positions(timelines))):
            return False  # the user changed the run meanwhile
        for snapshots in batch:
            for timeline, snapshot in zip(timelines, snapshots, strict=True):
                if snapshot and _on_the_way(snapshot.step, timeline, goal):
                    timeline.arrive(snapshot)
        if error:
            raise error
        return True


def _on_the_way(step: int, timeline: AnyTimeline, goal: int) -> bool:
    """The goal may have moved since the work began: a rewind may even have been called off."""
    return step <= goal and not (timeline.now and step < timeline.now.step <= goal)


def _positions(timelines: Sequence[AnyTimeline]) -> list[object]:
    return [part for timeline in timelines for part in (timeline.run, timeline.now)]


def _work(rounds: Iterator[Round], seconds: float) -> Batch:
    deadline, batch = perf_counter() + seconds, list[Round]()
    try:
        for snapshots in rounds:
            batch.append(snapshots)
            if len(batch) > 1 and perf_counter() > deadline:  # the first is where we stood
                break
    except Exception as error:
        return batch, error
    return batch, None
