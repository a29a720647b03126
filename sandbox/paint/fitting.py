"""Making text fit: shrinking it, wrapping it and, if nothing else works, cutting it short."""

from bisect import bisect_right
from functools import lru_cache

from sandbox.paint import scripts
from sandbox.paint.device import LONGEST_LINE, Measure, Style

LEAST_SHRINK = 0.75
LEADING = 1.25
_MARKS = {"L": "\u200e", "R": "\u200f"}


def _shrinking(style: Style) -> list[Style]:
    least = max(1, round(style.size * LEAST_SHRINK))
    return [style._replace(size=size) for size in range(style.size, least - 1, -1)]


@lru_cache(1024)
def fit(measure: Measure, words: str, style: Style, room: int) -> tuple[str, Style]:
    """The words and style that take no more than `room`."""
    for smaller in _shrinking(style):
        if measure(words, smaller)[0] <= room:
            return words, smaller
    return _ellipsis(measure, words, smaller, room), smaller


def _ellipsis(measure: Measure, words: str, style: Style, room: int) -> str:
    ends = _fitting(measure, words, style, room - measure("…", style)[0])
    return words[: ends[-1]].rstrip() + "…" if ends else ""


def _fitting(measure: Measure, words: str, style: Style, room: int) -> list[int]:
    """The lengths to which the text can be cut so that it fits."""
    ends = [
        end
        for end in scripts.break_points(words[: 2 * LONGEST_LINE], style.maths)
        if end <= LONGEST_LINE
    ]
    return ends[: bisect_right(ends, room, key=lambda end: measure(words[:end], style)[0])]


def line_height(measure: Measure, line: str, style: Style) -> float:
    """The height that a line of a paragraph takes: more than usual under a tall equation."""
    usual = style.size * LEADING
    if style.maths and "$" in line:
        return max(usual, measure(line, style)[1] + style.size * 0.08)
    return usual


@lru_cache(512)
def wrap(
    measure: Measure, words: str, style: Style, room: int, height: int
) -> tuple[list[str], Style]:
    """The lines and style that fill no more than `room` by `height`."""
    for smaller in _shrinking(style):
        lines = _break(
            measure, words, smaller, room, max(1, int(height / (smaller.size * LEADING))) + 1
        )
        most = len(lines)
        while (
            most > 1 and sum(line_height(measure, line, smaller) for line in lines[:most]) > height
        ):
            most -= 1
        wide = next(
            (row for row, line in enumerate(lines) if measure(line, smaller)[0] > room), None
        )
        if most == len(lines) and wide is None:
            return lines, smaller
    last = most - 1 if wide is None else min(wide, most - 1)
    return [
        *lines[:last],
        _ellipsis(measure, " ".join(lines[last:]), smaller, room) or "…",
    ], smaller


def _break(measure: Measure, words: str, style: Style, room: int, most: int) -> list[str]:
    lines: list[str] = []
    for rest in words.split("\n"):
        backward = scripts.right_to_left(rest, style.maths)
        while len(lines) < most:
            end = _line_end(measure, rest, style, room)
            line = rest[:end]
            if scripts.right_to_left(line, style.maths) != backward:
                line = _MARKS["R" if backward else "L"] + line  # the paragraph's direction
            lines.append(line)
            if not (rest := rest[end:].lstrip()):
                break
    return lines


def _line_end(measure: Measure, words: str, style: Style, room: int) -> int:
    ends = (
        _fitting(measure, words, style, room) or scripts.break_points(words, style.maths)[:1] or [0]
    )
    if ends[-1] == len(words):
        return ends[-1]
    breaks = (end for end in reversed(ends) if scripts.may_break(words[end - 1], words[end]))
    return next(breaks, ends[-1])
