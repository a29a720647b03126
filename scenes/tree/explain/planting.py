"""One more tree joins the forest: its sample, its regions and its vote."""

from dataclasses import replace

import numpy as np

from sandbox.core.arrays import Bools
from sandbox.core.canvas import Canvas
from sandbox.core.view import View
from sandbox.core.words import count
from sandbox.kernels.tree import Forest
from sandbox.kernels.tree.forest import columns_offered
from scenes.common.working import Equation, Term, draw_working
from scenes.tree.explain.pictures import draw_heap
from scenes.tree.forest import draw_member, draw_vote, titled
from scenes.tree.look import Now, brief, chosen_row, colour, percent, shape
from scenes.tree.map import draw_axes
from scenes.tree.narration import tell_votes
from scenes.tree.regions import Map, map_of

STAGES = "Resample", "Grow", "Vote"
RESAMPLE, GROW, VOTE = range(3)


def draw_planting(canvas: Canvas, moment: Now, forest: Forest, view: View) -> None:
    stage = view.stage or RESAMPLE
    working, picture = canvas.box.columns(1, 1, gap=24)
    row = subject(forest, view)
    heap, working = working.cut_bottom(working.height * 0.26, gap=10)
    draw_working(canvas, working, _equations(forest, row), stage)
    if stage == VOTE:
        draw_heap(canvas, heap, forest.votes[row].astype(int), f"Row {row + 1:,}", " ", "vote")
        draw_vote(canvas, picture, moment, forest, replace(view, selected=row))
        return
    tree = forest.members[-1].tree
    draw_heap(canvas, heap, tree.nodes.trained[0], "Sample")
    title = "Larger if drawn more often" if stage == RESAMPLE else f"Tree {len(forest.members)}"
    chart = map_of(forest, view)
    world = draw_axes(titled(canvas, picture, title), moment, chart)
    world.rect(world.box, "card")
    if stage == GROW:
        draw_member(world, world.box, moment, tree, chart)
    _draw_sample(world, forest, chart)


def subject(forest: Forest, view: View) -> int:
    """The row that is followed, or else the one on which the trees agree least."""
    row = chosen_row(forest, view)
    return int(forest.votes.max(axis=1).argmin()) if row is None else row


def _left_out(forest: Forest) -> Bools:
    return np.asarray((forest.picks == 0) & ~forest.tree.held_out)


def _draw_sample(world: Canvas, forest: Forest, chart: Map) -> None:
    """Training rows alone. Those that were never drawn are faint."""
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
        word = brief(forest.table.target.word(label), 8)
        tally += ["to", Term(word, f"{votes[label]}", colour(label))]
    winner = int(votes.argmax())
    verdict = brief(forest.table.target.word(winner), 8)
    return [
        Equation("left out", sample, f"{missed:,}"),
        Equation("leaves", leaves, f"{forest.members[-1].score[0]:,}"),
        Equation("votes", tally[1:], verdict, colour(winner), sign=":"),
    ]


def tell_planting(moment: Now, forest: Forest, view: View) -> str:
    if view.stage == VOTE:
        return tell_votes(forest, subject(forest, view))
    if view.stage == GROW:
        offered = columns_offered(forest.table, moment.params)
        columns = len(forest.table.columns)
        if offered == columns:
            return "A tree grows on that sample, with every column on offer: that is plain bagging."
        return (
            f"A tree grows on that sample. Each split may ask about just {offered} of the "
            f"{columns} columns, drawn afresh."
        )
    drawn = int(forest.picks.sum())
    missed = percent(_left_out(forest).sum() / drawn)
    return f"It draws {count(drawn, 'row')}, putting each back, so {missed} are never drawn at all."
