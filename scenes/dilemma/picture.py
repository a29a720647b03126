"""The dilemma's picture: every player's results, and the champion's table during a match."""

from dataclasses import dataclass

import numpy as np

from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.view import Choices, View
from sandbox.core.words import number
from sandbox.kernels import dilemma
from sandbox.kernels.dilemma import rules
from sandbox.kernels.dilemma.rules import CLASSICS
from sandbox.kernels.genetic.selection import ranked
from scenes.common.headline import headline
from scenes.common.motion import eased, interpolate
from scenes.common.widgets import button, heading
from scenes.dilemma import board
from scenes.dilemma.board import OUTCOMES, MatchRecord, Now

ROUNDS_A_SECOND = 1.5
MOST_BARS = 100


def draw(canvas: Canvas, moment: Now, view: View) -> None:
    payoffs, record = dilemma.payoffs(moment.params), champion_match(moment, view)
    top, middle, bottom = canvas.box.rows(1, 1.42, 0.9, gap=10)
    matrix, players = top.cut_left(min(340, top.width * 0.33), gap=36)
    strip = heading(canvas, bottom, "")
    lit = lit_round(view, min(board.rounds_shown(strip), len(record.moves)))
    board.draw_payoffs(canvas, heading(canvas, matrix, "My payoff"), payoffs)
    title = "Each player's games, fittest on the left"
    _draw_players(canvas, heading(canvas, players, title), moment, view)
    best = number(float(dilemma.fitness(moment.state, moment.params).max()))
    canvas.text(f"{best} a move", (middle.right, middle.top - 18), BODY, anchor="right", bold=True)
    table = heading(canvas, middle, "The champion's move after each history")
    histories = record.histories
    board.draw_table(canvas, table.trim(right=6), record.genome, histories[:-1], histories[lit])
    draw_chooser(canvas, bottom, "A match against", opponent(moment, view))
    board.draw_strip(canvas, strip, record, payoffs, 0, lit)


def draw_compact(canvas: Canvas, moment: Now, view: View) -> None:
    words = f"{moment.metrics['cooperation']:.0%} of moves cooperate"
    box = headline(canvas, canvas.box, words)
    note, box = box.cut_bottom(60, gap=8)
    _draw_players(canvas, box, moment, view)
    canvas.text("one bar for each player's games", note.centre, 42, "muted", fit=note.width)


@dataclass(frozen=True)
class ShownMatch(Choices):
    opponent: int = 0  # the one whose match with the champion is shown


def opponents(moment: Now) -> list[str]:
    return ["the median player"] * (moment.params.opponents == "coevolve") + [*CLASSICS]


def opponent(moment: Now, view: View) -> str:
    names = opponents(moment)
    return names[ShownMatch.of(view).opponent % len(names)]


def champion_match(moment: Now, view: View) -> MatchRecord:
    """The champion's match. Its noise has separate random numbers, so the run is not changed."""
    state, params, name = moment.state, moment.params, opponent(moment, view)
    order = ranked(dilemma.fitness(state, params))
    other = CLASSICS.get(name, state.genomes[order[len(order) // 2]])
    mistakes = np.random.default_rng(moment.step).random((params.rounds, 2)) < params.noise
    champion = state.genomes[order[0]]
    return MatchRecord(
        champion, rules.play_match(champion, other, mistakes), ("champion", "opponent")
    )


def lit_round(view: View, rounds: int) -> int:
    """The round under the mouse, or else each round in turn."""
    pointed = view.hover and view.hover.zone == "round" and view.hover.index < rounds
    return (
        view.hover.index if view.hover and pointed else int(view.seconds * ROUNDS_A_SECOND) % rounds
    )


def draw_chooser(canvas: Canvas, box: Box, lead: str, name: str) -> None:
    """A heading that names the opponent, with buttons to change it."""
    head = box.cut_top(36)[0]
    canvas.text(f"{lead} {name}", head.at(0, 0.5), BODY, anchor="left", bold=True)
    previous, following = head.cut_right(112)[0].columns(1, 1, gap=8)
    canvas.text("opponent", previous.at(0, 0.5), SMALL, "muted", anchor="right", offset=(-12, 0))
    button(canvas, previous, "‹", "opponent", 0)
    button(canvas, following, "›", "opponent", 1)


def _draw_players(canvas: Canvas, box: Box, moment: Now, view: View) -> None:
    """A bar for each player, split by the outcomes of its games."""
    was, now = (
        state.outcomes[ranked(dilemma.fitness(state, moment.params))]
        for state in (moment.before, moment.state)
    )
    shares = interpolate(was, now, eased(view.fraction))[:: 1 + (len(now) - 1) // MOST_BARS]
    tops = np.cumsum(shares, axis=1)
    heights = (np.arange(round(box.height)) + 0.5) / round(box.height)
    games = (heights[:, None, None] > tops[None, :, :-1]).sum(axis=2)
    canvas.cells(games, box, OUTCOMES, gap=3)
