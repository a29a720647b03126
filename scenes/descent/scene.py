"""Descent: gradient descent races a climber and an annealer down a contour map."""

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.spec import Value
from sandbox.core.view import Pointer, View
from sandbox.core.words import count, number
from sandbox.formats.formulas import read_formula
from sandbox.kernels import descent
from sandbox.kernels.descent import State, gradient
from sandbox.kernels.descent.params import Params
from scenes.common.contours import map_symbols
from scenes.common.searchers import COLOURS, NAMES
from scenes.common.survey import survey
from scenes.common.turtle import TURTLE
from scenes.descent.picture import Now, draw_race, moved

ALONE: dict[str, Value] = {"method": "gradient", "limit": 40}
STORY = 36  # seconds that a race takes at 1×, if it goes to its limit
TURTLES = NAMES | {"gradient": "gradient turtle"}
COASTING = "Momentum carries the gradient turtle past the bottom and up the far side."
ENDS = {
    "settled": "settles where the ground is level",
    "stuck": "is stuck: no stride along an axis leads lower",
    "frozen": "has frozen",
    "off the map": "has run off the map",
    "no ground": "stops at the brink of undefined ground",
}


class Descent(Scene[Params, State]):
    name, title, topic = "descent", "Descent", "Search and learning"
    idea = "Three ways downhill, and how long a step to take"
    params, kernel = Params, descent
    edits = {"restart": descent.restart}
    mouse = "Click on the map to start the race from there."
    poster = "zig-zag", 0, 12
    presets = {
        "zig-zag": Preset("A rate that is almost too large", {**ALONE, "learning_rate": 0.095}),
        "diverge": Preset("Too large a learning rate", {**ALONE, "learning_rate": 0.104}),
        "crawl": Preset("Too small a learning rate", {**ALONE, "learning_rate": 0.002}),
        "momentum": Preset(
            "The same small rate, with momentum",
            {"method": "gradient", "learning_rate": 0.002, "momentum": 0.9, "limit": 120},
        ),
        "cone": Preset(
            "The slope never eases, so the steps never shorten",
            {**ALONE, "surface": "cone", "learning_rate": 0.65, "limit": 20},
        ),
        "rosenbrock": Preset(
            "A curved valley defeats steps along the axes",
            {"surface": "rosenbrock", "learning_rate": 0.0002, "momentum": 0.95, "limit": 900},
        ),
        "himmelblau": Preset(
            "Four minima, and a start on the hill between them",
            {"surface": "himmelblau", "learning_rate": 0.002},
            (Edit("restart", {"x": -0.2, "y": -0.75}),),
        ),
        "formula": Preset("A surface of your own", {"surface": "formula"}),
    }
    notes = Notes(
        "Gradient descent feels the slope under its feet and steps straight down it, further "
        "where it is steeper. The learning rate η sets how far. The slope is only true nearby: "
        "too long a step crosses the valley and lands higher up the far side, where the slope is "
        "steeper and the next step longer still. Neural networks are trained this way.",
        ("v ← β v − η ∇f(x)", "x ← x + v"),
        (
            "On the bowl, try rates of 0.04, 0.09 and 0.11. Above 0.1 it diverges.",
            "Take the crawl preset, and raise momentum to 0.9 as it runs. It picks up speed.",
            "On Rosenbrock's valley the climber soon sticks: no axis points along the floor.",
            "On Himmelblau's surface, click in each corner. Each has its own minimum.",
            "Choose the surface formula, and type x^2 - y^2: on a saddle it slides off the map.",
        ),
    )

    def pace(self, params: Params) -> float:
        return min(max(params.limit / STORY, 1), 60)

    def length(self, params: Params) -> int:
        return params.limit

    def prepare(self, params: Params) -> Params:
        params = params.having_read(function=read_formula(params.formula, 2))
        survey(params.landscape, 2)
        return params

    def remarks(self, params: Params) -> list[str]:
        return survey(params.landscape, 2).remarks

    def suggestions(self, name: str, params: Params) -> tuple[str, ...]:
        return Params.formula, "abs(x) + 3*abs(y)", "(x + y)^2*5 + (x - y)^2", "x^2 - y^2"

    def chart(self, moment: Now) -> Chart:
        lines = tuple(Line(name, COLOURS[name], NAMES[name]) for name in moment.state.racers)
        log = moment.params.surface != "formula"
        floor = 1e-8 if log and "anneal" in moment.state.racers else None  # it may reach 1e-30
        return Chart("Height (lower is better)", lines, floor, log=log)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        racers = [Symbol(NAMES[name], COLOURS[name], TURTLE) for name in moment.state.racers]
        return [*racers, Symbol("start", "ink", "ring"), *map_symbols(moment.params.landscape)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_race(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, racers = moment.state, moment.state.racers
        news = "gradient" in racers and (len(racers) == 1 or moved("gradient", moment))
        if news and (trouble := _trouble(moment)):
            return trouble
        if moment.done:
            return _ending(moment)
        if state.elapsed == 0:
            return "A turtle cannot see the map. It feels only the ground under its feet."
        if "gradient" in racers and not racers["gradient"].fate:
            return _progress(moment)
        name = next(iter(racers))
        if racers[name].fate:
            return f"The {TURTLES[name]} {ENDS[racers[name].fate]}. The race goes on."
        if name == "climb":
            return "The climber walks along one axis while that is downhill, and then turns."
        if state.temperature > 0:
            return f"At T = {state.temperature:.1f} the annealer still takes some moves uphill."
        return "Now cold, the annealer only goes down, in ever shorter strides."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        return Edit("restart", {"x": pointer.x, "y": pointer.y})


def _trouble(moment: Now) -> str:
    """Why gradient descent's last step went uphill, if it did."""
    params, racer = moment.params, moment.state.racers["gradient"]
    ground, start = params.landscape, racer.trail[-2:][0]
    if racer.fate not in ("", "off the map") or ground.at(racer.place) <= ground.at(start):
        return ""
    plain = start - params.learning_rate * gradient(ground, start)
    rate_alone = ground.at(plain) > ground.at(start)
    if racer.fate and rate_alone:
        return "The gradient diverges: too large a rate threw it over the valley and off the map."
    if racer.fate:
        return "Momentum carried the gradient turtle up the far side and off the map."
    if not rate_alone:
        return "" if moment.done else COASTING
    lengths = np.hypot(*np.diff(racer.trail[-3:], axis=0).T)
    if lengths[-1] > 1.001 * lengths[0]:
        return (
            "The rate is too large: each step overshoots to a steeper place, so the next is longer."
        )
    return ""


def _progress(moment: Now) -> str:
    params, racer = moment.params, moment.state.racers["gradient"]
    slope = gradient(params.landscape, racer.place)
    if np.isfinite(slope).all() and slope @ racer.last_step > 0:
        if params.momentum:
            return COASTING
        if params.surface == "cone":
            return "A cone is as steep at its tip as anywhere, so every step overshoots the tip."
        return (
            "Each step overshoots the valley floor, so it zig-zags: the rate is on the large side."
        )
    if params.momentum:
        return "With momentum, steps that agree add up, so the gradient turtle gathers speed."
    if params.learning_rate * params.limit < 0.2:
        return "The rate is tiny: every step is safely downhill, and far too short."
    return "The gradient turtle steps straight downhill, square across the contour lines."


def _ending(moment: Now) -> str:
    if warning := survey(moment.params.landscape, 2).warning:
        return f"{warning} The race is over."
    racers = moment.state.racers
    heights = {name: moment.params.landscape.at(racer.place) for name, racer in racers.items()}
    name = min(heights, key=heights.__getitem__)
    racer, height = racers[name], number(heights[name])
    steps = count(racer.steps, "step")
    if len(racers) > 1:
        return f"The {TURTLES[name]} ends lowest, at {height}, after {steps}."
    if racer.fate:
        return f"At a height of {height}, the {TURTLES[name]} {ENDS[racer.fate]}."
    return f"Time is up after {steps}, at a height of {height}."


SCENE = Descent()
