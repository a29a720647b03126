"""The class plays NIM against the champion of the generation on screen."""

from dataclasses import dataclass
from typing import NamedTuple

from sandbox.core.arrays import Ints
from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Colour, Tint
from sandbox.core.chart import Symbol
from sandbox.core.commands import key
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.core.scene import Game, Response
from sandbox.core.view import Choices, Pointer, View
from sandbox.kernels import nim
from sandbox.kernels.nim import Params, State
from scenes.common.breeding import draw_gene
from scenes.common.widgets import button, heading, tile
from scenes.nim.genes import MARKS, Now, mark_moves, slots

CLASS: Colour = "blue"
CHAMPION: Colour = "orange"
CONTROLS = ("backspace", "r", "[", "]", "x")  # the key that each button stands for


class Turn(NamedTuple):
    by_class: bool
    size: int  # the pile's size before the turn
    take: int


@dataclass(frozen=True)
class Position:
    pile: int  # at the start
    class_starts: bool
    turns: tuple[Turn, ...]

    @property
    def left(self) -> int:
        return self.pile - sum(turn.take for turn in self.turns)

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(turn.take for turn in self.turns if turn.by_class)

    @property
    def reply(self) -> Turn | None:
        """The champion's latest turn."""
        return next((turn for turn in reversed(self.turns) if not turn.by_class), None)


@dataclass(frozen=True)
class Opening(Choices):
    pile: int = 0  # 0 is the largest
    class_starts: bool = True


def position(moment: Now, view: View) -> Position:
    """The game so far. It stops at a move that is not legal."""
    params, genome = moment.params, nim.champion(moment.state)
    opening = Opening.of(view)
    size = pile = min(max(opening.pile or params.pile, 1), params.pile)
    class_starts = by_class = opening.class_starts
    moves, turns = iter(view.moves or ()), []
    while size:
        take = next(moves, 0) if by_class else int(genome[size - 1])
        if not 1 <= take <= min(size, params.max_take):
            break
        turns.append(Turn(by_class, size, take))
        size, by_class = size - take, not by_class
    return Position(pile, class_starts, tuple(turns))


class Match(Game[Params, State]):
    idea = "Play: whoever takes the last match wins"
    choices = (Opening,)
    mouse = "Click a match to take it and all those after it."

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [Symbol("taken by the class", CLASS), Symbol("by the champion", CHAMPION, "square")]

    def narrate(self, moment: Now, view: View) -> str:
        game = position(moment, view)
        if not game.turns:
            return f"The class starts, with a pile of {game.left}. How many will you take?"
        by_class, size, take = game.turns[-1]
        if by_class:
            return "The class takes the last match, and wins!"
        if not game.left:
            return f"The champion looks up gene {size} and takes {take}, the last: it wins."
        return f"The champion looks up gene {size} and takes {take}, leaving {game.left}."

    @key("1", "Take 1", matches=1)
    @key("2", "Take 2", matches=2)
    @key("3", "Take 3", matches=3)
    @key("4", "Take 4", matches=4)
    @key("5", "Take 5", matches=5)
    @key("6", "Take 6", matches=6)
    @key("7", "Take 7", matches=7)
    @key("8", "Take 8", matches=8)
    @key("9", "Take 9", matches=9)
    def take(self, moment: Now, view: View, matches: int) -> Response:
        return _take(matches, position(moment, view), moment, view)

    @key("backspace", "Take back a move")
    def take_back(self, moment: Now, view: View) -> Response:
        return view.with_moves(position(moment, view).moves[:-1])

    @key("r", "New game")
    @key("[", "A smaller pile", more=-1)
    @key("]", "A larger pile", more=1)
    @key("x", "Change who starts", swap=True)
    def start_again(self, moment: Now, view: View, more: int = 0, swap: bool = False) -> Response:
        game = position(moment, view)
        pile = min(max(game.pile + more, 1), moment.params.pile)
        return view.with_moves(()).choosing(Opening(pile, game.class_starts != swap))

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        if pointer.zone == "control":
            return self.press(CONTROLS[pointer.index], moment, view)
        game = position(moment, view)
        take = game.left - pointer.index + 1 if pointer.zone == "match" else pointer.index
        return _take(take, game, moment, view)

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        game, genome = position(moment, view), nim.champion(moment.state)
        setup, box = canvas.box.cut_bottom(52, gap=14)
        takes, box = box.cut_bottom(76, gap=14)
        box = heading(
            canvas, box, f"The pile, over the genes of generation {moment.step:,}'s champion"
        )
        columns = slots(box, len(genome))
        _draw_matches(canvas, columns[: game.pile], game)
        _draw_genes(canvas, columns, genome, game, moment.params)
        _draw_takes(canvas, takes, game, moment.params)
        _draw_setup(canvas, setup, game)


