"""Climber: a hill climber and an annealer race to the bottom of the bag."""

import math
from itertools import pairwise

from sandbox.core.actions import Edit
from sandbox.core.budget import Budgeted
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.errors import InputError
from sandbox.core.scene import Control, Notes, Preset, Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import number
from sandbox.formats.formulas import read_formula
from sandbox.kernels import climber
from sandbox.kernels.annealing import FROZEN
from sandbox.kernels.climber import Params, Spot, State, Turtle
from scenes.climber.curve import extent
from scenes.climber.explain import OneDecision
from scenes.climber.picture import FOOTPRINT, Now, draw_race
from scenes.common.contours import UNDEFINED
from scenes.common.formula_check import check_formula
from scenes.common.guessing import landscape_search
from scenes.common.searchers import COLOURS, NAMES
from scenes.common.turtle import TURTLE_SIDE

LATELY = 20  # in moves
CLOSE = 0.01  # heights that differ by less than this share of the curve's range count as equal
RUN_SECONDS = 36  # seconds that the cooling takes at 1×


def narration(moment: Now) -> str:
    state, params = moment.state, moment.params
    warning = check_formula(params.landscape, 1).warning
    if moment.done and warning:
        return f"{warning} The search ends at x = {_x(climber.lowest_turtle(state).best)}."
    if climber.done(state, params):
        return _ending(moment)
    climbers = _turtles(state, "climb")
    if params.method == "climb" or state.temperature <= FROZEN:
        if all(each.spot.y == each.origin.y and each.decisions for each in climbers):
            return (
                "The ground is level. The climber accepts a move that is no higher, so it walks on."
            )
        return "The climber tries a step in each direction, and never takes one that leads uphill."
    if moment.step == 0:
        return "A turtle feels only the ground under its feet. Can it find the lowest point?"
    if warning or not climbers:
        return warning or _annealing(moment)
    stuck = all(climber.has_stopped(each, state, params) for each in climbers)
    return f"The climber {'is stuck' if stuck else 'walks on'}. {_annealing(moment)}"


def _annealing(moment: Now) -> str:
    if not moment.params.uphill:
        return "With no uphill moves, only a lucky jump can cross a hill."
    if max(moment.before.temperature, moment.state.temperature) <= 0:
        return (
            "The temperature is low, so the annealer only goes down, in shorter and shorter steps."
        )
    trail = _turtles(moment.state, "anneal")[-1].trail[-LATELY - 1 :]
    rises = sum(after.y > before.y for before, after in pairwise(trail))
    if len(trail) <= 2:
        return "While the temperature is high, the annealer may also go uphill."
    return (
        f"The temperature is still high: the annealer went uphill in {rises} of its last "
        f"{len(trail) - 1} moves."
    )


def _ending(moment: Now) -> str:
    """Judged by where the turtles stand, against the true bottom of the curve."""
    params, span = moment.params, extent(moment.params.landscape)
    ends = {
        method: min((each.spot for each in _turtles(moment.state, method)), key=lambda s: s.y)
        for method in params.methods
    }
    bottom = span.bottom + CLOSE * span.height
    found = {method for method, end in ends.items() if end.y <= bottom}
    if params.method == "climb":
        verdict = "at the bottom" if found else "short of the bottom"
        return f"The climber stops {verdict}, at x = {_x(ends['climb'])}: no step leads lower."
    at = _x(ends["anneal"])
    if "anneal" not in found:
        if any(each.best.y <= bottom for each in _turtles(moment.state, "anneal")):
            return (
                "The annealer passed the bottom while it was hot, but left it and stopped at x = "
                f"{at}."
            )
        how = "froze" if params.uphill else "is trapped"
        return f"The annealer {how} at x = {at}. It never found the bottom."
    if "climb" in found:
        return "Both reach the bottom. From this start, going downhill is enough."
    if "climb" in ends and not params.uphill:
        return (
            f"With no uphill moves, the annealer reached the bottom by a lucky jump, at x = {at}."
        )
    if "climb" in ends:
        dip = _x(ends["climb"])
        return f"The annealer ends at the bottom, x = {at}. The climber is stuck at x = {dip}."
    return f"The temperature has reached 0, with an annealer at the bottom, x = {at}."


def _turtles(state: State, method: str) -> list[Turtle]:
    return [turtle for turtle in state.turtles if turtle.method == method]


def _x(spot: Spot) -> str:
    return number(round(spot.x, 4))


