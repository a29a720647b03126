"""Strategies: CMA-ES and its rivals minimise a function, on the same budget of evaluations."""

import math
from dataclasses import replace

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Evaluations, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.errors import InputError
from sandbox.core.scene import Control, Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import count, number
from sandbox.kernels import strategies
from sandbox.kernels.optimisers import Search, Trials, Tries
from sandbox.kernels.strategies import Params
from scenes.common.contours import map_symbols
from scenes.common.formula_check import check_formula, formula_remarks, with_formula
from scenes.common.guessing import landscape_search
from scenes.strategies.explain import OneStep
from scenes.strategies.picture import (
    BEST,
    SAMPLE,
    SYMBOLS,
    Now,
    draw_search,
    elongation,
    has_stepped,
)

NAMES = {
    "cma": "CMA-ES",
    "one-plus-one": "The (1+1) strategy",
    "de": "Differential evolution",
    "ga": "The genetic algorithm",
    "swarm": "The swarm",
    "annealing": "Annealing",
    "random": "Random search",
}
GATHERED = 1e-7  # samples within this share of the map's width have stopped exploring
LONGEST_PLAY = 40  # seconds at 1×, for the whole budget


def narration(moment: Now) -> str:
    state, params, landscape = moment.state, moment.params, moment.params.landscape
    name, best = NAMES[params.method], number(state.best_cost)
    spent = count(state.evaluations, "evaluation")
    if not math.isfinite(state.best_cost):
        return "No sample has yet found a place where the formula has a value."
    if params.goal == "formula" and (
        warning := check_formula(landscape, params.dimensions).warning
    ):
        return f"{warning} The best so far is {best}."
    if state.best_cost <= params.stop_height:
        return f"{name} reached the target of {number(params.stop_height)} after {spent}."
    if moment.done:
        return f"{name} has used its budget of {spent}. Its best height is {best}."
    if len(state.samples) == 1 and not has_stepped(moment):
        return f"The height where you clicked is {number(state.sample_costs[0])}."
    if moment.step == 0:
        return f"Lower is better. The best of {len(state.samples):,} random points is {best}."
    if np.ptp(state.samples, axis=0).max() < GATHERED * (landscape.high - landscape.low):
        return f"The samples have gathered in one place. The best height so far is {best}."
    return f"{_progress(moment)} The best height so far is {best}."


def _progress(moment: Now) -> str:
    state, samples = moment.state, len(moment.state.samples)
    if state.cloud and not moment.params.adapt:
        return "The cloud changes its size, but stays round."
    if state.cloud:
        return f"The cloud is {elongation(state.cloud):,.1f} times as long as it is wide."
    if isinstance(state.record, Tries):
        return f"The searcher accepted {state.record.accepted.sum()} of {samples} random steps."
    if isinstance(state.record, Trials):
        wins = (state.sample_costs <= moment.before.costs[state.record.targets]).sum()
        return f"{wins} of {samples} trials replaced their targets."
    return f"{(state.sample_costs < moment.before.best_cost).sum()} of {samples} beat the old best."


class Strategies(Scene[Params, Search]):
    name, title, topic = "strategies", "Strategies", "Search and learning"
    idea = "A search that learns how far to step, and which way"
    params, kernel = Params, strategies
    edits = {"move": strategies.move}
    explanation = OneStep()
    mouse = "Click the map to move the search there."
    poster = "default", 1, 7
    presets = {
        "round": Preset("A cloud that stays round crawls along the valley", {"adapt": False}),
        "rosenbrock": Preset(
            "The cloud turns to follow a curved valley", {"goal": "rosenbrock", "budget": 1200}
        ),
        "10-dimensions": Preset(
            "The valley is 1,000 times as long as it is wide", {"dimensions": 10, "budget": 6000}
        ),
        "one-fifth": Preset(
            "One parent and one child, with the one-fifth rule for the step size",
            {"method": "one-plus-one", "goal": "sphere"},
        ),
        "differential": Preset(
            "Differential evolution steps by the differences between its members",
            {"method": "de", "goal": "rastrigin", "budget": 2000},
        ),
        "trapped": Preset(
            "A small cloud usually settles in a local minimum",
            {"goal": "rastrigin", "budget": 2000},
        ),
        "large-cloud": Preset(
            "With more samples, the cloud is trapped less often",
            {"goal": "rastrigin", "budget": 2000, "samples": 50},
        ),
        "formula": Preset("A landscape of your own", {"goal": "formula"}),
    }
    notes = Notes(
        "An evolution strategy mutates real numbers, and adapts its mutations as it goes. The "
        "(1+1) strategy adapts one step size, σ. CMA-ES (covariance matrix adaptation) also "
        "learns a shape, C, so that its cloud of samples lies along the valley. Differential "
        "evolution takes its steps from the differences between members. Every method here "
        "starts from the same random points, and uses the same number of evaluations in each "
        "step, so twins are a fair comparison.",
        ("CMA-ES: x = m + σ y, where y ~ N(0, C)", "Differential evolution: v = a + F (b − c)"),
        (
            "Press Ctrl+A for a twin whose cloud stays round, and X to see both close up.",
            "Press A for a twin, and change its method. Which needs fewer evaluations?",
            "Click far up the valley, and watch a round cloud learn its shape again.",
            "Try every method on rastrigin. Is the winner still the same?",
        ),
    )

    def length(self, params: Params) -> int:
        population, samples = params.settings.sizes(params.dimensions)
        return max(1, math.ceil((params.budget - population) / samples))

    def pace(self, params: Params) -> float:
        return 2 if params.dimensions == 2 else min(max(2, self.length(params) / LONGEST_PLAY), 60)

    def control(self, params: Params) -> Control | None:
        label = {"cma": "round cloud", "one-plus-one": "fixed step size"}.get(params.method)
        if label and params.adapt:
            return Control(label, {"adapt": False}, "best", "lower")
        if params.method != "random":
            return Control("random search", {"method": "random"}, "best", "lower")
        return None

    def prepare(self, params: Params) -> Params:
        return with_formula(params)

    def remarks(self, params: Params) -> list[str]:
        return formula_remarks(params)

    def suggestions(self, name: str, params: Params) -> tuple[str, ...]:
        return Params.formula, "abs(x - y) + (x + y)^2/50", "x*sin(y) + y*cos(x)"

    def chart(self, moment: Now) -> Chart:
        params = moment.params
        population, samples = params.settings.sizes(params.dimensions)
        guesses = landscape_search(params.landscape, params.dimensions)
        return Chart(
            "Best height so far",
            (Line("best", BEST.colour),),
            log=params.goal != "formula",
            random_search=None if params.method == "random" else guesses,
            evaluations=Evaluations(min(population, params.budget), samples),
        )

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        params = moment.params
        symbols = map_symbols(params.landscape, params.dimensions)
        return [SAMPLE, *SYMBOLS[params.method], BEST, *symbols]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_search(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narration(moment)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        if moment.done:
            raise InputError("The run is over. Go back a few steps or press R, and then click.")
        return Edit("move", {"x": pointer.x, "y": pointer.y})

    @key("x", "The close-up alone")
    def toggle_close_up(self, moment: Now, view: View) -> Response:
        return replace(view, second=not view.second)


SCENE = Strategies()
