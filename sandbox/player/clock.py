"""A fixed-step clock: frames come when they can, steps at the scene's pace."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

SPEEDS = (1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 64, math.inf)
LONGEST_FRAME = 0.1  # in seconds; the run does not catch up after a longer stall


@dataclass
class Clock:
    """`phase` is how much of the step on screen has been shown. Past 1, the next is due."""

    phase: float = 0.0
    speed: float = 1.0

    def due(self, seconds: float, pace: float) -> int:
        """Let time pass at `pace` steps a second, and say how many steps have come due."""
        self.phase += seconds * pace * self.speed
        steps = int(self.phase + 1e-9)
        self.phase = max(0.0, self.phase - steps)
        return steps

    def finish(self, seconds: float, pace: float) -> None:
        """Let the step on screen play out, and start no other."""
        self.phase = min(1.0, self.phase + seconds * pace)

    def set_speed(self, speed: float) -> None:
        self.speed = speed

    def show_whole_step(self) -> None:
        self.phase = 1.0

    def restart_step(self) -> None:
        self.phase = 0.0

    def shift(self, notches: int) -> None:
        """A cue may have set a speed between two notches."""
        place = (
            bisect_right(SPEEDS, self.speed) - 1 if notches > 0 else bisect_left(SPEEDS, self.speed)
        )
        self.speed = SPEEDS[max(0, min(place + notches, len(SPEEDS) - 1))]

    @property
    def is_fastest(self) -> bool:
        return math.isinf(self.speed)

    @property
    def label(self) -> str:
        if self.is_fastest:
            return "fastest"
        return f"{self.speed:g}×"
