"""One split taken apart, with its real counts."""

from dataclasses import dataclass
from functools import lru_cache
from math import isnan, sqrt

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.axes import count, plot
from sandbox.core.canvas import SMALL, Anchor, Canvas, Colour
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation
from sandbox.core.view import View
from sandbox.kernels.tree import Params, State
from sandbox.kernels.tree.gain import entropy, gain, tally, thresholds
from sandbox.kernels.tree.reading import Reading
from scenes.common.widgets import heading
from scenes.common.working import Equation, Term, draw_working
from scenes.tree.lists import bar_in, draw_gains
from scenes.tree.look import (
    Now,
    answer,
    asked,
    brief,
    changed_node,
    classes,
    colour,
    draw_mix,
    shape,
)
from scenes.tree.narration import question

MOST_TERMS, MOST_HEAPS, MOST_TRIED = 3, 6, 200
LEAST_PITCH = 14  # points between the marks of a heap


@dataclass(frozen=True)
class Sums:
    counts: Ints  # of each class (across) in each branch (down), where the column is known
    answers: list[str]
    unknown: int  # rows that lack the column
    curve: Floats  # thresholds, or a sample of them, each with its gain
    candidates: int  # how many there were

    @property
    def largest(self) -> list[int]:
        return [*np.argsort(-self.counts.sum(axis=1), kind="stable").tolist()]


