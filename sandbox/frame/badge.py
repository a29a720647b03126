"""The badge that tells the lecturer of a recording. It is in no capture."""

from dataclasses import dataclass

from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.geometry import Box

WIDTH, HEIGHT = 142, 32


@dataclass(frozen=True)
class Badge:
    seconds: int


def draw_badge(canvas: Canvas, top_right: tuple[float, float], badge: Badge) -> None:
    x, y = top_right
    box = Box(x - WIDTH, y - HEIGHT, x, y)
    canvas.rect(box, "card", outline="red", radius=16)
    canvas.marks([box.at(0.16, 0.5)], "red", 16)
    minutes, seconds = divmod(badge.seconds, 60)
    canvas.text(f"{minutes}:{seconds:02}", box.at(0.6, 0.5), SMALL, bold=True)
