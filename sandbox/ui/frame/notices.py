"""What the lecturer sees and captures leave out: passing messages and the recording badge."""

import math

from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box


def draw_notice(canvas: Canvas, message: str) -> None:
    room = min(1400, canvas.box.width - 120)
    lengths = [canvas.measure(line) + 8 for line in message.split("\n")]
    lines = min(5, sum(math.ceil(length / room + 0.1 * (length > room)) for length in lengths))
    x, y = canvas.box.at(0.5, 1)
    words = Box.centred((x, y - 44 - 15 * lines), min(room, max(lengths)), 31 * lines + 1)
    canvas.rect(words.inset(-24, -16), "card", outline="ink", radius=14)
    canvas.paragraph(message, words, BODY)


def draw_badge(canvas: Canvas, seconds: float) -> None:
    x, y = canvas.box.at(1, 1)
    badge = Box(x - 190, y - 38, x - 48, y - 6)
    canvas.rect(badge, "card", outline="red", radius=16)
    canvas.marks([badge.at(0.16, 0.5)], "red", 16)
    clock = f"{int(seconds // 60)}:{int(seconds % 60):02}"
    canvas.text(clock, badge.at(0.6, 0.5), SMALL, bold=True)
