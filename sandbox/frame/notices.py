"""What the lecturer sees and captures leave out: passing messages and the recording badge."""

import math
from dataclasses import dataclass

from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.frame.badge import Badge, draw_badge
from sandbox.player.errands import Progress


@dataclass(frozen=True)
class Asides:
    message: str = ""
    progress: Progress | None = None
    badge: Badge | None = None


def draw_asides(canvas: Canvas, asides: Asides) -> None:
    if asides.badge:
        draw_badge(canvas, (canvas.box.right - 48, canvas.box.top - 6), asides.badge)
    if asides.progress:
        _draw_progress(canvas, asides.progress)
    elif asides.message:
        _draw_message(canvas, asides.message)


def _draw_progress(canvas: Canvas, progress: Progress) -> None:
    x, y = canvas.box.at(0.5, 1)
    plate = Box.centred((x, y - 80), min(800, canvas.box.width - 120), 104)
    canvas.rect(plate, "card", outline="ink", radius=14)
    line, bar = plate.inset(24, 18).cut_top(36, gap=20)
    hint = f"{progress.seconds} s · Esc cancels"
    place, line = line.cut_right(canvas.measure(hint, SMALL), gap=20)
    canvas.text(hint, place.at(1, 0.5), SMALL, "muted", anchor="right")
    canvas.text(f"{progress.label}…", line.at(0, 0.5), BODY, anchor="left", fit=line.width)
    canvas.rect(bar, "rule", radius=6)
    canvas.rect(bar.cut_left(bar.width * (progress.share or 0))[0], "blue", radius=6)


def _draw_message(canvas: Canvas, message: str) -> None:
    room = min(1400, canvas.box.width - 120)
    lengths = [canvas.measure(line) + 8 for line in message.split("\n")]
    lines = min(5, sum(math.ceil(length / room + 0.1 * (length > room)) for length in lengths))
    x, y = canvas.box.at(0.5, 1)
    words = Box.centred((x, y - 44 - 15 * lines), min(room, max(lengths)), 31 * lines + 1)
    canvas.rect(words.inset(-24, -16), "card", outline="ink", radius=14)
    canvas.paragraph(message, words, BODY)
