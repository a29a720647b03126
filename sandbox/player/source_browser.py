"""The position in the source view, which follows Explain's stage until the lecturer moves it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sandbox.core.errors import describe
from sandbox.core.moment import AnyMoment
from sandbox.core.run import AnyRun
from sandbox.core.tasks import Task
from sandbox.player.frame import ShownScene
from sandbox.player.source.excerpt import Excerpt, Stop
from sandbox.player.source.listing import Place
from sandbox.player.source.outline import Function, Outline, Spot, Trail
from sandbox.user_scenes import UserCodeError, time_limit

LONGEST_WAIT = 10  # seconds, for a picture in a file
LONGEST_TRACE = 0.8  # seconds


class SourceBrowser:
    def __init__(self) -> None:
        self._outline: Outline | None = None
        self._task: Task[Outline] | None = None
        self._asked: object = None  # what the latest job was for
        self._stage: object = None  # that was last followed
        self._spot: Spot | None = None  # of that stage
        self._excerpt = Excerpt()

    def excerpt(self, showing: ShownScene, timeout: float | None) -> Excerpt:
        if self._outline and self._outline.scene is not showing.scene:
            self.close()
            self._outline = None
            self._excerpt = Excerpt()
        timeout = LONGEST_WAIT if timeout is None else timeout
        if not self._outline:
            self._work_out(
                showing.scene, partial(showing.scene.call, Outline, showing.run), timeout
            )
        if self._outline and showing.begun:
            moment = showing.moments[showing.selected]
            # A run is traced once, and again for each step that is explained.
            about = (showing.run, moment.step) if showing.stages else moment.params
            self._work_out(about, partial(_traced_outline, showing.run, moment), timeout)
        if self._outline:
            self._follow(self._outline, showing)
        return self._excerpt

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._asked = None

    def _work_out(self, about: object, work: Callable[[], Outline], timeout: float) -> None:
        if about != self._asked:
            self.close()
            self._asked = about
            self._task = Task(work)
        task = self._task
        if not (task and task.wait(timeout)):
            return
        self._task = None
        try:
            self._outline = task.result()
        except Exception as error:
            self._excerpt = Excerpt(remark=describe(error))
        else:
            self._go(self._outline.again(self._excerpt.trail), self._excerpt.cursor)

    def _follow(self, outline: Outline, showing: ShownScene) -> None:
        stage = showing.view.stage
        name = None if stage is None else showing.stages[stage]
        explanation = showing.scene.explanation
        function = None
        if name and explanation and showing.moments:
            function = explanation.explained_function(showing.moments[showing.selected])
        followed = name and (name, outline, function)
        if followed == self._stage:
            return
        self._stage = followed
        self._spot = outline.find(name, showing.stages, function) if name else None
        self._go(self._spot.trail if self._spot else (outline.step,))

    def _go(self, trail: Trail, cursor: Stop | None = None) -> None:
        self._excerpt = Excerpt(trail, self._lit(trail[-1]), cursor)

    def _lit(self, function: Function) -> frozenset[int]:
        """The stage's lines or, on the way to them, the call that leads there."""
        if not (self._spot and function in self._spot.trail):
            return frozenset()
        trail, lines = self._spot
        if function is trail[-1]:
            return lines
        callee = trail[trail.index(function) + 1]
        return frozenset(stop.line for stop in _calls_to(function, callee))

    def move(self, by: int) -> None:
        """Move the cursor, which starts at the highlighted line."""
        excerpt = self._excerpt
        if not excerpt.trail:
            return
        stops = _stops(excerpt.trail[-1])
        if excerpt.cursor in stops:
            place = min(max(stops.index(excerpt.cursor) + by, 0), len(stops) - 1)
        else:
            place = next((i for i, stop in enumerate(stops) if stop.line in excerpt.lit), 0)
        self._excerpt = replace(excerpt, cursor=stops[place], top=None)

    def scroll(self, by: int, first: int, last: int) -> None:
        """`first` is the row that was drawn at the top, and `last` the furthest that can be."""
        top = first if self._excerpt.top is None else min(self._excerpt.top, last)
        self._excerpt = replace(self._excerpt, top=min(max(top + by, 0), last))

    def enter(self, call: Place | None = None) -> None:
        """That call, or the cursor's."""
        trail = self._excerpt.trail
        cursor = self._excerpt.cursor
        call = call or (cursor.call if cursor else None)
        if trail and call in trail[-1].callees:
            self._go((*trail, trail[-1].callees[call]))

    def leave(self, depth: int | None = None) -> None:
        """Go back to the caller, or to the function at that depth. The cursor stays on the call."""
        trail = self._excerpt.trail
        depth = len(trail) - 2 if depth is None else depth
        if 0 <= depth < len(trail) - 1:
            way_in = next(iter(_calls_to(trail[depth], trail[depth + 1])), None)
            self._go(trail[: depth + 1], way_in)


def _traced_outline(run: AnyRun, moment: AnyMoment) -> Outline:
    """Without the trace, if a user's step takes too long."""
    with suppress(UserCodeError), time_limit(LONGEST_TRACE):
        return run.scene.call(Outline, run, moment)
    return run.scene.call(Outline, run)


def _stops(function: Function) -> list[Stop]:
    stops = []
    for number, _, pieces in function.listing.lines:
        calls = [Stop(number, piece.call) for piece in pieces if piece.call in function.callees]
        if pieces:
            stops += calls or [Stop(number)]
    return stops


def _calls_to(function: Function, callee: Function) -> list[Stop]:
    return [
        stop for stop in _stops(function) if stop.call and function.callees[stop.call] is callee
    ]
