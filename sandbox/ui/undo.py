"""Whatever was on screen before something replaced it."""

from collections import deque
from dataclasses import dataclass, replace

from sandbox.core.timeline import Timeline
from sandbox.core.view import View
from sandbox.ui.stepper import AnyTimeline

DEPTH = 20
READY = 5  # the latest come back at once, and older ones are replayed
BUDGET = 1 << 19  # bytes of checkpoints for each timeline that is ready


@dataclass(frozen=True)
class Kept:
    timelines: list[AnyTimeline]
    step: int
    presets: list[str]
    selected: int
    view: View
    unsaved: bool  # it has mouse edits that no file holds


class Undo:
    def __init__(self) -> None:
        self._stack: deque[Kept] = deque(maxlen=DEPTH)
        self._gesture: object = None

    def push(self, kept: Kept, gesture: object) -> None:
        """Only the first change of a gesture is kept, so that a whole drag is undone at once."""
        if gesture is None or gesture != self._gesture:
            timelines = [timeline.fork() for timeline in kept.timelines]
            for timeline in timelines:
                timeline.checkpoints.limit(BUDGET)
            self._stack.append(replace(kept, timelines=timelines))
            self._gesture = gesture
            self.shed(READY)

    def shed(self, ready: int) -> None:
        """Of all but the latest few, keep only the runs: states and history follow from them."""
        for at in range(len(self._stack) - ready):
            kept = self._stack[at]
            self._stack[at] = replace(kept, timelines=[Timeline(t.run) for t in kept.timelines])

    def pop(self) -> Kept | None:
        self._gesture = None
        return self._stack.pop() if self._stack else None

    def mark_saved(self) -> None:
        self._stack = deque((replace(kept, unsaved=False) for kept in self._stack), DEPTH)