def _take(take: int, game: Position, moment: Now, view: View) -> View:
    most = min(game.left, moment.params.max_take)
    if not most:
        raise InputError("The game is over. R starts another.")
    if not 1 <= take <= most:
        raise InputError(f"Take from 1 to {most}." if most > 1 else "There is only 1 to take.")
    return view.with_moves((*game.moves, take))


def _parts(slot: Box) -> list[Box]:
    """A column's parts: the turn that took it, its match, its number, its gene and its mark."""
    gene = min(84, slot.height * 0.22)
    return slot.rows(38, slot.height - 38 - 30 - gene - 32, 30, gene, 32)


def _draw_matches(canvas: Canvas, columns: list[Box], game: Position) -> None:
    owners = {turn.size - at: turn for turn in game.turns for at in range(turn.take)}
    for size, slot in enumerate(columns, 1):
        badge, room, *_ = _parts(slot)
        turn, wide = owners.get(size), min(16, slot.width * 0.26)
        stick = Box.centred(room.centre, wide, room.height - 12)
        head = Box.centred(stick.at(0.5, 1), wide * 1.7, 0).trim(
            bottom=-min(wide * 2.6, stick.height / 2)
        )
        if not turn:
            canvas.rect(stick, Tint("kraft", 0.75), radius=3)
            canvas.rect(head, "red", radius=wide * 0.85)
            canvas.zone("match", room, size)
            continue
        colour = CLASS if turn.by_class else CHAMPION
        canvas.rect(stick, Tint(colour, 0.2), radius=3)
        canvas.rect(head, Tint(colour, 0.2), radius=wide * 0.85)
        if size == turn.size:
            first = columns[size - turn.take]
            left = first.left if first.top == slot.top else columns[0].left
            label = badge._replace(left=left).inset(2)
            canvas.rect(label, colour, radius=17 if turn.by_class else 3)
            canvas.text(str(turn.take), label.centre, BODY, bold=True, on=colour)


def _draw_genes(
    canvas: Canvas, columns: list[Box], genome: Ints, game: Position, params: Params
) -> None:
    """A gene's mark is hidden until it is used, so that it does not show the answers."""
    used = {turn.size for turn in game.turns if not turn.by_class}
    verdicts = mark_moves(genome, params)
    for size, slot in enumerate(columns, 1):
        *_, number, gene, mark = _parts(slot)
        lit = bool(game.reply and game.reply.size == size)
        fill = CHAMPION if lit else Tint(CHAMPION, 0.35) if size in used else Tint("muted", 0.16)
        canvas.text(str(size), number.centre, SMALL, "ink" if lit else "muted", bold=lit)
        gene = gene.inset(min(3, slot.width / 20), 0)
        draw_gene(canvas, gene, str(genome[size - 1]), fill)
        if lit:
            canvas.rect(
                gene, None, outline="ink", width=4, radius=min(gene.width, gene.height) * 0.15
            )
        if size in used:
            sign, colour = MARKS[verdicts[size - 1]]
            canvas.text(sign, mark.centre, BODY + 2, colour)


def _draw_takes(canvas: Canvas, box: Box, game: Position, params: Params) -> None:
    if not game.left:
        won = game.turns[-1].by_class
        tile(
            canvas,
            box,
            "The class wins!" if won else "The champion wins",
            CLASS if won else CHAMPION,
        )
        return
    status, box = box.cut_left(190, gap=10)
    canvas.text(f"{game.left} left", status.at(0, 0.5), LARGE + 14, anchor="left", bold=True)
    for take, choice in enumerate(box.columns(*[1] * params.max_take, gap=12), 1):
        words = f"Take {take}" if choice.width > 150 else str(take)
        tile(canvas, choice, words, CLASS if take <= game.left else Tint("muted", 0.16), 34)
        canvas.zone("take", choice, take)


def _draw_setup(canvas: Canvas, box: Box, game: Position) -> None:
    back, again, smaller, pile, larger, starter = box.columns(4, 4, 1.1, 2.4, 1.1, 5.4, gap=10)
    canvas.text(f"pile {game.pile}", pile.centre, BODY)
    who = "The class starts" if game.class_starts else "Champion starts"
    labels = "⌫ Take back", "New game", "−", "+", f"{who} ⇄"
    for index, place in enumerate([back, again, smaller, larger, starter]):
        button(canvas, place, labels[index], "control", index)
