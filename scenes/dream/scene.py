"""Dream: first rows are bred for what a cellular automaton makes of them."""

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.scene import Control, Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels import dream
from sandbox.kernels.dream import Params, State
from sandbox.kernels.genetic.breeding import selects
from scenes.common.breeding.controls import LOTTERY, no_selection
from scenes.dream.explain import Rows
from scenes.dream.picture import Now, draw_champion, draw_population, ranking

LANDSCAPES = {
    "identity": "Each cell counts alone, so good parts add up.",
    "dream": "Like rows have unlike futures, so parents tell nothing.",
}


class Dream(Scene[Params, State]):
    name, title, topic = "dream", "Dream", "Cellular automata"
    idea = "A genetic algorithm breeds an automaton's first row"
    unit = "generation"
    params, kernel = Params, dream
    edits = {"toggle": dream.toggle}
    explanation = Rows()
    mouse = "Click a cell of the population to flip it."
    thumbnail = "elementary", 0, 6
    presets = {
        "elementary": Preset(
            "Rule 122 hides the slope: breeding seldom beats guessing", {"automaton": "elementary"}
        ),
        "majority": Preset(
            "Rule 232 is a local vote, and easy to breed for",
            {"automaton": "elementary", "rule": 232},
        ),
        "noise": Preset(
            "The dream automaton: breeding is no better than guessing", {"automaton": "dream"}
        ),
        "no-mutation": Preset("A cell that all have lost never comes back", {"mutation": 0}),
        "middle": Preset("Parents are always cut in half", {"split": "middle"}),
        "long": Preset(
            "OneMax with 200 cells leaves guessing far behind",
            {"cells": 200, "population": 100, "generations": 80},
        ),
    }
    notes = Notes(
        "A genome is the first row of a cellular automaton, and its fitness is the number of cells "
        "at the target in the row that leaves the bag. If rows never change, this is OneMax, and "
        "breeding wins easily. The dream automaton follows each row with a random one. A child is "
        "then nothing like its parents in fitness, and breeding does no better than guessing. "
        "In the textbook's terms, guessing is random search and the dream's fitness landscape is "
        "uncorrelated. The contest, in which a child must match its parents to go on, is not part "
        "of the textbook's algorithm.",
        (
            "fitness = cells at the target after (height) updates",
            "next = best of child and parents, then perhaps one flip",
        ),
        (
            "Set mutation to 0, and look for a column that is off in every row. It stays off.",
            "Switch to the dream automaton. Does the best still beat the dashed line of guessing?",
            "Flip one cell of the top row. OneMax moves by 1; under dream, it is a new draw.",
            "Try elementary rule 30, then 232. Which one leaves the search a slope to climb?",
        ),
    )

    def pace(self, params: Params) -> float:
        return max(0.8, params.generations / 30)

    def length(self, params: Params) -> int:
        return params.generations

    def chart(self, moment: Now) -> Chart:
        lines = (
            Line("best", "green"),
            Line("mean", "blue"),
            Line("guessed", "red", "guessing", True),
        )
        return Chart(
            f"Cells {moment.params.target} in the last row", lines, high=moment.params.cells
        )

    def control(self, params: Params) -> Control | None:
        return no_selection(params, "best", contest=False)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [
            Symbol("on at first", "blue", "square"),
            Symbol("on the way", "sky", "square"),
            Symbol("on at last", "green", "square"),
            Symbol("missed", "red", "cross"),
            Symbol("mutated", "purple", "diamond"),
            Symbol("champion", "orange", None),
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        left, right = canvas.box.trim(4, 4, 4).columns(7, 6, gap=28)
        draw_population(canvas, left, moment)
        draw_champion(canvas, right, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, params = moment.state, moment.params
        best = f"{state.fitness.max():,.0f} of {params.cells:,}"
        guessing = f"blind guessing has reached {state.guessed:,.0f}"
        if state.edited is not None:
            return f"With that cell flipped, the row scores {state.fitness[state.edited]:,.0f}."
        if state.fitness.max() == params.cells:
            return f"A perfect row after {count(moment.step, 'generation')}; {guessing}."
        if moment.step == 0:
            return (
                f"The first rows are coin tosses. The best ends with {best} cells {params.target}."
            )
        if not params.mutation and (state.genomes == state.genomes[0]).all():
            return (
                f"Stuck at {best}: all rows are alike, and without mutation nothing new can arise."
            )
        if moment.done:
            return f"At the end the best row scores {best}, and {guessing}."
        if not (selects(params) or params.contest):
            return f"The best scores {best}. {LOTTERY}"
        if params.automaton == "elementary":
            return f"Under rule {params.rule} the best scores {best}, and {guessing}."
        return f"The best scores {best}. {LANDSCAPES[params.automaton]}"

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        order = ranking(moment.state)
        rank, cell = np.clip([-pointer.y, pointer.x], 0, [len(order) - 1, moment.params.cells - 1])
        return Edit("toggle", {"row": int(order[int(rank)]), "cell": int(cell)})


SCENE = Dream()
