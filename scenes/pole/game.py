"""The class balances the pole, from the champion's start and with the champion's two pushes.

Time passes only when the class makes a move, so quick reactions are not needed. A move is the
number of steps for which a push is held, negative if it is to the left.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import BODY, Canvas, Colour
from sandbox.core.chart import Symbol
from sandbox.core.commands import key
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.core.scene import Game, Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels.pole import (
    ANGLE,
    BOXES,
    MOST_STEPS,
    MOST_X,
    PUSHES,
    SCORED,
    SPIN,
    Params,
    State,
    X,
    advance,
    box_index,
    failed,
)
from scenes.common.widgets import button
from scenes.pole import apparatus
from scenes.pole.episode import Now, champion_steps, generation_episodes
from scenes.pole.picture import draw_count, parts
from scenes.pole.table import draw_table

HOLD = 3  # steps in a long push
AHEAD = 0.2  # in seconds; pushing toward where the tip will be by then usually works
CLASS: Colour = "sky"
CONTROLS = ("left", "[", "backspace", "r", "]", "right")  # the key that each button stands for


@dataclass(frozen=True)
class Attempt:
    cart: Floats
    bits: tuple[int, ...]  # the push at each step
    boxes: tuple[int, ...]  # the box that it was made in

    @property
    def down(self) -> bool:
        return bool(failed(self.cart))

    @property
    def lasted(self) -> int:
        return len(self.bits) - self.down

    @property
    def over(self) -> bool:
        return self.down or self.lasted == MOST_STEPS

    @property
    def genome(self) -> Ints:
        """The table that the class has been writing: its latest push in each box, or else -1."""
        latest = dict(zip(self.boxes, self.bits, strict=True))
        return np.array([latest.get(gene, -1) for gene in range(BOXES)])


def attempt(moment: Now, view: View) -> Attempt:
    return _attempt(tuple(moment.state.cases[SCORED][:, 0]), view.moves or ())


@lru_cache(4)
def _attempt(start: tuple[float, ...], moves: tuple[int, ...]) -> Attempt:
    bits = [int(move > 0) for move in moves for _ in range(min(abs(move), HOLD))]
    carts = [np.array(start)]
    for bit in bits[:MOST_STEPS]:
        if failed(carts[-1]):
            break
        carts.append(advance(carts[-1], PUSHES[bit]))
    boxes = box_index(np.array(carts).T)[:-1].tolist()
    return Attempt(carts[-1], tuple(bits[: len(boxes)]), tuple(boxes))


class Balance(Game[Params, State]):
    idea = "Play: keep the pole up for longer than the champion"
    mouse = "Click to the left or right of the cart, to push it that way."

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [
            Symbol("the class", CLASS),
            Symbol("where its tip is heading", "ink", "ring"),
            Symbol("the champion", apparatus.GHOST),
        ]

    def narrate(self, moment: Now, view: View) -> str:
        game = attempt(moment, view)
        rival = int(champion_steps(moment.state)[0])
        if game.over:
            return f"{_ending(game)}, to the champion's {rival}. {_verdict(game.lasted, rival)}"
        if abs(game.cart[X]) > MOST_X / 2:
            return (
                "Watch the end of the track. To come back, first lean the pole toward the middle."
            )
        if game.lasted > rival:
            return f"The class has outlasted the champion's {rival}. Can it reach {MOST_STEPS}?"
        if game.bits:
            return "Keep pushing toward the ring. Your pushes are filling in a table of your own."
        return f"The champion lasts {count(rival, 'step')}. Push toward the ring, with ← or →."

    @key("left", f"Push left for {HOLD} steps", move=-HOLD)
    @key("right", f"Push right for {HOLD} steps", move=HOLD)
    @key("[", "Push left for one", move=-1)
    @key("]", "Push right for one", move=1)
    def push(self, moment: Now, view: View, move: int) -> Response:
        if attempt(moment, view).over:
            raise InputError("The game is over. R starts another, and Backspace takes a push back.")
        return view.with_moves((*(view.moves or ()), move))

    @key("backspace", "Take back a push")
    def take_back(self, moment: Now, view: View) -> Response:
        return view.with_moves((view.moves or ())[:-1])

    @key("r", "New game")
    def start_again(self, moment: Now, view: View) -> Response:
        return view.with_moves(())

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press" or pointer.zone == "table":
            return None
        if pointer.zone == "control":
            return self.press(CONTROLS[pointer.index], moment, view)
        rightward = pointer.x > attempt(moment, view).cart[X]
        return self.push(moment, view, HOLD if rightward else -HOLD)

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        game = attempt(moment, view)
        rival = generation_episodes(moment.state, 0)
        controls, area = canvas.box.cut_bottom(50, gap=14)
        track, table = parts(area)
        world = apparatus.draw_track(canvas, track)
        world.zone("track")
        step = len(game.bits)
        apparatus.draw_other_carts(world, rival.at(step)[:, :1], rival.fallen(step)[:1])
        apparatus.draw_cart(world, game.cart, "red" if game.down else CLASS)
        if game.bits:
            apparatus.draw_push(world, game.cart, game.bits[-1])
        if not game.over:
            _draw_heading(world, game.cart)
        draw_count(canvas, track, "left", f"step {game.lasted}", "the class")
        draw_count(canvas, track, "right", str(champion_steps(moment.state)[0]), "the champion")
        genome = game.genome
        lit = None if game.over else int(box_index(game.cart))
        if lit is not None:
            genome[lit] = -1  # the class may choose it again
        draw_table(canvas, table, genome, genome >= 0, lit)
        if canvas.buttons:
            _draw_controls(canvas, controls)


def _ending(game: Attempt) -> str:
    if not game.down:
        return f"The class lasts all {MOST_STEPS} steps"
    how = "The cart hits the end" if abs(game.cart[X]) > MOST_X else "The pole falls"
    return f"{how} after {count(game.lasted, 'step')}"


def _verdict(lasted: int, rival: int) -> str:
    if lasted == rival:
        return "It is a draw."
    return "The class wins!" if lasted > rival else "The champion wins."


def _draw_heading(world: Canvas, cart: Floats) -> None:
    """A still picture does not show the spin, which a player needs to know."""
    angles = cart[ANGLE] + cart[SPIN] * np.linspace(0, AHEAD, 12)
    arc = apparatus.point_on_pole(world, cart[X], angles)
    world.line(arc, "ink", 3)
    world.marks(arc[-1], "ink", 30, "ring")


def _draw_controls(canvas: Canvas, box: Box) -> None:
    labels = "← Push left", "← once", "⌫ Take back", "New game", "once →", "Push right →"
    for index, place in enumerate(box.columns(4, 2.6, 3.6, 3.2, 2.6, 4, gap=10)):
        if CONTROLS[index] in ("backspace", "r"):
            button(canvas, place, labels[index], "control", index)
            continue
        fill = apparatus.WAYS[index > len(CONTROLS) / 2]
        canvas.rect(place, fill, radius=12)
        canvas.text(labels[index], place.centre, BODY, bold=True, on=fill, fit=place.width - 12)
        canvas.zone("control", place, index)
