"""Climber: a hill climber and an annealer race to the bottom of the bag."""

import math

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.errors import InputError
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import number
from sandbox.formats.formulas import read_formula
from sandbox.kernels import climber
from sandbox.kernels.annealing import FROZEN
from sandbox.kernels.climber import Spot, State
from sandbox.kernels.climber.params import Params
from scenes.climber.curve import extent
from scenes.climber.explain import OneDecision
from scenes.climber.picture import FOOTPRINT, Now, draw_race
from scenes.common.contours import UNDEFINED
from scenes.common.searchers import COLOURS, NAMES
from scenes.common.survey import survey
from scenes.common.turtle import TURTLE_SIDE

HOT = 0.15  # of the curve's relief: above this temperature, an annealer crosses hills freely
CLOSE = 0.01  # of the curve's relief: heights that differ by less are as good as equal


class Climber(Scene[Params, State]):
    name, title, topic, digit = "climber", "Climber", "Search and learning", "9"
    idea = "To reach the bottom, be willing to go uphill"
    params, kernel = Params, climber
    edits = {"place": climber.place, "heat": climber.heat}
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
            "Too long a stride steps over the bottom",
            {"curve": "cone", "method": "climb", "stride": 3},
        ),
        "quench": Preset(
            "Cooled too fast, the annealer is trapped too",
            {"temperature": 2, "fall": 0.2, "jump": 0.7},
        ),
        "geometric": Preset("Cooling that lingers when it is cool", {"cooling": "geometric"}),
        "formula": Preset("A curve of your own", {"curve": "formula"}),
    }
    notes = Notes(
        "A hill climber takes only steps that are no worse, so it stops in the first dip that it "
        "meets. Simulated annealing sometimes takes a worse step: readily while it is hot, and "
        "less and less as it cools. So it wanders over the hills at first, and is likeliest to be "
        "in a deep valley when it can no longer leave.",
        ("Δ = f(x′) − f(x)", "chance = 1 if Δ < 0, else exp(−Δ / T)"),
        (
            "Press E to work through one decision with its real numbers.",
            "Click to the right of the hill. A climber is only as good as its start.",
            "Set the jump to 0. In strides alone, the annealer almost never gets over the hill.",
            "When the annealer has frozen, drag the thermometer up, and it hops again.",
            "On the cone, climb with strides of 3, 10 and 20. Only one finds the bottom.",
        ),
    )

    def pace(self, params: Params) -> float:
        curve = params.landscape
        strides = (curve.high - curve.low) / params.stride
        return min(max(strides / 12, 0.5), 6) if params.method == "climb" else 4.5

    def length(self, params: Params) -> int | None:
        if params.method == "climb" or params.cooling == "geometric":
            return None
        return math.ceil(round((params.temperature - FROZEN) / params.fall, 6))

    def prepare(self, params: Params) -> Params:
        params = params.having_read(function=read_formula(params.formula, 1))
        survey(params.landscape, 1)
        if params.start is not None and not math.isfinite(params.landscape.at(params.start)):
            raise InputError(f"start cannot be {params.start:g}: the formula is undefined there.")
        return params

    def remarks(self, params: Params) -> list[str]:
        return survey(params.landscape, 1).remarks

    def suggestions(self, name: str, params: Params) -> tuple[str, ...]:
        return Params.formula, "x^4/40 - x^2 + x", "abs(x) + 2*cos(5*x)", "floor(abs(x))"

    def chart(self, moment: Now) -> Chart:
        lines = tuple(Line(each, COLOURS[each], NAMES[each]) for each in _methods(moment.params))
        return Chart("Height (lower is better)", lines)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        params = moment.params
        turtles = [Symbol(NAMES[each], COLOURS[each], TURTLE_SIDE) for each in _methods(params)]
        traces = [Symbol("footprints", FOOTPRINT), Symbol("refused", "ink", "cross")]
        return [
            *turtles,
            Symbol("lowest so far", "muted", "triangle"),
            *traces * (params.method != "climb"),
            *[UNDEFINED] * survey(params.landscape, 1).holes,
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_race(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, params = moment.state, moment.params
        if moment.done:
            warning = survey(params.landscape, 1).warning
            return (
                f"{warning} The search ends at x = {_x(climber.lowest(state).best)}."
                if warning
                else _ending(moment)
            )
        climbers = [turtle for turtle in state.turtles if turtle.method == "climb"]
        stuck = bool(climbers) and all(climber.at_rest(each, state, params) for each in climbers)
        if params.method == "climb" or state.temperature <= FROZEN:
            if all(each.spot.y == each.origin.y and each.decisions for each in climbers):
                return "The ground is level. No higher is good enough, so the climber walks on."
            return "The climber tries a stride each way, and never takes one that leads uphill."
        if moment.step == 0:
            return "A turtle feels only the ground under its feet. Can it find the lowest point?"
        if warning := survey(params.landscape, 1).warning:
            return warning
        other = "The climber is stuck. " if stuck else "The climber walks down. " * bool(climbers)
        if state.temperature > HOT * extent(params.landscape).height:
            return f"{other}While it is hot, the annealer often hops uphill as well."
        if state.temperature > 0:
            return f"{other}As it cools, the annealer refuses all but the smallest rises."
        return f"{other}Now cold, the annealer only goes down, in ever shorter strides."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.zone == "thermometer" and pointer.kind in ("press", "drag"):
            return Edit("heat", {"temperature": round(min(pointer.y, pointer.box.top), 1)})
        return Edit("place", {"x": round(pointer.x, 6)}) if pointer.kind == "press" else None


def _methods(params: Params) -> tuple[str, ...]:
    return ("anneal", "climb") if params.method == "both" else (params.method,)


def _x(spot: Spot) -> str:
    return number(round(spot.x, 4))


def _ending(moment: Now) -> str:
    """Judged by where the turtles stand, against the true bottom of the curve."""
    params, span = moment.params, extent(moment.params.landscape)
    ends = {
        method: min((t.spot for t in moment.state.turtles if t.method == method), key=lambda s: s.y)
        for method in _methods(params)
    }
    found = {method for method, end in ends.items() if end.y <= span.bottom + CLOSE * span.height}
    if params.method == "climb":
        verdict = "at the bottom" if found else "short of the bottom"
        return f"The climber stops {verdict}, at x = {_x(ends['climb'])}: no stride leads lower."
    at = _x(ends["anneal"])
    if "anneal" not in found:
        return (
            f"The annealer froze at x = {at}, short of the bottom. Slower cooling makes that rarer."
        )
    if "climb" in found:
        return "Both reach the bottom: from such a start, going downhill is enough."
    if "climb" in ends:
        dip = _x(ends["climb"])
        return f"The annealer ends at the bottom, x = {at}. The climber is stuck at x = {dip}."
    return f"The bag has frozen, with an annealer at the bottom, x = {at}."


SCENE = Climber()
