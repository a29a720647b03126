"""Swarm: particles share what they find, and so leave the bag or sink to a minimum."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from sandbox.core.actions import Edit
from sandbox.core.arrays import Floats
from sandbox.core.budget import Budgeted
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.random_search import RandomSearch
from sandbox.core.scene import Control, Notes, Preset, Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import count, number
from sandbox.kernels import swarm
from sandbox.kernels.swarm import RIM, SIDE, Params, State
from scenes.common.contours import hidden_coordinate, map_symbols
from scenes.common.formula_check import check_formula, formula_remarks, with_formula
from scenes.common.guessing import landscape_search
from scenes.common.headline import headline
from scenes.swarm.explain import OneUpdate
from scenes.swarm.picture import draw_swarm
from scenes.swarm.pulls import OWN_BEST, PARTICLE, SWARM_BEST, Now, chosen

GATHERED = 0.01  # a share of the map's width
WIDE = 0.1  # steps longer than this share of the map's width are not converging
WATCHED = 20  # steps over which the swings are compared
STALLED = 0.01  # a rate of climb too slow to be seen
BOOK = {"inertia": 0.9, "personal": 0.5, "social": 0.5, "r_max": 5}


def narration(moment: Now) -> str:
    if moment.step and not moment.state.update and not moment.done:
        return (
            "The particle is placed at rest. If this is the best place so far, the whole swarm "
            "learns of it."
        )
    return _escape(moment) if moment.params.goal == "escape" else _search(moment)


def _escape(moment: Now) -> str:
    state, crowd = moment.state, moment.params.particles
    out = int((state.positions[:, 1] > RIM).sum())
    height = number(-state.best_costs.min())
    if out == crowd:
        return f"The whole swarm is out after {count(moment.step, 'step')}, with nobody steering."
    if moment.step == 0:
        return "Higher is better, but no particle knows which way is up."
    if moment.params.social * moment.params.r_max == 0:
        return "With no swarm pull, the particles share nothing, and each searches alone."
    if np.abs(state.velocities[:, 1]).max() < STALLED:
        return f"The swarm is stuck at {height}. No particle is moving up, so none gets any higher."
    if out:
        return (
            f"{out:,} of {crowd:,} are above the rim. The rest are pulled toward the swarm's best."
        )
    if state.best_costs.min() < moment.before.best_costs.min():
        finder = state.best_costs.argmin() + 1
        return f"Particle {finder:,} reaches {height}, which is the swarm's new best."
    return f"Nobody got above {height}, so the swarm is pulled toward the same place again."


def _search(moment: Now) -> str:
    state, params, landscape = moment.state, moment.params, moment.params.landscape
    lowest = float(state.best_costs.min())
    best, warning = number(lowest), check_formula(landscape, params.dimensions).warning
    if not np.isfinite(lowest):
        return "No particle has yet found a place where the formula has a value."
    if warning:
        return f"{warning} The best so far is {best}."
    if moment.step == 0:
        return f"The particles start at random. The lowest is at a height of {best}."
    if params.social * params.r_max == 0:
        return f"With no swarm pull, each particle searches alone. The best is {best}."
    leader = state.bests[state.best_costs.argmin()]
    near = GATHERED * (landscape.high - landscape.low)
    if np.median(np.abs(state.positions - leader).max(axis=1)) < near:
        if not landscape.minima:
            return f"The swarm has gathered at a height of {best}, the lowest it has found."
        if np.abs(leader - hidden_coordinate(landscape)).max() < near:
            return f"The swarm has gathered on the true minimum. Its best height is {best}."
        return f"The swarm has gathered at a height of {best}, above the true minimum of 0."
    if _still_swinging(moment) and not swarm.converges(params):
        return (
            "Inertia and the pulls are so strong that the swarm does not settle. The best is "
            f"{best}."
        )
    if lowest < moment.before.best_costs.min():
        finder = state.best_costs.argmin() + 1
        return f"Particle {finder:,} finds {best}, which is the swarm's new best."
    return f"Nobody beat {best}, so the swarm is pulled toward the same place again."


def _still_swinging(moment: Now) -> bool:
    """Whether the latest steps are long, and about as long as those before them."""
    landscape, trails = moment.params.landscape, moment.state.trails
    if len(trails) <= WATCHED:
        return False
    lengths = np.linalg.norm(np.diff(trails, axis=0), axis=2)
    earlier, later = map(np.median, np.array_split(lengths, 2))
    return bool(later > max(0.8 * earlier, WIDE * (landscape.high - landscape.low)))


def _guess_in_bag(count: int, rng: Generator) -> Floats:
    return rng.uniform(0, SIDE, count)


class Swarm(Budgeted[Params, State]):
    name, title, topic, digit = "swarm", "Swarm", "Swarms", "3"
    idea = "Particles follow their own best and the swarm's"
    params, kernel = Params, swarm
    edits = {"carry": swarm.place_particle}
    explanation = OneUpdate()
    mouse = "Click a particle to see its pulls. Click anywhere else to move it there."
    poster = "sphere", 1, 6
    presets = {
        "sphere": Preset("One smooth bowl", {"goal": "sphere"}),
        "rastrigin": Preset(
            "A bowl with many local minima", {"goal": "rastrigin", "particles": 30}
        ),
        "rosenbrock": Preset(
            "The valley is easy to find, but its lowest point is not", {"goal": "rosenbrock"}
        ),
        "ackley": Preset("A rippled funnel", {"goal": "ackley"}),
        "formula": Preset("A landscape of your own", {"goal": "formula"}),
        "book": Preset("With larger weights, the swarm leaves the bag sooner", BOOK),
        "book-bowl": Preset(
            "With the same large weights, the swarm never settles in a bowl",
            BOOK | {"goal": "sphere"},
        ),
        "loners": Preset("No pull to the swarm's best", {"goal": "rastrigin", "social": 0}),
        "hasty": Preset(
            "With little inertia, a small swarm gathers too soon",
            {"goal": "rastrigin", "inertia": 0.2, "personal": 0.5, "social": 1, "particles": 6},
        ),
        "30-dimensions": Preset(
            "There are too many local minima, even for a large swarm",
            {"goal": "rastrigin", "dimensions": 30, "particles": 200},
        ),
    }
    notes = Notes(
        "No particle can see the landscape, or even its slope. Each one remembers the best place "
        "that it has found, p, and is told the best place that any particle has found, g. It "
        "keeps some of its velocity, and is pulled toward both places by random amounts. It "
        "flies past them, and so it can find places that are better than either. Textbooks call "
        "this particle swarm optimisation. They call the two pulls the cognitive and social "
        "coefficients, and gathering too soon premature convergence. The weights are Clerc and "
        "Kennedy's. The walls are our own addition. On a landscape, the dashed line of the chart "
        "is the best of as many random guesses.",
        ("v ← w v + c₁ r₁ (p − x) + c₂ r₂ (g − x)", "x ← x + v"),
        (
            "Press E to work through one particle's step with its real numbers.",
            "Press Ctrl+A for a twin with no swarm pull. Its particles stay near their starts.",
            "On the sphere, raise inertia to 1: the swarm keeps swinging, and never settles.",
            "When the hasty swarm is stuck, move one particle to the centre. The rest follow.",
            "Choose the goal formula, and type a landscape of your own.",
        ),
    )

    def ends(self, params: Params) -> bool:
        return params.goal == "escape" or params.budget is not None

    def pace(self, params: Params) -> float:
        return 1 if params.goal == "escape" else 2 if params.dimensions == 2 else 6

    def control(self, params: Params) -> Control | None:
        if not params.social * params.r_max:
            return None
        better: Literal["higher", "lower"] = "higher" if params.goal == "escape" else "lower"
        return Control("no swarm pull", {"social": 0}, "best", better)

    def prepare(self, params: Params) -> Params:
        return with_formula(params)

    def remarks(self, params: Params) -> list[str]:
        return formula_remarks(params)

    def suggestions(self, name: str, params: Params) -> tuple[str, ...]:
        return (
            Params.formula,
            "abs(x) + abs(y)",
            "-cos(x*y) + (x^2 + y^2)/20",
            "x*sin(y) + y*cos(x)",
        )

    def first_evaluations(self, params: Params) -> int:
        return params.particles

    def chart(self, moment: Now) -> Chart:
        lines = Line("best", SWARM_BEST.colour), Line("mean", PARTICLE.colour)
        if moment.params.goal == "escape":
            search = RandomSearch(_guess_in_bag, ())
            levels = (Level("rim", RIM),)
            return Chart("Height in the bag", lines, 200, SIDE, levels=levels, random_search=search)
        params = moment.params
        search = landscape_search(params.landscape, params.dimensions)
        log = params.goal != "formula"
        return Chart("Height (lower is better)", lines, log=log, random_search=search)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        params = moment.params
        symbols = (
            [] if params.goal == "escape" else map_symbols(params.landscape, params.dimensions)
        )
        return [PARTICLE, Symbol("chosen", "ink", "ring"), OWN_BEST, SWARM_BEST, *symbols]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        if view.compact:
            best = moment.metrics["best"]
            words = "No height yet" if best is None else f"Best height: {number(best)}"
            canvas = canvas.region(headline(canvas, canvas.box, words))
        draw_swarm(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narration(moment)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        if (picked := pointer.picks(moment.state.positions[:, :2])) is not None:
            return replace(view, selected=picked)
        return Edit("carry", {"particle": chosen(moment, view), "x": pointer.x, "y": pointer.y})


SCENE = Swarm()
