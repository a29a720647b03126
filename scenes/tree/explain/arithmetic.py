"""Explain for the tree: one split, with its real counts."""

from dataclasses import replace
from functools import partial
from math import isnan, sqrt

import numpy as np

from sandbox.core.answers import answer
from sandbox.core.arrays import Bools, Ints
from sandbox.core.axes import plot
from sandbox.core.canvas import SMALL, Anchor, Canvas, Colour, draw_card
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels.tree import Forest, Params, State
from sandbox.kernels.tree.forest import columns_offered
from sandbox.kernels.tree.gain import entropy, gain
from scenes.common.widgets import heading
from scenes.common.working import Equation, Term, draw_working
from scenes.tree import interaction
from scenes.tree.explain.sums import (
    MOST_TERMS,
    counts_of_column,
    entropy_working,
    gain_working,
    work_out,
)
from scenes.tree.forest import draw_member, draw_vote, map_with_title
from scenes.tree.lists import bar_box, draw_gains
from scenes.tree.map import draw_axes
from scenes.tree.narration import question, tell_votes
from scenes.tree.regions import Map, map_of
from scenes.tree.style import (
    Now,
    changed_node,
    chosen_row,
    classes,
    colour,
    column_name,
    draw_mix,
    percent,
    shape,
    shortened,
)

STAGES = "Resample", "Grow", "Vote"
RESAMPLE, GROW, VOTE = range(3)
MOST_HEAPS = 6
LEAST_PITCH = 14  # points between the marks of a heap


