"""One reversal that annealing tried: a close call, where the round had one."""

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import Canvas, Colour
from sandbox.core.chart import Symbol
from sandbox.core.scene import Explanation
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.salesman import Params, State
from sandbox.kernels.salesman.annealing import Annealer, Trial
from sandbox.kernels.salesman.cities import Cities, frame_round
from scenes.common.choice import draw_names, percent
from scenes.common.panes import beside
from scenes.common.working import Equation, Term, draw_working
from scenes.salesman.picture import draw_cities, map_card
from scenes.salesman.problem import Now

MEASURE, CHANCE, DECIDE = range(3)
EDGES: dict[str, tuple[list[int], Colour]] = {
    "ac": ([0, 2], "green"),
    "bd": ([1, 3], "green"),
    "ab": ([0, 1], "red"),
    "cd": ([2, 3], "red"),
}


class OneReversal(Explanation[Params, State]):
    def stages(self, moment: Now) -> tuple[str, ...]:
        annealer = moment.state.search
        tried = isinstance(annealer, Annealer) and annealer.closest
        return ("Measure", "Chance", "Decide") if tried else ()

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        labels: dict[str, Colour] = {"to reverse": "purple", "to cut": "red", "to join": "green"}
        return [Symbol(label, colour, None) for label, colour in labels.items()]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        cities, (trial, temperature) = moment.state.cities, _latest(moment)
        left, right = beside(canvas.box.inset(2), 0.45)
        corners = trial.tour[[trial.start - 1, trial.start, trial.stop - 1, trial.stop]]
        near = frame_round(cities.places[corners])
        world = map_card(canvas, left, near.inset(-0.25 * max(near.width, near.height)))
        _draw_swap(world, cities, trial, corners, view.stage == DECIDE and trial.taken)
        draw_working(canvas, right, _working(cities, trial, corners, temperature), view.stage)

    def narrate(self, moment: Now, view: View) -> str:
        trial, temperature = _latest(moment)
        if view.stage == MEASURE:
            size = number(abs(trial.change)) if trial.change else "no"
            by = f"{size} {'shorter' if trial.change < 0 else 'longer'}"
            return f"One try of this round: reversing b to c would make the tour {by}."
        if view.stage == CHANCE and trial.change < 0:
            return "A change that shortens the tour is taken at any temperature."
        if view.stage == CHANCE:
            return f"At temperature {number(temperature)} its chance is {percent(trial.chance)}."
        if not trial.taken:
            return "The draw is above the chance, so the tour stays as it was."
        return "The draw is below the chance, so the stretch is reversed."


def _latest(moment: Now) -> tuple[Trial, float]:
    annealer = moment.state.search
    assert isinstance(annealer, Annealer) and annealer.closest
    return annealer.closest, annealer.temperature


def _draw_swap(world: Canvas, cities: Cities, trial: Trial, corners: Ints, swapped: bool) -> None:
    """The two edges that are in the tour are solid, and the other two dashed."""
    head, stretch, tail = np.split(cities.places[trial.tour], [trial.start, trial.stop])
    world.line(np.vstack([tail, head]), "ghost", 4)
    world.line(stretch, "purple", 4)
    for ends, colour in EDGES.values():
        solid = (colour == "green") == swapped
        world.line(cities.places[corners[ends]], colour, 7, dash=0 if solid else 12)
    draw_cities(world, cities, 12)
    draw_names(world, [(cities.places[corners[i]], name, "ink") for i, name in enumerate("abcd")])


def _working(cities: Cities, trial: Trial, corners: Ints, temperature: float) -> list[Equation]:
    ac, bd, ab, cd = (
        Term(name, number(float(cities.between(*corners[ends]))), colour)
        for name, (ends, colour) in EDGES.items()
    )
    change = Term("Δ", number(trial.change), "purple")
    odds = Term("p", number(trial.chance), "blue")
    power: list[Term | str] = ["exp(−", change, "/", Term("T", number(temperature)), ")"]
    test: list[Term | str] = [Term("r", number(trial.draw)), "<" if trial.taken else "≥", odds]
    return [
        Equation("Δ", [ac, "+", bd, "−", ab, "−", cd], change.value, "purple", "The tour grows by"),
        Equation("p", power, odds.value, "blue", "The chance of taking a longer tour")
        if trial.chance < 1
        else Equation("p", [Term("certain", "1")], "", "blue", "Nothing is lost by it"),
        Equation("test", test, "take" if trial.taken else "leave", "ink", "r is random", ":"),
    ]
