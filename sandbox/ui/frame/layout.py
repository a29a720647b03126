"""Where the parts of a frame go, in points."""

from dataclasses import dataclass

from sandbox.core.canvas import Canvas, draw_card
from sandbox.core.geometry import Box

MARGIN = 48
PAD = 24


def points_to_pixels(size: tuple[int, int], text_size: float) -> float:
    """1 at 1080p. A squarer screen keeps its type larger and its layout narrower."""
    return min(size[0] / 1600, size[1] / 1080) * text_size


@dataclass(frozen=True)
class Layout:
    header: Box
    caption: Box
    stage: Box
    chart: Box
    panel: Box
    narration: Box
    transport: Box


def lay_out(page: Box, captioned: bool, panel_needs: float) -> Layout:
    """The chart takes the height that the panel has no use for."""
    header, rest = page.trim(MARGIN, 20, MARGIN, 20).cut_top(76, gap=12)
    caption, rest = rest.cut_top(78 if captioned else 0)
    transport, rest = rest.cut_bottom(60)
    narration, rest = rest.cut_bottom(72, gap=12)
    side, stage = rest.cut_right(min(490, max(400, page.width * 0.27)), gap=40)
    least = min(380, side.height * (0.44 if side.height > 700 else 0.54))
    chart, panel = side.cut_top(max(least, min(side.height - 20 - panel_needs, 560)), gap=20)
    return Layout(header, caption, stage, chart, panel, narration, transport)


def card(canvas: Canvas, box: Box) -> Box:
    """Paint a card, and return the room inside it."""
    draw_card(canvas, box)
    return box.inset(PAD, 12)
