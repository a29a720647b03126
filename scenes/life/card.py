"""The rule, drawn beside the board: the counts that give birth and survival, and examples."""

import numpy as np

from sandbox.core.actions import Change
from sandbox.core.arrays import Ints
from sandbox.core.canvas import BODY, SMALL, Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.kernels.life.rules import ALIVE, DEAD, HEAD, TAIL, WIRE, Rule
from scenes.life.look import counted, draw_states, title, verdict

WIDTH = 320
FILL_ORDER = 1, 6, 5, 0, 8, 3, 2, 7  # of an example's neighbours, so that they look scattered

Case = tuple[int, int]  # a cell's state and its count


def draw_counts(canvas: Canvas, box: Box, rule: Rule, lit: Case | None) -> Box:
    """A row of counts for birth and one for survival. Returns the room left under them."""
    head, box = box.cut_top(32, gap=6)
    words = title(rule) + f"  {rule}" * (title(rule) != str(rule))
    canvas.text(words, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    rows = [
        ("A dead cell is born with", DEAD, rule.births),
        ("A live cell survives with", ALIVE, rule.survivals),
    ]
    if rule.wired:
        rows = [("Heads that make a wire fire", WIRE, rule.births)]
    for words, state, counts in rows:
        label, box = box.cut_top(30, gap=2)
        row, box = box.cut_top(38, gap=8)
        canvas.text(words, label.at(0, 0.5), SMALL, "muted", anchor="left", fit=label.width)
        for count, cell in enumerate(row.columns(*[1] * 9, gap=3)):
            on = count in counts
            fill: Colour = "blue" if on else "card"
            canvas.rect(cell, fill, outline=None if on else "rule", width=1.5, radius=7)
            canvas.text(str(count), cell.centre, SMALL, "ink" if on else "muted", bold=on, on=fill)
            if lit == (state, count):
                canvas.rect(cell.inset(-3), None, outline="ink", width=4, radius=10)
            if not rule.wired:
                canvas.zone("births" if state == DEAD else "survivals", cell, count)
    return box


def toggle(pointer: Pointer, rule: Rule) -> Change:
    """The rule with the count that was clicked put in or taken out."""
    births = rule.births ^ {pointer.index} if pointer.zone == "births" else rule.births
    survivals = rule.survivals ^ {pointer.index} if pointer.zone == "survivals" else rule.survivals
    return Change("rule", str(Rule(births, survivals, rule.states)))


def draw_examples(canvas: Canvas, box: Box, rule: Rule) -> None:
    for row, (state, count) in zip(box.rows(1, 1, 1, 1), _examples(rule), strict=False):
        around = np.zeros(9, np.uint8)
        around[list(FILL_ORDER[:count])], around[4] = ALIVE, state
        draw_case(canvas, row, around.reshape(3, 3), rule)


def _examples(rule: Rule) -> list[Case]:
    if rule.wired:
        return [(WIRE, 1), (WIRE, 3), (HEAD, 0), (TAIL, 1)]
    cases = [(DEAD, min(rule.births))] if rule.births else []
    if rule.survivals:
        fewest, most = min(rule.survivals), max(rule.survivals)
        cases += [(ALIVE, count) for count in (fewest, fewest - 1, most + 1) if 0 <= count <= 8]
    else:
        cases += [(ALIVE, 2)]
    return [*cases[:3], (2, 2)] if rule.states > 2 else cases


def draw_case(canvas: Canvas, box: Box, around: Ints, rule: Rule) -> None:
    """A cell among its eight neighbours, what it becomes, and why."""
    state, side = int(around[1, 1]), min(box.height - 12, 81)
    count, (x, y) = int((around == ALIVE).sum()) - (state == ALIVE), box.at(0, 0.5)
    nine = Box.centred((x + side / 2, y), side, side)
    fate = Box.centred((nine.right + 36 + side / 6, y), side / 3, side / 3)
    draw_states(canvas, around, nine, rule)
    canvas.arrow((nine.right + 5, y), (fate.left - 5, y), "muted", 3)
    draw_states(canvas, np.array([[rule.fate(state, count)]]), fate, rule)
    for cell in nine.inset(side / 3), fate:
        canvas.rect(cell.inset(-1), None, outline="ink", width=3)
    left = fate.right + 12
    room = box.right - left
    canvas.text(counted(rule, count), (left, y + 14), SMALL, "muted", anchor="left", fit=room)
    canvas.text(verdict(rule, state, count), (left, y - 14), SMALL, anchor="left", fit=room)
