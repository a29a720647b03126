"""Density: an automaton's rule is bred to tell whether most of its cells are on."""

from dataclasses import replace

from sandbox.core.actions import Edit
from sandbox.core.arrays import Ints
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Control, Notes, Preset, Response
from sandbox.core.spec import Value
from sandbox.core.view import Pointer, View
from sandbox.kernels.density import KERNEL, Params, toggle
from sandbox.kernels.density.automaton import mostly_on
from scenes.common.evolving import Evolving
from scenes.density import by_hand, marking, narration, population, table
from scenes.density.bags import SETTLED, draw_bags
from scenes.density.explain import Rules
from scenes.density.shown import Now, Picked, Shown, under

TEXTBOOK: dict[str, Value] = {"cells": 149, "rows": "coin-toss"}


class Density(Evolving[Params]):
    name = "density"
    title = "Density"
    topic = "Cellular automata"
    idea = "A genetic algorithm breeds an automaton that counts"
    params = Params
    kernel = KERNEL
    edits = {"toggle": toggle}
    explanation = Rules(KERNEL)
    choices = (Picked,)
    mouse = (
        "Click an answer of the rule to flip it, a brick to see its row, or any rule to try it. "
        "Draw on a first row. Point at a cell to see the case that made it."
    )
    judged_by = "best"
    poster = "default", 0, 12
    presets = {
        "gkl": Preset(
            "Written by hand in 1978: right on 82% of coin-toss rows", {"rule": "gkl", **TEXTBOOK}
        ),
        "majority": Preset(
            "The obvious rule, a local vote, freezes into stripes", {"rule": "majority", **TEXTBOOK}
        ),
        "coin-toss": Preset(
            "With only close calls to learn from, there is no leap", {"rows": "coin-toss"}
        ),
        "no-crossover": Preset("Mutation alone seldom makes the leap", {"crossover": "none"}),
        "mitchell": Preset(
            "As large as Mitchell's experiment: 149 cells, 100 generations",
            {"cells": 149, "generations": 100},
        ),
    }
    notes = Notes(
        "A ring of cells must turn all on if most of them began on, and all off if not, and stay "
        "so. No cell sees more than three to each side, so none can count. A genome is the rule: "
        "its answers to all 128 cases. The first champions score a half, by giving nearly every "
        "row the same verdict. Then comes a leap, to rules that tell clear cases apart. The "
        "textbook calls this density classification, a row an initial configuration, and breeding "
        "from the fittest few truncation selection. Each generation meets fresh rows, so scores "
        "wobble. Mitchell's ring had 149 cells, and ours is smaller for speed.",
        (
            "new cell = rule[the 7 cells, read as a binary number]",
            "fitness = rows that end right ÷ rows tried",
        ),
        (
            "After the leap, set Rows to coin-toss. How good is the champion on close calls?",
            "Set Crossover to none, and restart. Does the leap still come?",
            "Click the last champion's answer for 0 cells on. Why does it lose half its rows?",
            "Compare the presets majority and gkl. Which has borders that move?",
        ),
    )

    def pace(self, params: Params) -> float:
        return max(0.6, params.generations / 60)

    def control(self, params: Params) -> Control | None:
        return super().control(params) if params.bred else None

    def chart(self, moment: Now) -> Chart:
        lines = [Line("best", "green"), Line("mean", "blue")]
        if not moment.params.bred:
            lines = [Line("best", "green", "score")]
        guessing = Level("guessing", 0.5)
        return Chart("Share of rows right", tuple(lines), low=0, high=1, levels=(guessing,))

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [
            Symbol("cell on", "blue", "square"),
            Symbol("on for good", SETTLED, "square"),
            Symbol("row right", "green", "square"),
            Symbol("row wrong", "red", "square"),
            Symbol("row in a bag", "ink", "ring"),
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        shown = Shown(moment, view)
        lit = table.lit_case(shown)
        below, bags = canvas.box.inset(4, 0).cut_bottom(min(canvas.box.height * 0.36, 280), gap=14)
        answers, marks, rest = below.columns(6, 5, 5, gap=28)
        draw_bags(canvas, bags, shown, lit)
        table.draw_table(canvas, answers, shown, lit)
        marking.draw_marking(canvas, marks, shown)
        if moment.params.bred:
            population.draw_population(canvas, rest, shown)
        else:
            by_hand.draw_votes(canvas, rest, moment.params.rule)

    def narrate(self, moment: Now, view: View) -> str:
        return narration.narrate(Shown(moment, view))

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        shown = Shown(moment, view)
        match pointer.kind, pointer.zone:
            case "press", "answers":
                flip = Edit("toggle", {"rule": shown.member, "case": table.case_under(pointer)})
                return flip, _picking(shown, shown.member)
            case "press" | "drag", "population":
                return _picking(shown, population.member_under(pointer, shown))
            case "press", "rows":
                row = marking.row_under(pointer, shown)
                return None if row is None else _keeping(view, int(mostly_on(row)), row)
            case "press" | "drag", "first row":
                return _keeping(view, pointer.index, _drawn_on(shown, pointer))
        return None

    @key("z", "Back to the champion, on fresh rows")
    def let_go(self, moment: Now, view: View) -> Response:
        return view.choosing(Picked())


def _picking(shown: Shown, member: int) -> View:
    """The rows stay as they are, so that only the rule differs."""
    picked = shown.moment.step, member, *shown.pick[1]
    return shown.view.choosing(replace(Picked.of(shown.view), member=picked))


def _keeping(view: View, side: int, row: Ints) -> View:
    cells = tuple(row.tolist())
    picked = Picked.of(view)
    return view.choosing(
        replace(picked, right_row=cells) if side else replace(picked, left_row=cells)
    )


def _drawn_on(shown: Shown, pointer: Pointer) -> Ints:
    """A press flips a cell, and a drag spreads what it became."""
    row: Ints = shown.histories[pointer.index].rows[0].copy()
    _, cell = under(pointer)
    if pointer.kind == "press":
        row[cell] ^= 1
    else:
        _, last = under(replace(pointer, x=pointer.last[0]))
        row[min(cell, last) : max(cell, last) + 1] = row[last]
    return row


SCENE = Density()
