"""Ants: a colony's trail settles on the shortest way out of the bag."""

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.moment import Moment
from sandbox.core.scene import Notes, Preset, Response, Say, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import count, number
from sandbox.kernels import ants
from sandbox.kernels.ants import PATIENCE, Params, State
from sandbox.kernels.ants.grid import stroke
from scenes.ants.explain import OneMove
from scenes.ants.picture import LEAF, draw_colony

Now = Moment[Params, State]


def wall(x: float, y: float, to_x: float, to_y: float, solid: bool = True) -> Edit:
    return Edit("build", {"x": x, "y": y, "to_x": to_x, "to_y": to_y, "solid": solid})


class Ants(Scene[Params, State]):
    name, title, topic, digit = "ants", "Ants", "Swarms", "4"
    idea = "Pheromone turns wandering into a trail"
    unit = "outing"
    params, kernel = Params, ants
    edits = {"build": ants.build}
    lasting = ("build",)
    explanation = OneMove()
    mouse = "Drag to build a wall; with the right button or Shift, to clear one."
    poster = "obstacles", 1, 18
    presets = {
        "fine": Preset(
            "A fine grid, where the trail slowly narrows",
            {"width": 20, "height": 15, "ants": 40, "alpha": 1.5, "beta": 6},
        ),
        "edges": Preset(
            "Pheromone on edges knows which way the ant went",
            {"pheromone": "edges", "width": 10, "height": 8},
        ),
        "obstacles": Preset(
            "Two walls to get round; draw more with the mouse",
            {"width": 12, "height": 10, "ants": 40, "alpha": 1.6, "beta": 6},
            (wall(4, 3, 10, 3), wall(0, 7, 4, 7)),
        ),
        "pheromone-alone": Preset("With no upward pull, ants do worse than chance", {"beta": 0}),
        "stubborn": Preset(
            "Too much trust in pheromone fixes an early, crooked trail",
            {"alpha": 4, "width": 10, "height": 8, "pheromone": "edges"},
        ),
    }
    notes = Notes(
        "No ant knows the way. Each picks its next point by roulette, drawn by pheromone and by "
        "height, and marks its path afterwards: the shorter the path, the stronger the mark. Old "
        "marks evaporate. Good paths draw more ants, which mark them again, and a trail appears.",
        ("chance ∝ τ^α · y^β", "τ ← (1 − ρ) τ + Σ 2 · height / L"),
        (
            "Set β to 0. Pheromone alone draws ants to where the crowd has been, not to the food, "
            "and paths end up longer than by chance: about 21 against 17.6.",
            "Keep β at 0, but lay pheromone on edges. Now it has a direction, and it works alone.",
            "Set α to 0, so that ants ignore pheromone. After outing 1 nothing improves.",
            "Raise α to 3. The colony agrees at once, but seldom on the shortest path.",
            "Draw a wall across the trail, and watch a new one form. Then seal the bag.",
        ),
    )

    def pace(self, params: Params) -> float:
        return 1.3

    def length(self, params: Params) -> int:
        return params.outings

    def chart(self, moment: Now) -> Chart:
        least = shortest(moment.state)
        levels = (Level("shortest", least),) if np.isfinite(least) else ()
        return Chart(
            "Length of paths", (Line("mean", "purple"), Line("best", "green")), 0, levels=levels
        )

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [
            Symbol("food", "green", LEAF),
            Symbol("nest", "kraft", "ring"),
            Symbol("pheromone", "orange"),
            Symbol("best ever", "blue", None),
            *[Symbol("wall", "muted", "square")] * bool(moment.state.grid.walls.any()),
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_colony(canvas, moment, view.fraction)

    def narrate(self, moment: Now, view: View) -> str:
        state, rules, mean = moment.state, moment.state.rules, moment.metrics["mean"]
        if np.isinf(shortest(state)):
            return "The walls seal the nest off from the food, so the ants stay at home."
        if mean is None or moment.metrics["lost"]:
            return _losses(state)
        paths = f"paths average {mean:,.1f}"
        if moment.step == 0:
            return f"With no pheromone yet, the ants wander at random: {paths}."
        if state.built_at == state.outing:
            return f"The walls have changed, and the ants set out again: {paths}."
        paths = f"At the end {paths}" if moment.done else paths.capitalize()
        if rules.alpha == 0:
            return f"{paths}. With α at 0 the ants ignore pheromone, so they learn nothing."
        if rules.beta == 0 and rules.pheromone == "points":
            return f"{paths}. Pheromone alone fails: it marks where ants crowd, not the way out."
        if moment.done:
            first, ever = moment.series("mean")[1][0], moment.metrics["best_ever"] or mean
            against = f", against {first:,.1f} at first" if np.isfinite(first) else ""
            gap = ever - shortest(state)
            verdict = "is the shortest there is" if gap < 1e-9 else f"is {number(gap, 2)} too long"
            return f"{paths}{against}. The best ever {verdict}."
        if len(state.paths) > 1 and (state.paths == state.paths[0]).mean() > 0.9:
            return f"{paths}. Nearly all follow one trail, so a shorter one is seldom tried."
        return f"{paths}. Short ones lay more pheromone, and draw more ants next time."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind not in ("press", "drag"):
            return None
        walls, solid, end = moment.state.grid.walls, not pointer.other, (pointer.x, pointer.y)
        start = pointer.last if pointer.kind == "drag" else end
        struck = stroke(walls.shape, start, end)
        if pointer.kind == "press" and not struck.any():
            return Say("Walls stand between the floor and the food.")
        return wall(*start, *end, solid) if (walls[struck] != solid).any() else None


def shortest(state: State) -> float:
    return float(state.grid.to_food[ants.nests(state.rules)].min())


def _losses(state: State) -> str:
    ends, of = state.paths[:, -1], f"of {count(len(state.paths), 'ant')}"
    if sealed := np.isinf(state.grid.to_food[ends]).sum():
        return f"The walls seal {sealed} {of} off from the food; the rest carry on."
    lost = (~state.grid.food[ends]).sum()
    return f"{lost} {of} found no food in {PATIENCE:,} moves, gave up, and laid no pheromone."


SCENE = Ants()
