"""Time for one run or two twins: paused, playing, seeking or failed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sandbox.core.axes import round_step
from sandbox.core.timeline import AnyTimeline
from sandbox.player.clock import Clock
from sandbox.player.stepper import Stepper

SLOWEST_STEP = 1.5  # the lowest speed at which a single step is shown, in steps a second
ENDLESS = 10**9
FEW_STEPS = 8  # a goal this near was set by the arrow keys, and the next press counts from it
SEEK_TIMEOUT = 5  # a multiple of the usual timeout, since a seek matters more than its frames


@dataclass(frozen=True)
class Paused:
    """The step on screen finishes, and no other starts."""


@dataclass(frozen=True)
class Playing:
    until: int | None = None


@dataclass(frozen=True)
class Seeking:
    goal: int
    then: Paused | Playing
    slow: bool = False  # a frame has been shown without it, so the user may want to cancel it


@dataclass(frozen=True)
class Failed:
    error: Exception
    then: Paused | Playing  # once the error is fixed


State = Paused | Playing | Seeking | Failed


class Playback:
    """Only this class changes the state. Twins stay at the same step, unless one has ended."""

    def __init__(self) -> None:
        self.clock = Clock()
        self._timelines: tuple[AnyTimeline, ...] = ()
        self._state: State = Paused()
        self._due = 0  # the step that the clock has asked for
        self._stepper = Stepper()

    @property
    def timelines(self) -> tuple[AnyTimeline, ...]:
        return self._timelines

    @property
    def state(self) -> State:
        return self._state

    @property
    def intent(self) -> Paused | Playing:
        """Whether it is paused or playing, apart from any seek or error."""
        return self._state.then if isinstance(self._state, Seeking | Failed) else self._state

    @property
    def failure(self) -> Exception | None:
        return self._state.error if isinstance(self._state, Failed) else None

    @property
    def busy(self) -> bool:
        """Whether a seek has taken long enough for the user to cancel it."""
        return isinstance(self._state, Seeking) and self._state.slow and self.begun

    @property
    def stalled(self) -> bool:
        """Whether one step is taking seconds."""
        return self.begun and self._stepper.stalled

    @property
    def far_from_goal(self) -> bool:
        return self.busy and abs(self.goal - self.step) > 1

    @property
    def step(self) -> int:
        return max(timeline.step for timeline in self._timelines)

    @property
    def goal(self) -> int:
        return self._state.goal if isinstance(self._state, Seeking) else self._due

    @property
    def begun(self) -> bool:
        return all(timeline.now for timeline in self._timelines)

    @property
    def arrived(self) -> bool:
        return all(timeline.reached(self.goal) for timeline in self._timelines)

    @property
    def done(self) -> bool:
        return all(timeline.now and timeline.now.done for timeline in self._timelines)

    @property
    def waiting(self) -> bool:
        """Whether it has played as far as it was told to."""
        intent = self.intent
        return (
            isinstance(intent, Playing) and intent.until is not None and self.step >= intent.until
        )

    @property
    def at_rest(self) -> bool:
        """Whether the run has ended or is waiting, and its last step has been shown."""
        over = self.done or self.waiting
        return bool(self.failure) or (over and self.arrived and self.clock.phase >= 1)

    @property
    def horizon(self) -> int:
        """The step at the right-hand end of the timeline and the chart."""
        furthest = max(1, *(timeline.furthest for timeline in self._timelines))
        if all(timeline.ended for timeline in self._timelines):
            return furthest
        length = max(line.run.scene.length(line.params) or 0 for line in self._timelines)
        return length if length >= furthest else int(round_step(max(furthest, 10)))

    def load(self, timelines: Sequence[AnyTimeline], step: int, then: Paused | Playing) -> None:
        self._stepper.abandon()
        self._timelines = tuple(timelines)
        self._state = Seeking(step, then)
        if step > 0 or isinstance(then, Paused):
            self.clock.show_whole_step()
        else:
            self.clock.restart_step()

    def swap(self, timelines: Sequence[AnyTimeline]) -> None:
        """Replace the timelines by others at the same step, as after an edit."""
        self._timelines = tuple(timelines)
        self._stay(self.intent)

    def play(self, until: int | None = None) -> None:
        self._intend(Playing(until))

    def pause(self) -> None:
        """A paused picture always shows a whole step."""
        self._intend(Paused())
        self.clock.show_whole_step()

    def replay_step(self) -> None:
        """Show the current step from its beginning, and then stay there."""
        self._intend(Paused())
        self.clock.restart_step()

    def seek(self, step: int) -> None:
        """Go there, and pause."""
        self._state = Seeking(max(0, step), Paused())
        self.clock.show_whole_step()

    def step_from_here(self, by: int) -> int:
        """Quick presses add up while their steps are calculated, but a press stops a long seek."""
        far = self.busy and abs(self.goal - self.step) > FEW_STEPS
        pending = isinstance(self._state, Seeking) and not far and not self.done
        return (self.goal if pending else self.step) + by

    def cancel_seek(self) -> None:
        """Cancel a seek, and stay at the step that it has reached."""
        self._stay(Paused())
        self.clock.show_whole_step()

    def set_aside(self) -> None:
        self._stepper.abandon()

    def _intend(self, intent: Paused | Playing) -> None:
        if isinstance(self._state, Seeking):
            self._state = replace(self._state, then=intent)
        else:
            self._stay(intent)

    def _stay(self, state: State) -> None:
        self._stepper.abandon()
        self._state = state
        self._due = self.step

    def tick(self, seconds: float, pace: Callable[[], float], timeout: float | None) -> None:
        """Let time pass. Steps get `timeout` seconds; with None, as long as they take."""
        if self.failure:
            return
        try:
            self._finish_seek()
            if self.arrived:
                self._keep_time(seconds, pace())
            if not self.arrived:
                self._catch_up(timeout)
            elif timeout is not None and (isinstance(self._state, Paused) or self.at_rest):
                self._stepper.fill_behind(self._timelines)
        except Exception as error:
            self._stay(Failed(error, self.intent))
        self._finish_seek()

    def _finish_seek(self) -> None:
        if isinstance(self._state, Seeking) and self.arrived:
            self._state = self._state.then
            self._due = self.step

    def _keep_time(self, seconds: float, pace: float) -> None:
        state = self._state
        clock = self.clock
        self._due = self.step
        if not isinstance(state, Playing):
            clock.finish(seconds, max(pace, SLOWEST_STEP))
        elif self.done or self.waiting or not seconds:
            clock.finish(seconds, pace * min(clock.speed, ENDLESS))
        else:
            last = ENDLESS if state.until is None else state.until
            due = self.step + (ENDLESS if clock.is_fastest else clock.due(seconds, pace))
            if due > last:
                clock.show_whole_step()
            self._due = min(due, last)

    def _catch_up(self, timeout: float | None) -> None:
        if timeout is None:
            for timeline in self._timelines:
                timeline.seek(self.goal)
        elif isinstance(self._state, Seeking):
            self._stepper.advance(self._timelines, self.goal, timeout * SEEK_TIMEOUT)
            self._state = replace(self._state, slow=True)
        elif self._stepper.advance(self._timelines, self.goal, timeout):
            self._due = self.step  # it does not try to catch up
