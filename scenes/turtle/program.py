"""The program beside its drawing, with the current command highlighted."""

from functools import partial

import numpy as np

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.kernels import lsystem, turtle
from sandbox.kernels.turtle import Params, State
from scenes.common.turtle import TURTLE
from scenes.common.widgets import heading, tile
from scenes.turtle.picture import TURNING, shell_colour

Now = Moment[Params, State]
COLUMN, LINE, CELL = 330, 36, 40  # in points
STOPS = 9  # the latest that are listed
LISTINGS = {
    "line": ("while in the bag:", "    forward 5"),
    "squares": (
        "for i = 1, 2, 3, …",
        "    jump to (−i, −i)",
        "    4 times:",
        "        forward 2 × i",
        "        left 90°",
    ),
    "triangles": ("for i = 1, 2, 3, …", "    forward 10 × i", "    right 120°", "until outside"),
    "spirangles": (
        "pick a heading, a turn",
        "for i = 1, 2, 3, …",
        "    forward 5 × i",
        "    right by the turn",
        "until outside",
    ),
}


def draw_program(canvas: Canvas, moment: Now, view: View) -> Box:
    """Returns the room left for the drawing."""
    if moment.params.path == "lsystem":
        strip, floor = canvas.box.cut_bottom(CELL + 50, gap=4)
        _draw_tape(canvas, strip, moment)
        return floor
    if canvas.box.width > canvas.box.height * 1.05:
        column, floor = canvas.box.cut_left(COLUMN, gap=10)
        lines = len(LISTINGS[moment.params.path])
        listing, tally = column.trim(top=8).cut_top(lines * LINE + 66, gap=16)
    else:
        strip, floor = canvas.box.cut_top(5 * LINE + 66)
        listing, tally = strip.cut_left(COLUMN, gap=40)
    _draw_listing(canvas, listing, moment, view)
    draw_tally = _draw_turns if moment.params.path == "spirangles" else _draw_stops
    state = moment.state if view.fraction >= 1 else moment.before
    side = canvas.region(tally)
    key = "turtle tally", moment.params, state.trail[-STOPS:].tobytes(), state.turns.tobytes()
    side.backdrop((key, state.moves.tobytes()), partial(draw_tally, side, state, moment.params))
    return floor


def _draw_listing(canvas: Canvas, box: Box, moment: Now, view: View) -> None:
    lines, move = LISTINGS[moment.params.path], int(moment.state.moves.max())
    i = (move + 3) // 4 if moment.params.path == "squares" else move
    counter = f", at i = {i}" if i and moment.params.path != "line" else ""
    box = heading(canvas, box, "Program" + counter)
    card = box.cut_top(len(lines) * LINE + 20)[0]
    draw_card(canvas, card)
    next_commands = ("right", "left") if view.fraction < TURNING and move > 1 else ("forward",)
    running = moment.step > 0 and not (moment.done and view.fraction >= 1)
    for line, row in zip(lines, card.inset(10).rows(*[1] * len(lines)), strict=True):
        if running and line.strip().startswith(next_commands):
            canvas.rect(row, Tint("orange", 0.3, "card"), radius=8)
        canvas.text(line, row.at(0, 0.5), BODY, anchor="left", offset=(12, 0))


def _slots(box: Box, most: int) -> list[Box]:
    """Rows for a list, in as many columns as there is room for."""
    columns = box.columns(*[1] * max(1, int(box.width // 250)), gap=16)
    rows = min(-(-most // len(columns)), int(box.height // 31))
    tall = min(box.height, rows * 46)
    return [row for column in columns for row in column.cut_top(tall)[0].rows(*[1] * rows)]


def _draw_turns(canvas: Canvas, state: State, params: Params) -> None:
    """For each turn, how many moves its turtles have made, and how many of them are out."""
    turns, out = np.unique(state.turns), turtle.outside(state.places)
    rows = _slots(heading(canvas, canvas.box, "Moves made, by turn"), len(turns))
    for turn, row in zip(turns, rows, strict=False):
        alike, colour = state.turns == turn, shell_colour(turn, params)
        moves, free = state.moves[alike].max(), out[alike].all()
        canvas.marks([(row.left + 20, row.centre[1])], colour, min(38, row.height + 2), TURTLE)
        canvas.text(f"{turn:.0f}°", row.at(0, 0.5), SMALL, anchor="right", offset=(102, 0))
        track = row.trim(left=114, right=68).inset(0, row.height / 2 - 8)
        bar = track.cut_left(track.width * moves / max(19, state.moves.max()))[0]
        canvas.rect(bar, colour, radius=4)
        canvas.text(f"{moves}", bar.at(1, 0.5), SMALL, anchor="left", offset=(8, 0), bold=free)
        if free:
            canvas.marks([(bar.right + 56, row.centre[1])], "green", 20, "star")


def _draw_stops(canvas: Canvas, state: State, params: Params) -> None:
    stops = np.vstack([(0, 0), state.trail[:, 1]])
    rows = _slots(heading(canvas, canvas.box, "Stops"), STOPS)
    for (x, y), row in zip(stops[-min(STOPS, len(rows)) :], rows, strict=False):
        out, at = turtle.outside(np.array([x, y])), (row.left + 14, row.centre[1])
        canvas.marks([at], "green" if out else "ink", 22 if out else 12, "star" if out else "dot")
        words = f"({round(x, 1) + 0.0:g}, {round(y, 1) + 0.0:g})".replace("-", "−")
        canvas.text(words, at, BODY, anchor="left", offset=(26, 0), bold=bool(out))


def _draw_tape(canvas: Canvas, box: Box, moment: Now) -> None:
    """The rules, and the part of their word that the turtle is reading."""
    params, move = moment.params, int(moment.state.moves[-1])
    rules = [f"{letter} → {body}" for letter, body in lsystem.read_rules(params.rules).items()]
    line = "      ".join([f"Start from {params.axiom}", *rules]).replace("-", "−")
    canvas.text(line, box.at(0, 1), BODY, anchor="top left", bold=True, fit=box.width)
    word, cells = params.drawing.word, int(box.width // CELL)
    here = int(params.drawing.symbols[move - 1]) if move else -1
    first = max(here, 0) // cells * cells
    slots = box.cut_bottom(CELL + 4)[0].columns(*[1] * cells, gap=3)
    for index, slot in zip(range(first, len(word)), slots, strict=False):
        fill: Colour = "orange" if index == here else "rule" if index < here else "card"
        tile(canvas, slot, word[index].replace("-", "−"), fill, BODY)