@lru_cache(2)
def work_out(reading: Reading, node: int) -> Sums:
    table, rows = reading.table, reading.training_rows(node)
    index, threshold = reading.tree.question(node)
    column = table.columns[index]
    counts = tally(table, column, threshold, rows)
    possible = np.empty(0) if isnan(threshold) else thresholds(column, rows)
    most = min(MOST_TRIED, max(12, 1_000_000 // len(rows)))
    tried = np.union1d(possible[:: len(possible) // most + 1], possible[possible == threshold])
    curve = np.column_stack([tried, [gain(tally(table, column, cut, rows)) for cut in tried]])
    answers = [answer(reading, child) for child in reading.tree.children(node)]
    return Sums(counts, answers, len(rows) - int(counts.sum()), curve, len(possible))


@lru_cache(32)
def rival(reading: Reading, node: int, column: int) -> Ints:
    """The counts that another column's best split would give, for its first branches."""
    threshold = reading.tree.splits.thresholds[reading.tree.split_at(node), column]
    table, rows = reading.table, reading.training_rows(node)
    return tally(table, table.columns[column], threshold, rows)[:MOST_TRIED]


class Arithmetic(Explanation[Params, State]):
    idea = "Explain: the sums behind this step"

    def stages(self, moment: Now) -> list[str]:
        state, node = moment.state, changed_node(moment.state)
        if node is None or state.pruned:
            return ["Prune"] * bool(state.pruned)
        numeric = not isnan(state.tree.question(node)[1])
        return ["Entropy", "Branches", "Gain", *["Threshold"] * numeric, "Choose"]

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return classes(moment.state.table)

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state, stage = moment.state, self.stages(moment)[view.stage or 0]
        node = changed_node(state) or 0
        if stage == "Prune":
            _draw_pruning(canvas, state, node)
        elif stage == "Choose":
            _draw_rivals(canvas, state, node)
        elif stage == "Threshold":
            _draw_curve(canvas, state, node)
        else:
            _draw_split(canvas, state, node, stage)

    def narrate(self, moment: Now, view: View) -> str:
        state, stage = moment.state, self.stages(moment)[view.stage or 0]
        node = changed_node(state) or 0
        if stage == "Prune":
            return "A branch stays only if it gets more held-out rows right than one leaf would."
        sums, name = work_out(state.reading, node), asked(state.reading, node)
        doubt, gained = entropy(sums.counts.sum(axis=0)), gain(sums.counts)
        rows = count(int(sums.counts.sum()), "row") + f" with a known {name}" * bool(sums.unknown)
        columns = int((state.tree.splits.gains[state.splits - 1] >= 0).sum())
        return {
            "Entropy": f"Entropy is doubt about the class: {doubt:.3f} bits in these {rows}.",
            "Branches": f"Asking “{question(state, node)}” sorts them into {len(sums.counts):,} "
            "branches, each with its own entropy.",
            "Gain": f"Weighted by size, {doubt - gained:.3f} bits are left of {doubt:.3f}. "
            f"The question gains {gained:.3f}.",
            "Threshold": f"It tries every midpoint between two values of {name}, "
            f"{sums.candidates:,} in all, and keeps the best.",
            "Choose": f"Of {count(columns, 'column')} that can split these rows, none gains more "
            f"than {name}, so it is asked.",
        }[stage]


def _draw_split(canvas: Canvas, state: State, node: int, stage: str) -> None:
    sums = work_out(state.reading, node)
    whole = sums.counts.sum(axis=0)
    if stage == "Entropy":
        equations = [_entropy("H", whole, state, "p is each class's share of the rows")]
    elif stage == "Branches":
        shown = sorted(sums.largest[: 2 if canvas.box.height < 640 else MOST_TERMS])
        equations = [_entropy(f"H({sums.answers[at]})", sums.counts[at], state) for at in shown]
    else:
        equations = _gain(sums)
    working, picture = canvas.box.cut_bottom(max(190, 112 * len(equations) + 20), gap=14)
    draw_working(canvas, working, equations)
    if stage == "Entropy":
        _draw_heap(canvas, picture, whole, "All")
        return
    top, bottom = picture.rows(1, 1.25, gap=36)
    _draw_heap(canvas, top.inset(top.width * 0.15, 0), whole, "All")
    shown = sorted(sums.largest[: min(MOST_HEAPS, int(bottom.width // 200))])
    hidden = len(sums.counts) - len(shown)
    boxes = bottom.columns(*[1] * len(shown), *[0.5] * bool(hidden), gap=14)
    for at, box in zip(shown, boxes, strict=False):
        canvas.line([top.at(0.5, 0), box.at(0.5, 1)], "muted", 3)
        _draw_heap(canvas, box, sums.counts[at], sums.answers[at])
    if hidden:
        canvas.paragraph(f"and {hidden:,} more", boxes[-1].inset(0, 8), SMALL, "muted")


def _entropy(name: str, counts: Ints, state: State, caption: str = "") -> Equation:
    labels = [label for label in np.argsort(-counts, kind="stable").tolist() if counts[label]]
    terms: list[Term | str] = []
    for label in sorted(labels[:MOST_TERMS]):
        share = f"{counts[label]}/{counts.sum()}"
        symbol = f"p({brief(state.table.target.word(label), 10)})"
        terms += ["−", Term(f"{symbol} log₂ p", f"{share} log₂ {share}", colour(label))]
    terms += ["− …"] * (len(labels) > MOST_TERMS)
    return Equation(name, terms, f"{entropy(counts):.3f}", caption=caption)


def _gain(sums: Sums) -> list[Equation]:
    rows, doubt = sums.counts.sum(), entropy(sums.counts.sum(axis=0))
    terms: list[Term | str] = []
    weightiest = sorted(sums.largest[:100], key=lambda at: entropy(sums.counts[at]) == 0)
    for at in sorted(weightiest[:MOST_TERMS]):
        value = f"{sums.counts[at].sum()}/{rows} × {entropy(sums.counts[at]):.3f}"
        terms += ["+", Term(f"share × H({brief(sums.answers[at], 10)})", value)]
    terms += ["+ …"] * (len(sums.counts) > MOST_TERMS)
    left = f"{doubt - gain(sums.counts):.3f}"
    difference = Term("H(all)", f"{doubt:.3f}"), "−", Term("left", left)
    return [
        Equation("left", terms[1:], left),
        Equation("gain", difference, f"{gain(sums.counts):.3f} bits", "green"),
    ]


def _draw_heap(canvas: Canvas, box: Box, counts: Ints, name: str, figure: str = "") -> None:
    """A mark for each row or, for too many, a bar."""
    canvas.rect(box, "card", outline="rule", width=1.4, radius=14)
    head, room = box.inset(12, 8).cut_top(30, gap=4)
    rows, figure = int(counts.sum()), figure or f"H = {entropy(counts):.3f}"
    title = f"{name}: {count(rows, 'row')}"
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
    places = (
        np.column_stack([across - across.max() / 2, down.max() / 2 - down]) * pitch + room.centre
    )
    labels = np.repeat(np.arange(len(counts)), counts)
    for label in np.unique(labels).tolist():
        canvas.marks(places[labels == label], colour(label), pitch * 0.72, shape(label))


def _draw_curve(canvas: Canvas, state: State, node: int) -> None:
    curve = work_out(state.reading, node).curve.clip(-1e100, 1e100)
    best, (low, high) = curve[curve[:, 1].round(12).argmax()], curve[[0, -1], 0].tolist()
    margin = (high - low) * 0.06 or max(0.5, abs(high) / 2)
    data = Box(low - margin, 0, high + margin, max(0.01, best[1] * 1.2))
    name = asked(state.reading, node)
    axes = plot(canvas, canvas.box, data, f"threshold on {name}", "gain, in bits")
    axes.line([(best[0], 0), best], "green", 3, dash=8)
    axes.line(curve, "ink", 3)
    axes.marks(curve, "ink", 12 if len(curve) < 100 else 7)
    axes.marks(best, "green", 34, "star")
    anchor: Anchor = "bottom left" if best[0] < data.centre[0] else "bottom right"
    axes.text(question(state, node), best, colour="green", anchor=anchor, bold=True, offset=(0, 22))


def _draw_rivals(canvas: Canvas, state: State, node: int) -> None:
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


def _draw_pruning(canvas: Canvas, state: State, node: int) -> None:
    leaves, _, saved = state.cuts.change[state.pruned - 1].tolist()
    nodes, verdict = state.tree.nodes, brief(state.reading.verdict(node))
    leaf = int(nodes.tested[node, state.tree.majority(node)])
    working, picture = canvas.box.cut_bottom(190, gap=14)
    trained, tested = picture.columns(1, 1, gap=14)
    _draw_heap(canvas, trained, nodes.trained[node], "Training", f"most are “{verdict}”")
    _draw_heap(canvas, tested, nodes.tested[node], "Held out", f"{leaf:,} “{verdict}”")
    tone: Colour = colour(state.tree.majority(node))
    terms = (
        Term(f"its {1 - leaves:,} leaves", f"{leaf - saved}"),
        "−",
        Term("one leaf", f"{leaf}", tone),
    )
    worth = f"{-saved}".replace("-", "−")
    caption = "Held-out rows that each gets right"
    draw_working(canvas, working, [Equation("worth", terms, worth, caption=caption)])
