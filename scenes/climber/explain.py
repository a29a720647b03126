"""One decision of one turtle, worked with its own numbers."""

from dataclasses import dataclass

from sandbox.core.canvas import Canvas
from sandbox.core.commands import key
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import Choices, Pointer, View
from sandbox.core.words import number
from sandbox.kernels import annealing
from sandbox.kernels.climber import Decision, State, Turtle
from sandbox.kernels.climber.params import Params
from scenes.climber.picture import Now
from scenes.climber.weighing import (
    CANDIDATE,
    CHANCE,
    COMPARE,
    DECIDE,
    ODDS,
    PROPOSE,
    RISE,
    STAGES,
    draw_choice,
    draw_odds,
)
from scenes.common.panes import picture_and_working
from scenes.common.searchers import COLOURS
from scenes.common.widgets import button
from scenes.common.working import Equation, Term, draw_working

Terms = list[Term | str]

MOVES = "left", "right", "jump"


@dataclass(frozen=True)
class Candidate(Choices):
    move: str = ""  # the one that is followed


class OneDecision(Explanation[Params, State]):
    idea = "Explain: one real decision from this step"
    choices = (Candidate,)
    mouse = "Click left, right or jump to follow that candidate."

    def stages(self, moment: Now) -> tuple[str, ...]:
        turtle = _followed(moment.state)
        if not turtle.decisions:
            return ()
        return STAGES if turtle.method == "anneal" else STAGES[:CHANCE]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        turtle, stage = _followed(moment.state), view.stage or 0
        decision = _decision(turtle, view)
        left, sums = picture_and_working(canvas.box, 0.44, least=480)
        bar, picture = left.cut_bottom(46, gap=12)
        tabs = bar.columns(*[1] * len(turtle.decisions), gap=12)
        for each, tab in zip(turtle.decisions, tabs, strict=True):
            button(canvas, tab, each.move, "move", MOVES.index(each.move), lit=each is decision)
        if stage >= CHANCE:
            split = picture.columns if picture.width > 1.5 * picture.height else picture.rows
            picture, odds = split(0.54, 0.46, gap=8)
            draw_odds(canvas, odds, decision, _felt(moment), rolled=stage == DECIDE)
        colour = COLOURS[turtle.method]
        draw_choice(canvas, picture, moment.params.landscape, decision, colour, stage)
        draw_working(canvas, sums, working(turtle, decision, _felt(moment)), stage)

    def narrate(self, moment: Now, view: View) -> str:
        turtle, stage = _followed(moment.state), view.stage or 0
        decision, temperature = _decision(turtle, view), _felt(moment)
        rise, chance = number(abs(decision.rise)), number(decision.chance, 2)
        if stage == PROPOSE:
            move = "a random jump" if decision.move == "jump" else f"a stride {decision.move}"
            return f"The turtle considers {move}, to x = {number(decision.there.x)}."
        if stage == COMPARE:
            slope = f"{rise} {'higher' if decision.rise > 0 else 'lower'}"
            found = f"That is {slope if decision.rise else 'no higher'} than where it stands"
            if turtle.method == "climb":
                return f"{found}, so it {'goes' if decision.taken else 'will not go'} there."
            return f"{found}{': a climber would refuse' if decision.rise > 0 else ''}."
        if decision.rise < 0:
            return "A move downhill is always taken, whatever the temperature."
        if temperature < moment.before.temperature:
            return "Uphill moves are switched off, so it decides as if T were 0."
        if temperature <= 0:
            return "The heat has gone, so only a move downhill has any chance."
        if not decision.rise:
            return "A level move costs nothing, so while it is warm it is always taken."
        if stage == CHANCE:
            return (
                f"Its chance is {chance}. A bigger rise or a lower temperature would make it less."
            )
        outcome = "below" if decision.taken else "not below"
        action = "takes the move" if decision.taken else "stays where it is"
        return (
            f"The roll of {number(decision.roll, 2)} is {outcome} {chance}, so the turtle {action}."
        )

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        return view.choosing(Candidate(MOVES[pointer.index])) if pointer.kind == "press" else None

    @key("[", "The previous candidate", by=-1)
    @key("]", "The next candidate", by=1)
    def follow(self, moment: Now, view: View, by: int) -> Response:
        turtle = _followed(moment.state)
        index = turtle.decisions.index(_decision(turtle, view)) + by
        return view.choosing(Candidate(turtle.decisions[index % len(turtle.decisions)].move))


def _followed(state: State) -> Turtle:
    """The newest annealer that decided anything, or failing that a climber."""
    return max(reversed(state.turtles), key=lambda t: (bool(t.decisions), t.method == "anneal"))


def _felt(moment: Now) -> float:
    """The temperature that went into the step's chances: none, if cold or uphill was off."""
    temperature = max(moment.before.temperature, 0)
    decisions = _followed(moment.state).decisions
    usual = all(each.chance == annealing.chance(each.rise, temperature) for each in decisions)
    return temperature if usual else 0


def _decision(turtle: Turtle, view: View) -> Decision:
    """The one asked for, or else the steepest rise: it has the most to teach."""
    asked = Candidate.of(view).move
    return max(turtle.decisions, key=lambda each: (each.move == asked, each.rise))


def working(turtle: Turtle, decision: Decision, temperature: float) -> list[Equation]:
    here, there, rise, chance = decision.here, decision.there, decision.rise, decision.chance
    move = there.x - turtle.origin.x
    offset = Term("jump" if decision.move == "jump" else "stride", number(abs(move)))
    propose: Terms = [Term("x₀", number(turtle.origin.x)), "−" if move < 0 else "+", offset]
    compare: Terms = [
        Term("f(x′)", _signed(there.y), CANDIDATE),
        "−",
        Term("f(x)", _signed(here.y)),
    ]
    equations = [
        Equation("x′", propose, number(there.x), CANDIDATE, "From where the step began"),
        Equation("Δ", compare, number(rise), RISE, "The rise from where it stands"),
    ]
    if turtle.method == "climb":
        return equations
    delta, heat = Term("Δ", number(rise), RISE), Term("T", number(temperature), "red")
    if rise < 0 or temperature <= 0:
        test: Terms = [delta, "<", "0"] if rise < 0 else [heat, "=", "0"]
        why = "Downhill is certain" if rise < 0 else "Too cold to take a risk"
        odds = Equation("p", test, number(chance), ODDS, why, ":")
    else:
        exponential: Terms = ["exp(−", delta, "/", heat, ")"]
        odds = Equation("p", exponential, number(chance, 2), ODDS, "The chance of taking it")
    roll: Terms = [Term("u", number(decision.roll, 2)), "<", Term("p", number(chance, 2), ODDS)]
    verdict = "yes" if decision.taken else "no"
    return [*equations, odds, Equation("move?", roll, verdict, "ink", "Roll u, from 0 to 1", ":")]


def _signed(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)
