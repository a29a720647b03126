"""The badge that tells the lecturer of a recording. It is in no capture."""

from dataclasses import dataclass

from sandbox.core.canvas import SMALL, Canvas, Colour
from sandbox.core.geometry import Box

WIDTH, HEIGHT = 142, 32
METER = 126  # its width
BARS = 10


@dataclass(frozen=True)
class RecordingBadge:
    seconds: int
    bars: int = 0  # of the level meter that are lit
    silent: bool = False  # no voice is being recorded
    paused: bool = False


def draw_badge(canvas: Canvas, top_right: tuple[float, float], badge: RecordingBadge) -> None:
    x, y = top_right
    box = Box(x - WIDTH - METER, y - HEIGHT, x, y)
    canvas.rect(box, "card", outline="red", radius=16)
    clock, meter = box.cut_left(WIDTH)
    canvas.marks([clock.at(0.16, 0.5)], "muted" if badge.paused else "red", 16)
    minutes, seconds = divmod(badge.seconds, 60)
    canvas.text(f"{minutes}:{seconds:02}", clock.at(0.6, 0.5), SMALL, bold=True)
    if badge.paused or badge.silent:
        words = "paused" if badge.paused else "no sound"
        canvas.text(words, meter.at(0.43, 0.5), SMALL, "red", bold=True, on="card")
    else:
        for index, bar in enumerate(meter.trim(right=18).inset(0, 8).columns(*[1] * BARS, gap=3)):
            lit: Colour = "red" if index == BARS - 1 else "green"
            canvas.rect(bar, lit if index < badge.bars else "rule")