class Climber(Budgeted[Params, State]):
    name, title, topic, digit = "climber", "Climber", "Search and learning", "9"
    idea = "To reach the bottom, be willing to go uphill"
    params, kernel = Params, climber
    edits = {"place": climber.add_turtle, "heat": climber.set_temperature}
    explanation = OneDecision()
    mouse = "Click in the bag to put turtles there. Drag along the thermometer to heat or cool it."
    poster = "default", 1, 60
    presets = {
        "three-turtles": Preset(
            "Three annealers, and two equally good valleys",
            {"curve": "cosine", "method": "anneal", "start": -6, "jump": 1},
            (Edit("place", {"x": 0}), Edit("place", {"x": 6})),
        ),
        "slanty": Preset("A climber crosses level ground", {"curve": "slanty", "method": "climb"}),
        "long-stride": Preset(
            "A step that is too long jumps over the bottom",
            {"curve": "cone", "method": "climb", "stride": 3},
        ),
        "quench": Preset(
            "When it cools ten times as fast, the annealer is trapped too", {"fall": 0.5}
        ),
        "geometric": Preset(
            "Geometric cooling spends longer at low temperatures",
            {"cooling": "geometric", "ratio": 0.98},
        ),
        "shrinking": Preset(
            "Jumps start long, and get shorter as it cools", {"jump": 3, "scale_jump": True}
        ),
        "formula": Preset("A curve of your own", {"curve": "formula"}),
    }
    notes = Notes(
        "A hill climber takes only steps that are no worse, so it stops in the first local "
        "minimum that it reaches. Simulated annealing sometimes takes a worse step. It does so "
        "often while the temperature is high, and less often as it cools. So at first it wanders "
        "over the hills, and it is most likely to be in a deep valley when it can no longer "
        "leave. Textbooks call the stride the step size, and the rule for accepting a move the "
        "Metropolis criterion. They try one random candidate in each step. Here there are three, "
        "in turn: left, right and a jump. With only one dimension to search, as many random "
        "guesses find the bottom too: they are the dashed line of the chart.",
        ("Δ = f(x′) − f(x)", "chance = 1 if Δ < 0, else exp(−Δ / T)"),
        (
            "Click to the right of the hill. Where a climber ends depends on where it starts.",
            "Press Ctrl+A. With no uphill moves, the annealer escapes only by a rare, long jump.",
            (
                "Set the jump to 0. The move right is tried last, so a hot annealer drifts to that "
                "wall."
            ),
            "When the annealer has stopped, drag the thermometer up, and it moves again.",
            "On the cone, climb with strides of 3, 10 and 20. Only one finds the bottom.",
        ),
    )

    def pace(self, params: Params) -> float:
        curve = params.landscape
        strides = (curve.high - curve.low) / params.stride
        if params.method == "climb":
            return min(max(strides / 12, 0.5), 6)
        return min(max((self.length(params) or math.inf) / RUN_SECONDS, 3), 10)

    def control(self, params: Params) -> Control | None:
        if params.method == "climb" or not params.uphill:
            return None
        return Control("no uphill moves", {"uphill": False}, "y", "lower")

    def length(self, params: Params) -> int | None:
        if params.method == "climb" or params.cooling == "geometric":
            return None
        return math.ceil(round((params.temperature - FROZEN) / params.fall, 6))

    def prepare(self, params: Params) -> Params:
        params = params.having_read(function=read_formula(params.formula, 1))
        check_formula(params.landscape, 1)
        if params.start is not None and not math.isfinite(params.landscape.at(params.start)):
            raise InputError(f"start cannot be {params.start:g}: the formula is undefined there.")
        return params

    def remarks(self, params: Params) -> list[str]:
        return check_formula(params.landscape, 1).remarks

    def suggestions(self, name: str, params: Params) -> tuple[str, ...]:
        return Params.formula, "x^4/40 - x^2 + x", "abs(x) + 2*cos(5*x)", "floor(abs(x))"

    def first_evaluations(self, params: Params) -> int:
        return 1

    def evaluations(self, before: State | None, state: State, params: Params) -> int:
        """In a race each method has the whole budget, so the one that tried more is counted."""
        if not before:
            return 1
        return max(
            sum(len(turtle.decisions) for turtle in _turtles(state, method))
            for method in params.methods
        )

    def chart(self, moment: Now) -> Chart:
        params = moment.params
        methods = params.methods[::-1]  # twins are compared on the annealer
        lines = tuple(Line(each, COLOURS[each], NAMES[each]) for each in methods)
        search = landscape_search(params.landscape, 1)
        return Chart("Height (lower is better)", lines, random_search=search)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        params = moment.params
        turtles = [Symbol(NAMES[each], COLOURS[each], TURTLE_SIDE) for each in params.methods]
        traces = [Symbol("footprints", FOOTPRINT), Symbol("refused", "ink", "cross")]
        return [
            *turtles,
            Symbol("lowest so far", "muted", "triangle"),
            *traces * (params.method != "climb"),
            *[UNDEFINED] * check_formula(params.landscape, 1).has_gaps,
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_race(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narration(moment)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.zone == "thermometer" and pointer.kind in ("press", "drag"):
            return Edit("heat", {"temperature": round(min(max(pointer.y, 0), pointer.box.top), 1)})
        return Edit("place", {"x": round(pointer.x, 6)}) if pointer.kind == "press" else None


SCENE = Climber()
