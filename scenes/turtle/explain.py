"""One move of one turtle, worked with its own numbers."""

from dataclasses import replace

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import BODY, SMALL, Anchor, Canvas, Tint, draw_card
from sandbox.core.commands import key
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels import lsystem, turtle
from sandbox.kernels.turtle import Params, State
from scenes.common.bag import draw_bag
from scenes.common.panes import beside
from scenes.common.turtle import TURTLE
from scenes.common.widgets import heading, tile
from scenes.common.working import draw_working
from scenes.turtle.picture import BAG, Now, shell
from scenes.turtle.sums import ACROSS, TURN, UP, Move, move_of, tell_rewriting, work

STAGES = "Turn", "Length", "Across", "Up", "Check"
ARC = 64  # points from the turtle to the arc of its turn
ROUNDS = 5  # of rewriting that are listed, the last among them
TRAIL = 200  # earlier segments that are drawn


class OneMove(Explanation[Params, State]):
    idea = "Explain: one real move of one turtle"

    def stages(self, moment: Now) -> tuple[str, ...]:
        if not moment.step:
            return ()
        return ("Rewrite", *STAGES) if moment.params.path == "lsystem" else STAGES

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        stage = self.stages(moment)[view.stage or 0]
        if stage == "Rewrite":
            draw_rounds(canvas, moment.params)
            return
        who = subject(moment, view)
        move = move_of(moment, who)
        current = STAGES.index(stage)
        working, picture = beside(canvas.box, 0.52)
        equations = [each.equation for each in work(move, moment.params)]
        draw_working(canvas, working, equations, current)
        name = f"Turtle {who + 1}, move" if len(moment.state.places) > 1 else "Move"
        picture = heading(canvas, picture, f"{name} {move.number:,}")
        draw_card(canvas, picture)
        draw_move(canvas.region(picture.inset(6)), moment, who, move, current)

    def narrate(self, moment: Now, view: View) -> str:
        stage = self.stages(moment)[view.stage or 0]
        if stage == "Rewrite":
            return tell_rewriting(moment.params)
        move = move_of(moment, subject(moment, view))
        return work(move, moment.params)[STAGES.index(stage)].sentence

    @key("[", "The turtle before", by=-1)
    @key("]", "The next turtle", by=1)
    def follow(self, moment: Now, view: View, by: int) -> Response:
        turtles = movers(moment).tolist()
        place = turtles.index(subject(moment, view)) + by
        return replace(view, selected=turtles[place % len(turtles)])


def movers(moment: Now) -> Ints:
    return moment.state.artists[len(moment.before.artists) :]


def subject(moment: Now, view: View) -> int:
    """Of the turtles that moved: the one chosen, or else the first that is out, if any is."""
    turtles = movers(moment)
    if view.selected is not None and view.selected in turtles.tolist():
        return view.selected
    return int(turtles[turtle.outside(moment.state.places[turtles]).argmax()])


def draw_move(canvas: Canvas, moment: Now, who: int, move: Move, current: int) -> None:
    """The move as the long side of a right-angled triangle. The check backs away to see the bag."""
    state = moment.state
    checking = STAGES[current] == "Check"
    middle = tuple((move.start + move.end) / 2)
    across = move.length * (3 if moment.params.path == "lsystem" else 1.2)
    seen = Box.centred(middle, across, across)
    if checking:
        seen = BAG.union(Box.around([move.start, move.end]))
    world = canvas.world(seen, canvas.box.inset(80))
    draw_bag(world, BAG)
    earlier = state.trail[state.artists == who][-TRAIL:-1]
    world.lines(earlier, Tint("muted", 0.5, "bag"), 3)
    corner = move.end[0], move.start[1]
    if current >= STAGES.index("Length"):
        world.line([move.start, move.end], "ink", 5)
    if current >= STAGES.index("Across"):
        world.arrow(move.start, corner, ACROSS, 6)
    if current >= STAGES.index("Up"):
        world.arrow(corner, move.end, UP, 6)
    if not checking:
        _label_sides(world, move, current)
    place = move.start
    if checking:
        out = turtle.outside(move.end)
        world.marks(
            move.end, "green" if out else "ink", 34 if out else 16, "star" if out else "dot"
        )
        place = move.end + turtle.direction(np.array([move.heading]))[0] * 44 * world.point[0]
    else:
        _draw_turn(world, move)
    colour = shell(state.turns[who], moment.params)
    world.marks(place, colour, 64, TURTLE, headings=np.radians(move.heading), halo="card")


def _label_sides(world: Canvas, move: Move, current: int) -> None:
    """Each side of the triangle that has been drawn, and has room, by its length."""
    x, y = move.start.tolist()
    across, up = (move.end - move.start).tolist()
    below: Anchor = "top" if up > 0 else "bottom"
    beyond: Anchor = "left" if across > 0 else "right"
    if current >= STAGES.index("Across") and abs(across) > 120 * world.point[0]:
        at, shift = (x + 0.7 * across, y), (0, -12 if up > 0 else 12)
        world.text(number(across), at, BODY, ACROSS, anchor=below, offset=shift, backing="card")
    if current >= STAGES.index("Up") and abs(up) > 120 * world.point[1]:
        at, shift = (x + across, y + 0.7 * up), (12 if across > 0 else -12, 0)
        world.text(number(up), at, BODY, UP, anchor=beyond, offset=shift, backing="card")


def _draw_turn(world: Canvas, move: Move) -> None:
    """From the way that it faced, dashed, round to the way that it faces."""
    ways = turtle.direction(move.facing + np.linspace(0, move.turn, 40)) * ARC * world.point[0]
    world.line([move.start, move.start + 1.6 * ways[0]], "muted", 3, dash=8)
    world.line(move.start + ways, TURN, 5)
    world.arrow(move.start, move.start + 1.6 * ways[-1], TURN, 4)


def draw_rounds(canvas: Canvas, params: Params) -> None:
    """The start of the word after each round, with the letters that have a rule lit."""
    rules = lsystem.read_rules(params.rules)
    axiom = lsystem.read_word(params.axiom, "The axiom")
    typed = "      ".join(f"{letter} → {body}" for letter, body in rules.items())
    room = heading(canvas, canvas.box, typed.replace("-", "−") or "There are no rules")
    depths = sorted({*range(min(params.depth, ROUNDS - 1)), params.depth})
    rows = room.rows(*[1] * max(len(depths), ROUNDS - 1), gap=10)
    for depth, row in zip(depths, rows, strict=False):
        word = lsystem.rewrite(axiom, rules, depth)
        draw_card(canvas, row)
        label, tape = row.inset(16, 8).cut_left(190, gap=8)
        name = f"Round {depth}" if depth else "Axiom"
        canvas.text(name, label.at(0, 0.5), BODY, anchor="bottom left", bold=True)
        size = f"{len(word):,} long"
        canvas.text(size, label.at(0, 0.5), SMALL, "muted", anchor="top left", offset=(0, -2))
        cells = max(2, int(tape.width // 44))
        shown = word if len(word) <= cells else word[: cells - 1] + "…"
        slots = Box.centred(tape.centre, tape.width, 52).columns(*[1] * cells, gap=3)
        for symbol, slot in zip(shown.replace("-", "−"), slots, strict=False):
            tile(canvas, slot, symbol, "orange" if symbol in rules else "rule", BODY + 4)
