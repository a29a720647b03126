"""A picture for each stage."""

from functools import partial
from math import sqrt

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.axes import plot
from sandbox.core.canvas import SMALL, Anchor, Canvas, Colour, draw_card
from sandbox.core.geometry import Box
from sandbox.core.words import count
from sandbox.kernels.tree import State
from sandbox.kernels.tree.gain import entropy
from scenes.common.widgets import heading
from scenes.common.working import Equation, Term, draw_working
from scenes.tree.explain.sums import MOST_TERMS, entropy_working, gain_working, rival, work_out
from scenes.tree.lists import bar_in, draw_gains
from scenes.tree.look import (
    asked,
    brief,
    colour,
    draw_mix,
    shape,
)
from scenes.tree.narration import question

MOST_HEAPS = 6
LEAST_PITCH = 14  # points between the marks of a heap


def draw_split(canvas: Canvas, state: State, node: int, stage: str) -> None:
    sums = work_out(state.reading, node)
    whole = sums.counts.sum(axis=0)
    if stage == "Entropy":
        equations = [entropy_working("H", whole, state, "p is each class's share of the rows")]
    elif stage == "Branches":
        shown = sorted(sums.largest[: 2 if canvas.box.height < 640 else MOST_TERMS])
        equations = [
            entropy_working(f"H({sums.answers[at]})", sums.counts[at], state) for at in shown
        ]
    else:
        equations = gain_working(sums)
    working, picture = canvas.box.cut_bottom(max(190, 112 * len(equations) + 20), gap=14)
    draw_working(canvas, working, equations)
    if stage == "Entropy":
        draw_heap(canvas, picture, whole, "All")
        return
    top, bottom = picture.rows(1, 1.25, gap=36)
    draw_heap(canvas, top.inset(top.width * 0.15, 0), whole, "All")
    shown = sorted(sums.largest[: min(MOST_HEAPS, int(bottom.width // 200))])
    hidden = len(sums.counts) - len(shown)
    boxes = bottom.columns(*[1] * len(shown), *[0.5] * bool(hidden), gap=14)
    for at, box in zip(shown, boxes, strict=False):
        canvas.line([top.at(0.5, 0), box.at(0.5, 1)], "muted", 3)
        draw_heap(canvas, box, sums.counts[at], sums.answers[at])
    if hidden:
        canvas.paragraph(f"and {hidden:,} more", boxes[-1].inset(0, 8), SMALL, "muted")


def draw_heap(
    canvas: Canvas, box: Box, counts: Ints, name: str, figure: str = "", noun: str = "row"
) -> None:
    """A mark for each row or, for too many, a bar."""
    draw_card(canvas, box)
    head, room = box.inset(12, 8).cut_top(30, gap=4)
    rows, figure = int(counts.sum()), figure or f"H = {entropy(counts):.3f}"
    title = f"{name}: {count(rows, noun)}"
    if canvas.measure(title + figure, SMALL, bold=True) + 20 > head.width:
        second, room = room.cut_top(26, gap=4)
        title = f"{name}: {rows:,}"
        canvas.text(figure, second.at(0, 0.5), SMALL, anchor="left", fit=head.width)
    else:
        canvas.text(figure, head.at(1, 0.5), SMALL, anchor="right")
    canvas.text(title, head.at(0, 0.5), SMALL, anchor="left", bold=True, fit=head.width)
    pitch = min(72, room.height, sqrt(room.width * room.height / max(rows, 1)))
    while (room.width // pitch) * (room.height // pitch) < rows and pitch > LEAST_PITCH:
        pitch *= 0.95
    if pitch <= LEAST_PITCH:
        draw_mix(canvas, room.inset(0, room.height * 0.1), counts, numbered=True)
        return
    across, down = np.divmod(np.arange(rows), int(room.height // pitch))
    grid = np.column_stack([across - across.max(initial=0) / 2, down.max(initial=0) / 2 - down])
    places = grid * pitch + room.centre
    labels = np.repeat(np.arange(len(counts)), counts)
    for label in np.unique(labels).tolist():
        canvas.marks(places[labels == label], colour(label), pitch * 0.72, shape(label))


def draw_curve(canvas: Canvas, state: State, node: int) -> None:
    curve = work_out(state.reading, node).curve.clip(-1e100, 1e100)
    best, (low, high) = curve[curve[:, 1].round(12).argmax()], curve[[0, -1], 0].tolist()
    margin = (high - low) * 0.06 or max(0.5, abs(high) / 2)
    data = Box(low - margin, 0, high + margin, max(0.01, best[1] * 1.2))
    name = asked(state.reading, node)
    column = state.table.columns[state.tree.question(node)[0]]
    dates = partial(column.figure, digits=0) if column.time_format else None
    axes = plot(canvas, canvas.box, data, f"threshold on {name}", "gain, in bits", x_text=dates)
    axes.line([(best[0], 0), best], "green", 3, dash=8)
    axes.line(curve, "ink", 3)
    axes.marks(curve, "ink", 12 if len(curve) < 100 else 7)
    axes.marks(best, "green", 34, "star")
    anchor: Anchor = "bottom left" if best[0] < data.centre[0] else "bottom right"
    axes.text(question(state, node), best, colour="green", anchor=anchor, bold=True, offset=(0, 22))


def draw_rivals(canvas: Canvas, state: State, node: int) -> None:
    """Each column's gain, beside the branches that it would make."""
    left, right = canvas.box.columns(1.2, 1, gap=30)
    right = heading(canvas, right, "Its branches")
    lines = draw_gains(canvas, heading(canvas, left, "Best gain, in bits"), state, node)
    for index, line in lines.items():
        counts = rival(state.reading, node, index)
        room = bar_in(Box(right.left, line.bottom, right.right, line.top))
        gap = min(12, room.width / len(counts) / 3)
        for branch, box in zip(counts, room.columns(*counts.sum(axis=1), gap=gap), strict=True):
            draw_mix(canvas, box, branch, numbered=True)


def draw_pruning(canvas: Canvas, state: State, node: int) -> None:
    leaves, _, saved = state.cuts.change[state.pruned - 1].tolist()
    nodes, verdict = state.tree.nodes, brief(state.reading.verdict(node))
    leaf = int(nodes.tested[node, state.tree.majority(node)])
    working, picture = canvas.box.cut_bottom(190, gap=14)
    trained, tested = picture.columns(1, 1, gap=14)
    draw_heap(canvas, trained, nodes.trained[node], "Training", f"most are “{verdict}”")
    draw_heap(canvas, tested, nodes.tested[node], "Held out", f"{leaf:,} “{verdict}”")
    tone: Colour = colour(state.tree.majority(node))
    terms = (
        Term(f"its {1 - leaves:,} leaves", f"{leaf - saved}"),
        "−",
        Term("one leaf", f"{leaf}", tone),
    )
    worth = f"{-saved}".replace("-", "−")
    caption = "Held-out rows that each gets right"
    draw_working(canvas, working, [Equation("worth", terms, worth, caption=caption)])
