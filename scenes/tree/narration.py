"""What just happened, in a sentence."""

from math import isnan

import numpy as np

from sandbox.core.words import count, number
from sandbox.kernels import tree
from sandbox.kernels.tree import Forest, State
from sandbox.kernels.tree.table import MISSING
from sandbox.kernels.tree.walls import Walls, walls_of
from scenes.tree.style import DIGITS, Now, column_name, path_of, percent, shortened, typeset

OVERFIT = 0.08  # the narration mentions a larger gap in accuracy


def tell_step(moment: Now) -> str:
    state = moment.state
    if moment.done:
        return _tell_ending(moment)
    if state.pruned:
        leaves, _, tested = state.cuts.change[state.pruned - 1].tolist()
        effect = f"{count(tested, 'more held-out row')} right" if tested else "no held-out row lost"
        return f"Pruning turns a branch of {1 - leaves:,} leaves into one leaf, with {effect}."
    if not state.splits:
        guess = shortened(state.current_tree.prediction(0))
        right = percent(moment.metrics["train_accuracy"] or 0)
        return (
            f"Before any question, the best guess is “{guess}”, which is right for {right} of "
            "training rows."
        )
    node = int(state.tree.splits.node[state.splits - 1])
    rows, asking = int(state.tree.nodes.trained[node].sum()), question(state, node)
    if gain := state.tree.splits.gains[state.splits - 1].max():
        return (
            f"Of all questions about {rows:,} rows, “{asking}” has the largest gain: {gain:.3f} "
            "bits."
        )
    return f"No question gains anything on these {rows:,} rows. It asks “{asking}” anyway."


def question(state: State, node: int) -> str:
    column, threshold = state.tree.question(node)
    name = column_name(state.current_tree, node)
    if isnan(threshold):
        return f"which {name}?"
    return typeset(f"{name} ≤ {state.table.columns[column].figure(threshold, DIGITS)}?")


def _tell_ending(moment: Now) -> str:
    state, params = moment.state, moment.params
    train, test = moment.metrics["train_accuracy"] or 0, moment.metrics["test_accuracy"]
    leaves = count(int(state.score[0]), "leaf", "leaves")
    if not state.splits:
        guess = shortened(state.current_tree.prediction(0))
        if train == 1:
            return f"Every training row is “{guess}”, so one leaf is the whole tree."
        why = (
            "is pure enough"
            if train >= params.purity
            else "has no column that tells its classes apart"
        )
        return f"The table {why}, so one leaf says “{guess}”."
    scores = _tell_scores(moment)
    unseen = int(state.current_tree.forks[state.current_tree.stop[state.tree.place]].sum())
    if state.pruned:
        return f"Pruned to {leaves}, the tree gets {scores}."
    if params.splits == "category" and 2 * unseen > state.tree.held_out.sum():
        return (
            f"It has only memorised the training rows: {unseen:,} held-out rows have values that "
            "it never saw."
        )
    extent = tree.learnt_extent(state, params)
    walls = walls_of(extent)
    only_x = (state.tree.splits.column == 0).all()
    if params.data == "squares" and only_x and None not in (walls.left, walls.right):
        return (
            "Every corner has |x| = |y|, so x alone separates them. The tree learns a strip, not "
            "a bag."
        )
    if test is not None and train - test > OVERFIT and state.score[0] > 8:
        return f"It overfits: {leaves} get {scores}."
    if extent and not (params.noise or params.tiny):
        return f"Its {leaves} hold {_tell_walls(walls)}."
    return f"Grown to {leaves}, it gets {scores}."


def _tell_scores(moment: Now) -> str:
    scores = f"{percent(moment.metrics['train_accuracy'] or 0)} of training rows right"
    test = moment.metrics["test_accuracy"]
    return scores if test is None else f"{scores} and {percent(test)} of held-out rows"


def _tell_walls(walls: Walls) -> str:
    """It names only the walls that the tree's rules have."""
    found = [f"{side} {number(at)}" for side, at in walls._asdict().items() if at is not None]
    missing = [side for side, at in walls._asdict().items() if at is None]
    if not missing:
        return f"all four walls: {', '.join(found)}"
    if not found:
        return "no wall: “in” runs on for ever on every side"
    return f"{count(len(found), 'wall')}: {', '.join(found)}; none at the {' or '.join(missing)}"


def tell_forest(moment: Now, forest: Forest) -> str:
    if not forest.members:
        return "Each tree will learn from its own random sample of the rows, and then all vote."
    tests = int(forest.tree.held_out.sum())
    rows = "held-out" if tests else "training"
    _, trained, tested = np.mean([member.score for member in forest.members], axis=0).tolist()
    alone = percent(tested / tests if tests else trained / forest.table.rows)
    if len(forest.members) == 1:
        return f"The first tree gets {alone} of {rows} rows right."
    together = percent(moment.metrics["test_accuracy" if tests else "train_accuracy"] or 0)
    return (
        f"The vote of {len(forest.members)} trees gets {together} of {rows} rows right. "
        f"Alone, they average {alone}."
    )


def tell_votes(forest: Forest, row: int) -> str:
    target = forest.table.target
    truth = shortened(target.word(target.codes[row]), 14)
    if not forest.members:
        return f"Row {row + 1:,} is labelled “{truth}”. No tree has voted on it yet."
    votes = forest.votes[row]
    prediction = shortened(target.word(int(votes.argmax())), 14)
    tie = " (a tie goes to the first class)" if (votes == votes.max()).sum() > 1 else ""
    return (
        f"Row {row + 1:,} gets {votes.max()} of {count(len(forest.members), 'vote')} for "
        f"“{prediction}”{tie}. It is labelled “{truth}”."
    )


def tell_way(state: State, row: int) -> str:
    current_tree, stop = state.current_tree, path_of(state, row)[-1]
    prediction = current_tree.prediction(stop)
    truth = state.table.target.word(state.table.target.codes[row])
    end = f"“{shortened(prediction, 14)}”, " + (
        "rightly." if prediction == truth else f"not “{shortened(truth, 14)}”."
    )
    lead = f"Row {row + 1:,}"
    if current_tree.forks[stop]:
        column = state.table.columns[state.tree.question(stop)[0]]
        value = typeset(shortened(f"{column.name} = {column.word(column.codes[row])}", 28))
        return f"{lead}: {value} is unseen, so it gets the majority there: {end}"
    for node in current_tree.way(stop)[:-1]:
        if state.table.columns[state.tree.question(node)[0]].codes[row] == MISSING:
            name = column_name(current_tree, node)
            return f"{lead} has no {name}, so it takes the largest branch: {end}"
    tests = typeset(" and ".join(current_tree.conditions(stop, DIGITS)))
    questions = count(len(current_tree.way(stop)) - 1, "question")
    return (
        f"{lead} has {tests}: {end}" if 0 < len(tests) < 62 else f"{lead}, after {questions}: {end}"
    )
