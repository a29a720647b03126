"""The runs that were on screen before something replaced them."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from sandbox.core.run import AnyRun
from sandbox.core.states import weight
from sandbox.core.timeline import AnyTimeline, Timeline
from sandbox.core.view import View

DEPTH = 20
READY = 5  # the latest come back at once, and older ones are replayed
READY_BYTES = 16 << 20  # fewer are ready if their states weigh more than this together
BUDGET = 1 << 19  # bytes of checkpoints for each timeline that is ready


@dataclass(frozen=True)
class Entry:
    timelines: tuple[AnyTimeline, ...]
    step: int
    selected: int
    view: View
    by_hand: bool  # what replaced it was a stroke, or typed text


class Undo:
    def __init__(self) -> None:
        self._stack: deque[Entry] = deque(maxlen=DEPTH)
        self._gesture: object = None  # that is going on
        self._kept_for: object = None  # the gesture of the latest entry

    def begin_gesture(self) -> None:
        """Only the first change of a gesture is kept, so that a whole drag is undone at once."""
        self._gesture = object()

    def end_gesture(self) -> None:
        self._gesture = None

    def push(self, entry: Entry) -> None:
        if self._gesture is not None and self._gesture is self._kept_for:
            return
        self._kept_for = self._gesture
        timelines = tuple(timeline.fork() for timeline in entry.timelines)
        for timeline in timelines:
            timeline.checkpoints.limit(BUDGET, timeline.step)
            timeline.checkpoints.forget_near()
        self._stack.append(replace(entry, timelines=timelines))
        size = 1 + sum(weight(timeline.now.state) for timeline in timelines if timeline.now)
        self.release_states(max(1, min(READY_BYTES // size, READY)))

    def release_states(self, ready: int) -> None:
        """For all but the latest few, keep only the runs. Their states can be replayed."""
        for at in range(len(self._stack) - ready):
            entry = self._stack[at]
            bare = tuple(Timeline(timeline.run) for timeline in entry.timelines)
            self._stack[at] = replace(entry, timelines=bare)

    def revise(self, revised: Callable[[AnyRun], AnyRun]) -> None:
        """For a later version of the scene."""
        for at, entry in enumerate(list(self._stack)):
            timelines = tuple(Timeline(revised(timeline.run)) for timeline in entry.timelines)
            self._stack[at] = replace(entry, timelines=timelines, view=View())

    def pop(self) -> Entry | None:
        self._kept_for = None
        return self._stack.pop() if self._stack else None
