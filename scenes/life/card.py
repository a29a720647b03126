"""The rule, drawn beside the board: the counts that give birth and survival, and examples."""

from functools import partial

import numpy as np

from sandbox.core.actions import Change
from sandbox.core.arrays import Ints
from sandbox.core.canvas import BODY, SMALL, Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.kernels.life.rules import ALIVE, DEAD, HEAD, TAIL, WIRE, Rule
from scenes.life.style import describe_next_state, draw_states, neighbours_label, title

WIDTH, COUNTS = 320, 190  # in points: across the card, and down its rows of counts
FILL_ORDER = 1, 6, 5, 0, 8, 3, 2, 7  # the order in which an example's neighbours are filled

Case = tuple[int, int]  # a cell's state and its count


def layout(area: Box, last: float) -> tuple[Box, list[Box]]:
    """Room for the board and for three panels: the counts, then a second, then a third that is
    `last` points high. They go beside the board in a wide viewport, or else under it."""
    if area.width < 1.4 * area.height:
        strip, board = area.cut_bottom(COUNTS + 4, gap=16)
        return board, strip.inset(4, 2).columns(WIDTH, WIDTH, 260, gap=16)
    side, board = area.cut_right(WIDTH + 8, gap=22)
    counts, side = side.inset(4, 2).cut_top(COUNTS, gap=10)
    third, second = side.cut_bottom(last, gap=12)
    return board, [counts, second, third]


def draw_counts(canvas: Canvas, box: Box, rule: Rule, lit: Case | None) -> None:
    """A row of counts for birth and one for survival."""
    panel = canvas.region(box.inset(-4))
    panel.backdrop(("life counts", rule), partial(_paint_counts, panel, rule))
    for _, state, _, row in _rows(panel, rule):
        for count, place in enumerate(row.columns(*[1] * 9, gap=3)):
            if lit == (state, count):
                panel.rect(place.inset(-3), None, outline="ink", width=4, radius=10)
            if not rule.wired:
                panel.zone("births" if state == DEAD else "survivals", place, count)


def _rows(panel: Canvas, rule: Rule) -> list[tuple[str, int, frozenset[int], Box]]:
    first, second = (row.cut_bottom(38)[0] for row in panel.box.inset(4).trim(top=36).rows(1, 1))
    if rule.wired:
        return [("Heads that make a wire fire", WIRE, rule.births, first)]
    return [
        ("A dead cell is born with", DEAD, rule.births, first),
        ("A live cell survives with", ALIVE, rule.survivals, second),
    ]


def _paint_counts(panel: Canvas, rule: Rule) -> None:
    box = panel.box.inset(4)
    name = title(rule) + f"  {rule}" * (title(rule) != str(rule))
    panel.text(name, box.at(0, 1), BODY, anchor="top left", bold=True, fit=box.width)
    for words, _, counts, row in _rows(panel, rule):
        at = row.left, row.top + 4
        panel.text(words, at, SMALL, "muted", anchor="bottom left", fit=row.width)
        for count, place in enumerate(row.columns(*[1] * 9, gap=3)):
            on = count in counts
            fill: Colour = "blue" if on else "card"
            panel.rect(place, fill, outline=None if on else "rule", width=1.5, radius=7)
            panel.text(str(count), place.centre, SMALL, "ink" if on else "muted", bold=on, on=fill)


def toggle(pointer: Pointer, rule: Rule) -> Change:
    """The rule with the count that was clicked put in or taken out."""
    births = rule.births ^ {pointer.index} if pointer.zone == "births" else rule.births
    survivals = rule.survivals ^ {pointer.index} if pointer.zone == "survivals" else rule.survivals
    return Change("rule", str(Rule(births, survivals, rule.states)))


def draw_examples(canvas: Canvas, box: Box, rule: Rule) -> None:
    panel = canvas.region(box.inset(-3))
    panel.backdrop(("life examples", rule), partial(_paint_examples, panel, rule))


def _paint_examples(canvas: Canvas, rule: Rule) -> None:
    rows = canvas.box.inset(3).rows(*[1] * min(4, int(canvas.box.height // 62)))
    for row, (state, count) in zip(rows, _examples(rule), strict=False):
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
    canvas.text(
        neighbours_label(rule, count), (left, y + 14), SMALL, "muted", anchor="left", fit=room
    )
    canvas.text(
        describe_next_state(rule, state, count), (left, y - 14), SMALL, anchor="left", fit=room
    )
