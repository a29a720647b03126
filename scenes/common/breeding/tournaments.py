"""Select, by tournament: a few are drawn at random, and the fittest of them wins."""

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from scenes.common.breeding.crowd import Crowd
from scenes.common.breeding.family import PARENTS, Family, bar_heights

WIDEST = 230  # points for one entrant
FEW = 8  # entrants; more leave no room to show the crowd that they came from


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
    score = family.species.show(float(fitness[winner]), family.moment)
    verdict = f"No. {winner + 1:,} wins, with {family.species.quantity} {score}"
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
    prefix = "No. " * (room > 120)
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
    """The whole generation, with the entrants picked out."""
    crowd, colour = Crowd.within(canvas, box, population), PARENTS[side][1]
    drawn = np.isin(np.arange(population), entrants).astype(int)
    crowd.draw(drawn, [Tint("muted", 0.16, "card"), colour])
    if not crowd.numbered:
        crowd.grid.marks([crowd.cell(one).centre for one in entrants], colour, 20, halo="card")