class SplitExplanation(Explanation[Params, State]):
    idea = "Explain: the calculation behind this step"

    def stages(self, moment: Now) -> list[str]:
        state, node = moment.state, changed_node(moment.state)
        if isinstance(state, Forest):
            return list(STAGES) if state.members else []
        if node is None:
            return []
        if state.pruned:
            return ["Prune"]
        if isnan(state.tree.question(node)[1]):
            return ["Entropy", "Branches", "Gain", "Choose"]
        return ["Entropy", "Branches", "Gain", "Threshold", "Choose"]

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return classes(moment.state.table)

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state, stage = moment.state, self.stages(moment)[view.stage or 0]
        node = changed_node(state) or 0
        if isinstance(state, Forest):
            draw_planting(canvas, moment, state, view)
        elif stage == "Prune":
            draw_pruning(canvas, state, node)
        elif stage == "Choose":
            draw_other_columns(canvas, state, node)
        elif stage == "Threshold":
            draw_curve(canvas, state, node)
        else:
            draw_split(canvas, state, node, stage)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        return interaction.on_pointer(pointer, moment.state, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, stage = moment.state, self.stages(moment)[view.stage or 0]
        node = changed_node(state) or 0
        if isinstance(state, Forest):
            return narrate_forest_step(moment, state, view)
        if stage == "Prune":
            return "A branch stays only if it gets more held-out rows right than one leaf would."
        sums = work_out(state.current_tree, node)
        name = column_name(state.current_tree, node)
        before, gained = entropy(sums.counts.sum(axis=0)), gain(sums.counts)
        rows = count(int(sums.counts.sum()), "row") + f" with a known {name}" * bool(sums.unknown)
        columns = int((state.tree.splits.gains[state.splits - 1] >= 0).sum())
        return {
            "Entropy": (
                f"Entropy measures how uncertain the class is. It is {before:.3f} bits in these "
                f"{rows}."
            ),
            "Branches": f"Asking “{question(state, node)}” sorts them into {len(sums.counts):,} "
            "branches, each with its own entropy.",
            "Gain": (
                f"Weighted by size, the branches have {before - gained:.3f} bits of the original "
                f"{before:.3f}. The gain is {gained:.3f}."
            ),
            "Threshold": f"It tries every midpoint between two values of {name}, "
            f"{sums.candidates:,} in all, and keeps the best.",
            "Choose": f"Of {count(columns, 'column')} that can split these rows, none gains more "
            f"than {name}, so it is asked.",
        }[stage]


def draw_planting(canvas: Canvas, moment: Now, forest: Forest, view: View) -> None:
    stage = view.stage or RESAMPLE
    working, picture = canvas.box.columns(1, 1, gap=24)
    row = explained_row(forest, view)
    heap, working = working.cut_bottom(working.height * 0.26, gap=10)
    draw_working(canvas, working, _equations(forest, row), stage)
    if stage == VOTE:
        draw_class_marks(
            canvas, heap, forest.votes[row].astype(int), f"Row {row + 1:,}", " ", "vote"
        )
        draw_vote(canvas, picture, moment, forest, replace(view, selected=row))
        return
    tree = forest.members[-1].tree
    draw_class_marks(canvas, heap, tree.nodes.trained[0], "Sample")
    title = "Larger if drawn more often" if stage == RESAMPLE else f"Tree {len(forest.members)}"
    chart = map_of(forest, view)
    world = draw_axes(map_with_title(canvas, picture, title), moment, chart)
    world.rect(world.box, "card")
    if stage == GROW:
        draw_member(world, world.box, moment, tree, chart)
    _draw_sample(world, forest, chart)


def explained_row(forest: Forest, view: View) -> int:
    """The row that is followed, or else the one on which the trees agree least."""
    row = chosen_row(forest, view)
    return int(forest.votes.max(axis=1).argmin()) if row is None else row


def _left_out(forest: Forest) -> Bools:
    return np.asarray((forest.picks == 0) & ~forest.tree.held_out)


def _draw_sample(world: Canvas, forest: Forest, chart: Map) -> None:
    """Only the training rows. Those that are not in the sample are faint."""
    size = 24 if len(chart.shown) < 30 else 10
    rows = chart.shown
    world.marks(chart.places[rows[_left_out(forest)[rows]]], "ghost", size, "cross")
    labels = forest.table.target.codes[rows]
    for label in np.unique(labels).tolist():
        for times in range(1, forest.picks.max() + 1):
            these = rows[(labels == label) & (forest.picks[rows] == times)]
            world.marks(chart.places[these], colour(label), size * times**0.7, shape(label))


def _equations(forest: Forest, row: int) -> list[Equation]:
    drawn = int(forest.picks.sum())
    missed = int(_left_out(forest).sum())
    tree = forest.members[-1].tree
    splits = len(tree.splits.node)
    votes = forest.votes[row]
    sample: list[Term | str] = [
        Term("rows", f"{drawn:,}"),
        "−",
        Term("drawn", f"{drawn - missed:,}"),
    ]
    leaves: list[Term | str] = [
        Term("nodes", f"{len(tree.nodes.parent):,}"),
        "−",
        Term("questions", f"{splits:,}"),
    ]
    tally: list[Term | str] = []
    for label in np.argsort(-votes.astype(int), kind="stable")[:2].tolist():
        word = shortened(forest.table.target.word(label), 8)
        tally += ["to", Term(word, f"{votes[label]}", colour(label))]
    winner = int(votes.argmax())
    prediction = shortened(forest.table.target.word(winner), 8)
    return [
        Equation("left out", sample, f"{missed:,}"),
        Equation("leaves", leaves, f"{forest.members[-1].score[0]:,}"),
        Equation("votes", tally[1:], prediction, colour(winner), sign=":"),
    ]


def narrate_forest_step(moment: Now, forest: Forest, view: View) -> str:
    if view.stage == VOTE:
        return tell_votes(forest, explained_row(forest, view))
    if view.stage == GROW:
        offered = columns_offered(forest.table, moment.params)
        columns = len(forest.table.columns)
        if offered == columns:
            return "A tree grows on that sample, and may use every column. This is called bagging."
        return (
            f"A tree grows on that sample. Each split may use only {offered} of the {columns} "
            "columns, chosen at random."
        )
    drawn = int(forest.picks.sum())
    missed = percent(_left_out(forest).sum() / drawn)
    return f"It draws {count(drawn, 'row')} with replacement, so {missed} rows are never drawn."


def draw_split(canvas: Canvas, state: State, node: int, stage: str) -> None:
    sums = work_out(state.current_tree, node)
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
        draw_class_marks(canvas, picture, whole, "All", _entropy_to_find(whole))
        return
    top, bottom = picture.rows(1, 1.25, gap=36)
    draw_class_marks(canvas, top.inset(top.width * 0.15, 0), whole, "All")
    shown = sorted(sums.largest[: min(MOST_HEAPS, int(bottom.width // 200))])
    hidden = len(sums.counts) - len(shown)
    boxes = bottom.columns(*[1] * len(shown), *[0.5] * bool(hidden), gap=14)
    for at, box in zip(shown, boxes, strict=False):
        canvas.line([top.at(0.5, 0), box.at(0.5, 1)], "muted", 3)
        figure = _entropy_to_find(sums.counts[at]) if stage == "Branches" else ""
        draw_class_marks(canvas, box, sums.counts[at], sums.answers[at], figure)
    if hidden:
        canvas.paragraph(f"and {hidden:,} more", boxes[-1].inset(0, 8), SMALL, "muted")


def _entropy_to_find(counts: Ints) -> str:
    return "H = " + answer(f"{entropy(counts):.3f}")


def draw_class_marks(
    canvas: Canvas, box: Box, counts: Ints, name: str, figure: str = "", noun: str = "row"
) -> None:
    """A mark for each row, or a bar if there are too many."""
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
    curve = work_out(state.current_tree, node).curve.clip(-1e100, 1e100)
    best, (low, high) = curve[curve[:, 1].round(12).argmax()], curve[[0, -1], 0].tolist()
    margin = (high - low) * 0.06 or max(0.5, abs(high) / 2)
    data = Box(low - margin, 0, high + margin, max(0.01, best[1] * 1.2))
    name = column_name(state.current_tree, node)
    column = state.table.columns[state.tree.question(node)[0]]
    dates = partial(column.figure, digits=0) if column.time_format else None
    axes = plot(canvas, canvas.box, data, f"threshold on {name}", "gain, in bits", x_text=dates)
    axes.line([(best[0], 0), best], "green", 3, dash=8)
    axes.line(curve, "ink", 3)
    axes.marks(curve, "ink", 12 if len(curve) < 100 else 7)
    axes.marks(best, "green", 34, "star")
    anchor: Anchor = "bottom left" if best[0] < data.centre[0] else "bottom right"
    axes.text(question(state, node), best, colour="green", anchor=anchor, bold=True, offset=(0, 22))


def draw_other_columns(canvas: Canvas, state: State, node: int) -> None:
    """Each column's gain, beside the branches that it would make."""
    left, right = canvas.box.columns(1.2, 1, gap=30)
    right = heading(canvas, right, "Its branches")
    lines = draw_gains(canvas, heading(canvas, left, "Best gain, in bits"), state, node)
    for index, line in lines.items():
        counts = counts_of_column(state.current_tree, node, index)
        room = bar_box(Box(right.left, line.bottom, right.right, line.top))
        gap = min(12, room.width / len(counts) / 3)
        for branch, box in zip(counts, room.columns(*counts.sum(axis=1), gap=gap), strict=True):
            draw_mix(canvas, box, branch, numbered=True)


def draw_pruning(canvas: Canvas, state: State, node: int) -> None:
    leaves, _, saved = state.cuts.change[state.pruned - 1].tolist()
    nodes, prediction = state.tree.nodes, shortened(state.current_tree.prediction(node))
    leaf = int(nodes.tested[node, state.tree.majority(node)])
    working, picture = canvas.box.cut_bottom(190, gap=14)
    trained, tested = picture.columns(1, 1, gap=14)
    draw_class_marks(canvas, trained, nodes.trained[node], "Training", f"most are “{prediction}”")
    draw_class_marks(canvas, tested, nodes.tested[node], "Held out", f"{leaf:,} “{prediction}”")
    tone: Colour = colour(state.tree.majority(node))
    terms = (
        Term(f"its {1 - leaves:,} leaves", f"{leaf - saved}"),
        "−",
        Term("one leaf", f"{leaf}", tone),
    )
    worth = f"{-saved}".replace("-", "−")
    caption = "Held-out rows that each gets right"
    draw_working(canvas, working, [Equation("worth", terms, worth, caption=caption)])
