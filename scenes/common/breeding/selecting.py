"""The Select stage: the spins of the wheel, or the tournaments."""

from functools import partial

import numpy as np

from sandbox.core.answers import answer
from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Colour, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.view import Pointer
from sandbox.core.words import count, number
from sandbox.kernels.genetic.selection import Selection, ranked
from scenes.common.breeding.crowd import MemberGrid
from scenes.common.breeding.family import PARENTS, Family, bar_heights
from scenes.common.breeding.ranking import draw_bars, draw_key, heading_with_mean, parent_flags
from scenes.common.wheel import boundaries, draw_wedge, draw_wheel, on_rim, slice_tint
from scenes.common.widgets import heading

RULES = {
    "roulette": "A fitter member has a wider slice",
    "rank": "The width of a slice depends on rank, not on fitness",
    "sigma": "One spin, with evenly spaced pointers",
}
NEIGHBOURS = 2.4  # a close-up shows this many average slices on each side
WIDEST = 230  # points for one entrant
FEW = 8  # with more entrants, there is no room to show the population


def draw(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    selection = family.record.selection
    if selection.entrants is not None:
        draw_tournaments(canvas, box, family, selection.entrants)
        return
    if selection.slices is None:
        draw_tally(canvas, box, family)
        return
    slices, spins = _wheel(selection)
    if box.height > 1.2 * box.width:  # on a phone
        area, cards = box.cut_top(box.height * 0.48, gap=8)
    else:
        area, cards = box.cut_left(min(box.height, box.width * 0.54), gap=24)
    wheel = canvas.clipped(area).world(Box(-1.34, -1.34, 1.34, 1.34), area)
    key = "wheel", slices.tobytes(), spins.tobytes()
    wheel.backdrop(key, partial(draw_wheel, wheel, slices, spins))
    wheel.zone("wheel", Box(-1, -1, 1, 1))
    choices = family.record.choices(family.child)[: len(family.parents)]
    _draw_choices(wheel, family, spins[list(choices)])
    for side, (choice, card) in enumerate(zip(choices, cards.rows(1, 1, gap=16), strict=False)):
        _draw_card(canvas, card, family, side, choice)


def narrate(family: Family[P, S]) -> str:
    record, selection = family.record, family.record.selection
    names = " and ".join(f"ID {parent + 1:,}" for parent in family.parents)
    if selection.entrants is not None:
        size = selection.entrants.shape[1]
        if size == 1:
            return (
                "A tournament of one is a random choice, which ignores fitness. Here it gives "
                f"{names}."
            )
        return (
            f"A tournament picks {size} at random, and the fittest becomes a parent. Here they "
            f"are {names}."
        )
    if selection.method == "truncation":
        places = np.argsort(ranked(record.fitness))[selection.chosen]
        return (
            "Parents are chosen at random from the fittest few, so all are in the top "
            f"{places.max() + 1:,}. Here they are {names}."
        )
    if selection.slices is None:
        return narrate_tally(family, names)
    if not np.ptp(record.fitness):
        return f"All are equally fit, so the wheel is cut evenly. It stops at {names}."
    if selection.method == "roulette" and record.fitness.min() < 0:
        return (
            "Some fitness is negative, so a slice is the fitness minus the worst. The wheel "
            f"picks {names}."
        )
    return f"{RULES[selection.method]}. For this child the wheel picks {names}."


def member_under_pointer(selection: Selection, pointer: Pointer) -> int:
    """The individual whose slice the mouse is in."""
    turn = np.arctan2(pointer.x, pointer.y) / (2 * np.pi) % 1
    return int(np.searchsorted(boundaries(_wheel(selection)[0])[1:-1], turn, side="right"))


def _wheel(selection: Selection) -> tuple[Floats, Floats]:
    assert selection.slices is not None and selection.spins is not None
    return selection.slices, selection.spins


def _draw_choices(wheel: Canvas, family: Family[P, S], stops: Floats) -> None:
    slices, spins = _wheel(family.record.selection)
    edges, fills = boundaries(slices), {}
    for (_, colour), parent in list(zip(PARENTS, family.parents, strict=False))[::-1]:
        middle = edges[parent] + slices[parent] / 2
        half = max(slices[parent] / 2, 0.0012)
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
    canvas.text(f"ID {parent + 1:,}", title.at(1, 0.5), LARGE, anchor="right", bold=True)
    times = int((record.selection.chosen == parent).sum())
    due = slices[parent] * len(spins)
    facts = {
        family.style.quantity: family.style.show(float(record.fitness[parent]), family.moment),
        "share of the wheel": answer(f"{number(100 * slices[parent])}%"),
        "chosen": f"{times:,} (expected {answer(number(due, 2))})",
    }
    table, box = box.cut_top(min(120, box.height * 0.5), gap=2)
    for (name, fact), row in zip(facts.items(), table.rows(1, 1, 1), strict=True):
        canvas.text(name, row.at(0, 0.5), SMALL, "muted", anchor="left")
        canvas.text(fact, row.at(1, 0.5), SMALL, anchor="right")
    _draw_close_up(canvas, box.trim(bottom=8), family, colour, choice)


def _draw_close_up(
    canvas: Canvas, box: Box, family: Family[P, S], colour: Colour, choice: int
) -> None:
    """The part of the rim where the wheel stopped, drawn flat, with each slice's fitness."""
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


def draw_tally(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    fitness, style = family.record.fitness, family.style
    times = _times_chosen(family)
    key, box = box.cut_bottom(30, gap=6)
    upper, lower = box.rows(1, 1, gap=20)
    title = f"The {style.quantity} of all {count(len(fitness), style.noun)}, fittest first"
    flags = parent_flags(family)
    bars = heading_with_mean(canvas, upper, title, family, fitness)
    draw_bars(canvas, bars, family, "old", fitness, fitness, flags)
    draw_key(canvas, key, flags)

    area = heading(canvas, lower, "How often each was chosen").trim(bottom=4, top=30)
    axes = canvas.world(Box(0, 0, len(times), int(times.max())), area, stretch=True)
    axes.zone("old")
    fills: dict[int, Colour] = {one: PARENTS[side][1] for side, one in enumerate(family.parents)}
    half = max(0.42, axes.point[0])
    numbered = canvas.measure(str(times.max()), SMALL) + 4 <= 1 / axes.point[0]
    order = ranked(fitness)
    for place in np.flatnonzero(times[order]).tolist():
        one = int(order[place])
        bar = Box(place + 0.5 - half, 0, place + 0.5 + half, int(times[one]))
        axes.rect(bar, fills.get(one, Tint("muted", 0.55)))
        if numbered:
            axes.text(str(times[one]), bar.at(0.5, 1), SMALL, anchor="bottom")
    axes.line([(0, 0), (len(times), 0)], "ghost", 2)
    most = f"at most {count(int(times.max()), 'time')}"
    canvas.text(most, lower.cut_top(36)[0].at(1, 0.5), SMALL, anchor="right")


def narrate_tally(family: Family[P, S], names: str) -> str:
    fitness = family.record.fitness
    chosen = number(family.mean(fitness[family.record.selection.chosen]))
    return (
        f"Your select picks {np.count_nonzero(_times_chosen(family)):,} of the {len(fitness):,}, "
        f"with a mean {family.style.quantity} of {chosen} against {number(family.mean(fitness))}"
        f". Here: {names}."
    )


def _times_chosen(family: Family[P, S]) -> Ints:
    return np.bincount(family.record.selection.chosen, minlength=len(family.record.fitness))


def draw_tournaments(canvas: Canvas, box: Box, family: Family[P, S], entrants: Ints) -> None:
    choices = family.record.choices(family.child)[: len(family.parents)]
    cards = box.rows(*[1] * len(choices), gap=16)
    for side, (choice, card) in enumerate(zip(choices, cards, strict=True)):
        draw_card(canvas, card)
        _draw_tournament(canvas, card.inset(22, 12), family, side, entrants[choice].tolist())


def draw_title(canvas: Canvas, box: Box, side: int) -> None:
    (letter, colour), (x, y) = PARENTS[side], box.at(0, 0.5)
    canvas.text("Parent", (x, y), LARGE, anchor="left", bold=True)
    badge = x + canvas.measure("Parent", LARGE, bold=True) + 30, y
    canvas.marks([badge], colour, 40)
    canvas.text(letter, badge, BODY, bold=True, on=colour)


def _draw_tournament(
    canvas: Canvas, box: Box, family: Family[P, S], side: int, entrants: list[int]
) -> None:
    (_, colour), winner, fitness = PARENTS[side], family.parents[side], family.record.fitness
    title, box = box.cut_top(42)
    draw_title(canvas, title, side)
    score = family.style.show(float(fitness[winner]), family.moment)
    verdict = f"ID {winner + 1:,} wins, with {family.style.quantity} {score}"
    canvas.text(verdict, title.at(1, 0.5), LARGE, anchor="right", fit=title.width - 190)
    if len(entrants) <= FEW:
        everyone, box = box.cut_left(box.width * 0.36, gap=90)
        _draw_lots(canvas, everyone.inset(0, 12), len(fitness), entrants, side)
        x, y = everyone.right + 45, box.centre[1]
        canvas.arrow((x - 26, y), (x + 26, y), "muted", 5)
    spare = max(0, box.width - WIDEST * len(entrants)) / 2
    heights = bar_heights(fitness[entrants], fitness[entrants])
    area = box.trim(spare, 32, spare, 66)
    axes = canvas.world(Box(0, 0, len(entrants), 1), area, stretch=True)
    axes.line([(0, 0), (len(entrants), 0)], "ghost", 2)
    scores = [family.brief(float(fitness[one])) for one in entrants]
    room = area.width / len(entrants) - 6
    prefix = "ID " * (room > 120)
    names = [f"{prefix}{one + 1:,}" for one in entrants]
    scored, named = (
        all(canvas.measure(label, SMALL, bold=True) <= room for label in labels)
        for labels in (scores, names)
    )
    for place in range(len(entrants)):
        won, peak = place == entrants.index(winner), (place + 0.5, heights[place])
        bar = Box(place + 0.12, 0, place + 0.88, heights[place])
        axes.rect(bar, colour if won else Tint("muted", 0.35, "card"), radius=5)
        if scored or won:
            axes.text(scores[place], peak, SMALL, anchor="bottom", bold=won, offset=(0, 2))
        if named or won:
            foot = place + 0.5, 0
            axes.text(names[place], foot, SMALL, "muted", anchor="top", bold=won, offset=(0, -6))
        if won:
            axes.marks([(peak[0], peak[1] + 46 * axes.point[1])], colour, 34, "star")


def _draw_lots(canvas: Canvas, box: Box, population: int, entrants: list[int], side: int) -> None:
    """The whole generation, with the entrants highlighted."""
    crowd, colour = MemberGrid.within(canvas, box, population), PARENTS[side][1]
    drawn = np.isin(np.arange(population), entrants).astype(int)
    crowd.draw(drawn, [Tint("muted", 0.16, "card"), colour])
    if not crowd.numbered:
        crowd.grid.marks([crowd.cell(one).centre for one in entrants], colour, 20, halo="card")
