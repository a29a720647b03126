"""The rules that were written by hand, as the votes that they are."""

from sandbox.core.canvas import SMALL, Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.kernels.density.automaton import OFFSETS, SEEN, VOTERS
from scenes.common.widgets import heading, tile
from scenes.density.bags import OFF


def draw_votes(canvas: Canvas, box: Box, rule: str) -> None:
    bands = heading(canvas, box, "Written as a vote").rows(1, 1, gap=4)
    for state, voters, band in zip(("off", "on"), VOTERS[rule], bands, strict=True):
        label, rest = band.cut_top(30, gap=4)
        words = f"A cell that is {state} polls:"
        canvas.text(words, label.at(0, 0.5), SMALL, "muted", anchor="left", fit=label.width)
        strip, _ = rest.cut_top(min(rest.height, rest.width / SEEN))
        for offset, cell in zip(OFFSETS, strip.columns(*[1] * SEEN, gap=5), strict=True):
            fill: Colour = "purple" if offset in voters else OFF
            tile(canvas, cell, f"{offset:+}".replace("-", "−") if offset else "0", fill, SMALL)
            if not offset:
                canvas.rect(cell, None, outline="ink", width=3, radius=7)
