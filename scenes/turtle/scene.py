"""Turtle: programs that draw their way out of the bag."""

from dataclasses import replace

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.moment import Moment
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels import turtle
from sandbox.kernels.turtle import EDGE, Params, State
from scenes.common.camera import steer
from scenes.turtle.explain import OneMove
from scenes.turtle.picture import FURTHEST, NEAREST, draw_floor
from scenes.turtle.program import draw_program

Now = Moment[Params, State]
RUN_SECONDS = 22  # seconds that a drawing of known length takes
SLOWEST = {"line": 8, "triangles": 7, "spirangles": 19}  # moves, from the middle to the outside


def _grown(help: str, axiom: str, rules: str, angle: float, depth: int, heading: float) -> Preset:
    values = {"axiom": axiom, "rules": rules, "path": "lsystem"}
    return Preset(help, {**values, "angle": angle, "depth": depth, "heading": heading})


class Turtle(Scene[Params, State]):
    name, title, topic, digit = "turtle", "Turtle", "Chance", "1"
    idea = "Forward, turn, repeat: a program finds its way out of a paper bag"
    unit = "move"
    params, kernel = Params, turtle
    edits = {"release": turtle.release}
    explanation = OneMove()
    mouse = "Click in the bag to add another turtle. The wheel zooms, and a right drag pans."
    poster = "default", 7, 17
    presets = {
        "line": Preset("The turtle goes straight on until it is out", {"path": "line"}),
        "squares": Preset("Larger and larger squares", {"path": "squares"}),
        "triangles": Preset("Each move is longer, with a turn of 120°", {"path": "triangles"}),
        "crowd": Preset("Sixty spirangles", {"turtles": 60}),
        "dragon": _grown("Heighway's dragon curve", "FX", "X→X+YF+, Y→-FX-Y", 90, 10, 90),
        "fern": _grown("Brackets make branches", "X", "X→F+[[X]-X]-F[-FX]+X, F→FF", 25, 5, 65),
        "koch": _grown("Koch's curve: a bump on every line", "F", "F→F+F--F+F", 60, 4, 0),
        "snowflake": _grown("Three Koch curves", "F--F--F", "F→F+F--F+F", 60, 4, 60),
        "sierpinski": _grown(
            "One line draws the Sierpiński triangle", "F", "F→G-F-G, G→F+G+F", 60, 6, 0
        ),
        "hilbert": _grown("A line fills a square", "X", "X→+YF-XFX-FY+, Y→-XF+YFY+FX-", 90, 5, 0),
    }
    notes = Notes(
        "A turtle can go forward and it can turn. This is Logo's turtle graphics. A program can "
        "get the turtle out of the bag, but the turtle never reacts to what it finds, and never "
        "learns. The other scenes add those things. An L-system (Lindenmayer system) makes a "
        "long program from a short word, called the axiom. It replaces every letter that has a "
        "rule (a production) with a word, and repeats this many times. Each round is a "
        "derivation step.",
        (
            "(x, y) ← (x, y) + length · (cos θ, sin θ)",
            "F, G draw;   + − turn;   [ ] branch",
        ),
        (
            "In crowd, which turn is slowest to get out? Guess, and press N to see it again.",
            "Click near a wall. Is a head start always a help?",
            "In the dragon, lower the depth to 1 and raise it again: each round doubles the moves.",
            "Change the fern's angle to 15°, then to 40°. The word is the same; the plant is not.",
            "In koch, set the angle to 90° and type the rule F->F+F-F-F+F.",
        ),
    )

    def uses_rng(self, params: Params) -> bool:
        return False

    def pace(self, params: Params) -> float:
        return max(0.7, (turtle.segment_count(params) or 0) / RUN_SECONDS)

    def length(self, params: Params) -> int:
        return turtle.segment_count(params) or SLOWEST[params.path]

    def chart(self, moment: Now) -> Chart:
        if moment.params.path == "spirangles":
            line = Line("outside", "green", "out")
            return Chart("Turtles out of the bag", (line,), low=0, high=len(moment.state.places))
        line = Line("reach", "blue", "turtle")
        return Chart("Furthest of |x| and |y|", (line,), low=0, levels=(Level("bag", EDGE),))

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        if moment.params.path == "lsystem":
            return [Symbol("drawn inside", "blue", None), Symbol("drawn outside", "green", None)]
        return [Symbol("a stop inside", "ink"), Symbol("a stop outside", "green", "star")]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        floor = canvas.box if view.compact else draw_program(canvas, moment, view)
        draw_floor(canvas.region(floor), moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, params = moment.state, moment.params
        if moment.step and not state.moves.all():
            return "Another turtle is added. It follows the program from the start."
        if turtle.segment_count(params) is None and len(state.places) > 1:
            return _tell_race(state, params)
        if moment.step == 0 and params.path == "lsystem":
            symbols = count(len(params.drawing.word), "symbol")
            return f"After {count(params.depth, 'round')} of rewriting, the program has {symbols}."
        if moment.step == 0:
            return f"The turtle starts in the middle of the bag, {EDGE} from every side."
        drawn = count(len(state.trail), "segment")
        if state.first_out is None:
            if moment.done:
                return f"The program ends after {drawn}, and it never got out."
            return f"It is still in the bag after {drawn}."
        if moment.done and state.outside == 1:
            return f"Out! It took {count(state.first_out, 'move')}."
        share = f"{state.outside:,} ending outside"
        lead = "Finished with" if moment.done else "So far"
        return f"{lead} {drawn}, {share}. It first got out on move {state.first_out:,}."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind == "press" and not pointer.other:
            return Edit("release", {"x": pointer.x, "y": pointer.y})
        if pointer.kind == "scroll" or pointer.other:
            return steer(pointer, view, NEAREST, FURTHEST)
        return None

    @key("z", "Fit the drawing")
    def fit(self, moment: Now, view: View) -> Response:
        return replace(view, camera=None)


def _tell_race(state: State, params: Params) -> str:
    turtles = len(state.places)
    if state.steps == 0:
        chance = ", each with a random heading and turn" if params.path == "spirangles" else ""
        return f"{turtles} turtles start in the bag{chance}."
    if state.outside == turtles:
        slowest = int(state.moves.argmax())
        everyone = f"All {turtles}" if turtles > 2 else "Both"
        return (
            f"{everyone} are out. The quickest took {count(int(state.moves.min()), 'move')}; "
            f"the slowest, turning {state.turns[slowest]:.0f}°, took {state.moves[slowest]}."
        )
    if state.outside == 0:
        return f"After {count(state.steps, 'move')}, all {turtles} turtles are still in the bag."
    verb = "is" if state.outside == 1 else "are"
    return f"After {count(state.steps, 'move')}, {state.outside} of {turtles} turtles {verb} out."


SCENE = Turtle()
