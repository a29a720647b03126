"""One move of one turtle, as equations that hold its own numbers."""

from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Colour
from sandbox.core.words import count, number
from sandbox.kernels import turtle
from sandbox.kernels.turtle import EDGE, Params
from scenes.common.signed import signed
from scenes.common.working import Equation, Term
from scenes.turtle.picture import Now

TURN: Colour = "purple"
ACROSS: Colour = "blue"
UP: Colour = "orange"


class Move(NamedTuple):
    number: int  # of this turtle's moves, from 1
    facing: float  # before it turned, in degrees from 0 to 360
    turn: float  # to the left
    start: Floats
    end: Floats
    jumped: bool  # to the start, with its pen up

    @property
    def heading(self) -> float:
        return (self.facing + self.turn) % 360

    @property
    def length(self) -> float:
        return float(np.hypot(*(self.end - self.start)))


class Stage(NamedTuple):
    name: str
    equation: Equation
    sentence: str


def move_of(moment: Now, who: int) -> Move:
    before, state = moment.before, moment.state
    start, end = state.trail[np.flatnonzero(state.artists == who)[-1]]
    turn = float(state.headings[who] - before.headings[who])
    if moment.params.path in ("squares", "lsystem"):
        turn = 180 - (180 - turn) % 360  # the shorter way round
    jumped = not np.allclose(start, before.places[who])
    facing = round(float(before.headings[who]), 9) % 360
    return Move(int(state.moves[who]), facing, round(turn, 9), start, end, jumped)


def work(move: Move, params: Params) -> list[Stage]:
    return [_turn(move), _length(move, params), _along(move, 0), _along(move, 1), _check(move)]


def degrees(angle: float) -> str:
    return f"{number(round(angle, 1), 4)}°"


def _tidy(value: float) -> float:
    """Two decimals, so that a sine's last bit does not show."""
    return round(float(value), 2)


def _turn(move: Move) -> Stage:
    sign, side = ("+", "left") if move.turn > 0 else ("−", "right")
    turn = Term("turn", degrees(abs(move.turn)), TURN)
    terms: list[Term | str] = [Term("θ", degrees(move.facing)), sign, turn]
    if not 0 <= move.facing + move.turn < 360:
        terms.append("+ 360°" if move.turn < 0 else "− 360°")
    heading = degrees(move.heading)
    if move.turn:
        sentence = f"It turns {turn.value} to the {side}, and so faces {heading}."
    else:
        sentence = f"It makes no turn before this move, so it still faces {heading}."
    if move.jumped:
        sentence = f"It jumps to a new start, pen up. {sentence}"
    return Stage("Turn", Equation("θ′", terms, heading, TURN), sentence)


def _length(move: Move, params: Params) -> Stage:
    length = number(_tidy(move.length), 5)
    if params.path == "lsystem":
        terms: list[Term | str] = [Term("one segment", length)]
        sentence = f"Every segment is {length} long, which makes the whole drawing fit the stage."
    elif params.path == "line":
        terms = [Term("stride", length)]
        sentence = f"Along a line, every move is {length} long."
    elif params.path == "squares":
        square = (move.number + 3) // 4
        terms = ["2 ×", Term("i", f"{square}")]
        sentence = f"This is a side of square {square}, so it is {length} long."
    else:
        stride = turtle.STRIDES[params.path]
        terms = [f"{stride} ×", Term("i", f"{move.number}")]
        sentence = f"Move {move.number} is {length} long: each is {stride} longer than the last."
    return Stage("Length", Equation("d", terms, length), sentence)


def _along(move: Move, axis: int) -> Stage:
    name, symbol, ratio, colour, ways = (
        ("Across", "x", "cos", ACROSS, ("to the left", "to the right")),
        ("Up", "y", "sin", UP, ("down", "up")),
    )[axis]
    change = float(move.end[axis] - move.start[axis])
    terms: list[Term | str] = [
        signed(symbol, _tidy(move.start[axis]), digits=5),
        "+",
        signed("d", _tidy(move.length), digits=5),
        "×",
        signed(f"{ratio} θ′", round(change / move.length, 4), colour),
    ]
    result = number(_tidy(move.end[axis]), 5)
    goes = f"{number(abs(_tidy(change)), 5)} {ways[change > 0]}"
    effect = f"the move goes {goes}" if _tidy(change) else f"{symbol} does not change"
    share = number(round(change / move.length, 4), 4)
    sentence = f"As {ratio} {degrees(move.heading)} is {share}, {effect}."
    return Stage(name, Equation(f"{symbol}′", terms, result, colour), sentence)


def _check(move: Move) -> Stage:
    out = bool(turtle.outside(move.end))
    reach = float(np.abs(move.end).max())
    terms: list[Term | str] = [Term("max(|x′|, |y′|)", number(_tidy(reach), 5)), f"> {EDGE} ?"]
    equation = Equation("out", terms, "yes" if out else "no", "green" if out else "ink", sign=":")
    gap = number(abs(reach - EDGE))
    if out:
        sentence = f"It stops {gap} beyond the side of the bag, so it is out."
    elif _tidy(reach) == EDGE:
        sentence = "It stops at the very side of the bag, which still counts as inside."
    else:
        sentence = f"It stops {gap} short of the nearest side, so it is in the bag."
    return Stage("Check", equation, sentence)


def tell_rewriting(params: Params) -> str:
    symbols = count(len(params.drawing.word), "symbol")
    if not params.depth:
        return f"At depth 0 nothing is rewritten: the turtle reads the axiom's {symbols}."
    return (
        "Each round replaces every letter that has a rule, all at once. "
        f"Round {params.depth} leaves {symbols}."
    )
