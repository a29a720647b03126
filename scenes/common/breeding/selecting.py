"""Select: the wheel as it was spun, or the tournaments as they were held."""

from functools import partial

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Colour, draw_card
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.view import Pointer
from sandbox.core.words import number
from sandbox.kernels.genetic.selection import Selection, ranked
from scenes.common.breeding.family import PARENTS, Family
from scenes.common.breeding.tally import draw_tally, narrate_tally
from scenes.common.breeding.tournaments import draw_title, draw_tournaments
from scenes.common.wheel import boundaries, draw_wedge, draw_wheel, on_rim, slice_tint

RULES = {
    "roulette": "A slice is as wide as its owner is fit",
    "rank": "Slices go by rank, not by fitness",
    "sigma": "One spin, with evenly spaced pointers",
}
NEIGHBOURS = 2.4  # mean slices on each side of a close-up's pointer


def draw(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    selection = family.record.selection
    if selection.entrants is not None:
        draw_tournaments(canvas, box, family, selection.entrants)
        return
    if selection.slices is None:
        draw_tally(canvas, box, family)
        return
    slices, spins = _wheel(selection)
    left, right = box.cut_left(min(box.height, box.width * 0.54), gap=24)
    wheel = canvas.clipped(left).world(Box(-1.34, -1.34, 1.34, 1.34), left)
    key = "wheel", slices.tobytes(), spins.tobytes()
    wheel.backdrop(key, partial(draw_wheel, wheel, slices, spins))
    wheel.zone("wheel", Box(-1, -1, 1, 1))
    choices = family.record.choices(family.child)[: len(family.parents)]
    _draw_choices(wheel, family, spins[list(choices)])
    for side, (choice, card) in enumerate(zip(choices, right.rows(1, 1, gap=16), strict=False)):
        _draw_card(canvas, card, family, side, choice)


def narrate(family: Family[P, S]) -> str:
    record, selection = family.record, family.record.selection
    names = " and ".join(f"No. {parent + 1:,}" for parent in family.parents)
    if selection.entrants is not None:
        size = selection.entrants.shape[1]
        if size == 1:
            return (
                f"A tournament of one is a lottery, in which fitness plays no part: here {names}."
            )
        return f"A tournament draws {size} at random, and the fittest of them breeds: here {names}."
    if selection.method == "truncation":
        places = np.argsort(ranked(record.fitness))[selection.chosen]
        return (
            f"Parents are drawn by lot from the fittest few, so all are in the top "
            f"{places.max() + 1:,}. Here: {names}."
        )
    if selection.slices is None:
        return narrate_tally(family, names)
    if not np.ptp(record.fitness):
        return f"All are equally fit, so the wheel is cut evenly. It stops at {names}."
    if selection.method == "roulette" and record.fitness.min() < 0:
        return f"With negative fitness, a slice is its owner's lead over the worst. Here: {names}."
    return f"{RULES[selection.method]}. For this child the wheel picks {names}."


def under(selection: Selection, pointer: Pointer) -> int:
    """Whose slice the mouse is in."""
    turn = np.arctan2(pointer.x, pointer.y) / (2 * np.pi) % 1
    return int(np.searchsorted(boundaries(_wheel(selection)[0])[1:-1], turn, side="right"))


def _wheel(selection: Selection) -> tuple[Floats, Floats]:
    assert selection.slices is not None and selection.spins is not None
    return selection.slices, selection.spins


def _draw_choices(wheel: Canvas, family: Family[P, S], stops: Floats) -> None:
    slices, spins = _wheel(family.record.selection)
    edges, fills = boundaries(slices), {}
    for (_, colour), parent in list(zip(PARENTS, family.parents, strict=False))[::-1]:
        middle, half = edges[parent] + slices[parent] / 2, max(slices[parent] / 2, 0.0012)
        draw_wedge(wheel, middle - half, middle + half, colour)
        fills[parent] = colour
    for owner in np.flatnonzero(slices * 2 * np.pi * 0.8 / wheel.point[0] > 46).tolist():
        at, fill = on_rim(edges[owner] + slices[owner] / 2, 0.8), fills.get(owner)
        wheel.text(str(owner + 1), at, SMALL, bold=bool(fill), on=fill or slice_tint(slices, owner))
    hub = 0.62 / wheel.point[0]
    wheel.marks([(0, 0)], "card", hub, halo="kraft")
    what = "pointers" if family.record.selection.method == "sigma" else "spins"
    wheel.text(f"{len(spins):,}", (0, 0), LARGE, anchor="bottom", bold=True, offset=(0, -4))
    wheel.text(what, (0, 0), SMALL, "muted", anchor="top")
    # Two stops that are close would hide each other's letters, so the arrows lean apart.
    gap = (stops[-1] - stops[0] + 0.5) % 1 - 0.5
    lean = np.copysign(max(0, 0.032 - abs(gap)) / 2, gap) * (len(stops) - 1)
    for (letter, colour), stop, way in zip(PARENTS, stops, (-1, 1), strict=False):
        tail = on_rim(stop + way * lean, 1.235)
        wheel.arrow(tail, on_rim(stop), colour, 6)
        wheel.marks([tail], colour, 40)
        wheel.text(letter, tail, BODY, bold=True, on=colour)


def _draw_card(canvas: Canvas, box: Box, family: Family[P, S], side: int, choice: int) -> None:
    record, (_, colour) = family.record, PARENTS[side]
    slices, spins = _wheel(record.selection)
    parent = family.parents[side]
    draw_card(canvas, box)
    title, box = box.inset(22, 12).cut_top(42)
    draw_title(canvas, title, side)
    canvas.text(f"No. {parent + 1:,}", title.at(1, 0.5), LARGE, anchor="right", bold=True)
    times, due = int((record.selection.chosen == parent).sum()), slices[parent] * len(spins)
    facts = {
        family.species.quantity: family.species.show(float(record.fitness[parent]), family.moment),
        "share of the wheel": f"{number(100 * slices[parent])}%",
        "chosen": f"{times:,} (expected {number(due, 2)})",
    }
    table, box = box.cut_top(min(120, box.height * 0.5), gap=2)
    for (name, fact), row in zip(facts.items(), table.rows(1, 1, 1), strict=True):
        canvas.text(name, row.at(0, 0.5), SMALL, "muted", anchor="left")
        canvas.text(fact, row.at(1, 0.5), SMALL, anchor="right")
    _draw_close_up(canvas, box.trim(bottom=8), family, colour, choice)


def _draw_close_up(
    canvas: Canvas, box: Box, family: Family[P, S], colour: Colour, choice: int
) -> None:
    """The rim where the wheel stopped, laid flat, with each slice's fitness on it."""
    slices, spins = _wheel(family.record.selection)
    chosen, stop = family.record.selection.chosen[choice], float(spins[choice])
    reach = min(0.5, NEIGHBOURS / np.count_nonzero(slices))
    rim = box.trim(top=30)
    strip = canvas.world(Box(-reach, 0, reach, 1), rim, stretch=True)
    for lap in -1, 0, 1:
        edges = np.clip(boundaries(slices) + lap - stop, -reach, reach)
        for owner in np.flatnonzero(np.diff(edges) > 3 * strip.point[0]).tolist():
            piece = Box(edges[owner], 0, edges[owner + 1], 1).inset(strip.point[0], 0)
            fill = colour if owner == chosen else slice_tint(slices, owner)
            strip.rect(piece, fill, radius=5)
            label = family.brief(float(family.record.fitness[owner]))
            if canvas.measure(label, SMALL, bold=True) + 4 < piece.width / strip.point[0]:
                strip.text(label, piece.centre, SMALL, bold=owner == chosen, on=fill)
    canvas.marks([(box.centre[0], rim.top + 11)], "ink", 26, "triangle", headings=[np.pi])
