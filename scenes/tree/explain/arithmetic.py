"""One split taken apart, with its real counts."""

from math import isnan

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Symbol
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels.tree import Forest, Params, State
from sandbox.kernels.tree.gain import entropy, gain
from scenes.tree import controls
from scenes.tree.explain import planting
from scenes.tree.explain.pictures import draw_curve, draw_pruning, draw_rivals, draw_split
from scenes.tree.explain.sums import work_out
from scenes.tree.look import Now, asked, changed_node, classes
from scenes.tree.narration import question


class Arithmetic(Explanation[Params, State]):
    idea = "Explain: the sums behind this step"

    def stages(self, moment: Now) -> list[str]:
        state, node = moment.state, changed_node(moment.state)
        if isinstance(state, Forest):
            return list(planting.STAGES) if state.members else []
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
            planting.draw_planting(canvas, moment, state, view)
        elif stage == "Prune":
            draw_pruning(canvas, state, node)
        elif stage == "Choose":
            draw_rivals(canvas, state, node)
        elif stage == "Threshold":
            draw_curve(canvas, state, node)
        else:
            draw_split(canvas, state, node, stage)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        return controls.point(pointer, moment.state, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, stage = moment.state, self.stages(moment)[view.stage or 0]
        node = changed_node(state) or 0
        if isinstance(state, Forest):
            return planting.tell_planting(moment, state, view)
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
