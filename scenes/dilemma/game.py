"""The class plays the dilemma against the champion of the generation on screen, or a classic."""

from dataclasses import dataclass

import numpy as np

from sandbox.core.canvas import Canvas
from sandbox.core.commands import key
from sandbox.core.errors import InputError
from sandbox.core.scene import Game, Response
from sandbox.core.view import Choices, Pointer, View
from sandbox.core.words import count, number
from sandbox.kernels import dilemma
from sandbox.kernels.dilemma import Params, State, rules
from sandbox.kernels.dilemma.rules import CLASSICS
from scenes.common.widgets import button, heading, tile
from scenes.dilemma import board
from scenes.dilemma.board import MOVES, MatchRecord, Now
from scenes.dilemma.picture import draw_chooser

RIVALS = ("the champion", *CLASSICS)
CONTROLS = {"move": ("c", "d"), "control": ("backspace", "r"), "opponent": ("[", "]")}


@dataclass(frozen=True)
class ChosenRival(Choices):
    rival: int = 0


def rival(view: View) -> str:
    return RIVALS[ChosenRival.of(view).rival % len(RIVALS)]


def position(moment: Now, view: View) -> MatchRecord:
    """The game so far, from the rival's side. There is no noise."""
    genome = CLASSICS.get(rival(view), dilemma.champion(moment.state, moment.params))
    history, moves = int(rules.opening_history(genome)), []
    for move in (view.moves or ())[: moment.params.rounds]:
        moves.append((int(genome[history]), int(move != rules.C)))
        history = rules.next_history(history, *moves[-1])
    return MatchRecord(genome, np.array(moves, int).reshape(-1, 2), ("opponent", "the class"))


def _own_moves(moment: Now, view: View) -> tuple[int, ...]:
    return tuple(position(moment, view).moves[:, 1].tolist())


class Match(Game[Params, State]):
    idea = "Play: cooperate or defect, for as many points as you can get"
    choices = (ChosenRival,)
    mouse = "Click Cooperate or Defect."

    def narrate(self, moment: Now, view: View) -> str:
        record, payoffs = position(moment, view), dilemma.payoffs(moment.params)
        if not len(record.moves):
            return (
                "Both sides move at once, and neither sees the other's move. Cooperate or defect?"
            )
        if len(record.moves) == moment.params.rounds:
            theirs, ours = (number(total, 4) for total in record.totals(payoffs))
            played = count(len(record.moves), "round")
            return f"After {played} the class has {ours}, and {rival(view)} has {theirs}."
        theirs, ours = (number(payoff) for payoff in payoffs[rules.games(record.moves)[-1]])
        seen = board.history_label(record.histories[-2])
        does = ("cooperates", "defects")[record.moves[-1, 0]]
        return f"Your opponent looks up {seen} and {does}. You get {ours}, and it gets {theirs}."

    @key("c", "Cooperate", move=rules.C)
    @key("d", "Defect", move=rules.D)
    def play(self, moment: Now, view: View, move: int) -> Response:
        moves = _own_moves(moment, view)
        if len(moves) == moment.params.rounds:
            raise InputError("The match is over. R starts another.")
        return view.with_moves((*moves, move))

    @key("backspace", "Take back a move")
    def take_back(self, moment: Now, view: View) -> Response:
        return view.with_moves(_own_moves(moment, view)[:-1])

    @key("r", "New game", by=0)
    @key("[", "The previous opponent", by=-1)
    @key("]", "The next opponent", by=1)
    def start_again(self, moment: Now, view: View, by: int) -> Response:
        place = (RIVALS.index(rival(view)) + by) % len(RIVALS)
        return view.with_moves(()).choosing(ChosenRival(place))

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind == "press" and pointer.zone in CONTROLS:
            return self.press(CONTROLS[pointer.zone][pointer.index], moment, view)
        return None

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        record, payoffs = position(moment, view), dilemma.payoffs(moment.params)
        played, used = len(record.moves), record.histories[:-1]
        top, middle, bottom = canvas.box.rows(1.42, 0.9, 0.9, gap=12)
        name = rival(view) + f" of generation {moment.step:,}" * (rival(view) not in CLASSICS)
        draw_chooser(canvas, top, "The genes of", name)
        table = heading(canvas, top, "").trim(right=6)
        board.draw_table(canvas, table, record.genome, used, used[-1] if used else None)
        strip = heading(canvas, middle, "The match so far")
        first = max(0, played - board.rounds_shown(strip))
        board.draw_strip(canvas, strip, record, payoffs, first, played - 1 if played else None)
        matrix, controls = bottom.trim(bottom=4).cut_left(min(340, bottom.width * 0.33), gap=36)
        last = int(rules.games(record.moves)[-1, 1]) if played else None
        board.draw_payoffs(canvas, matrix, payoffs, last)
        others, choices = controls.cut_bottom(48, gap=10)
        for move, box in enumerate(choices.columns(1, 1, gap=12)):
            tile(canvas, box, ("C  Cooperate", "D  Defect")[move], MOVES[move], 36)
            canvas.zone("move", box, move)
        for index, box in enumerate(others.columns(1, 1, gap=12)):
            button(canvas, box, ("⌫ Take back", "New game")[index], "control", index)
