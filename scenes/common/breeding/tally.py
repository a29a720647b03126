"""Select, by truncation or a function of the user's own: all that is known is whom it chose."""

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.words import count, number
from sandbox.kernels.genetic.selection import ranked
from scenes.common.breeding.family import PARENTS, Family
from scenes.common.breeding.ranking import draw_bars, draw_key, draw_mean, parent_flags
from scenes.common.widgets import heading


def draw_tally(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    fitness, species = family.record.fitness, family.species
    times = _times_chosen(family)
    key, box = box.cut_bottom(30, gap=6)
    upper, lower = box.rows(1, 1, gap=20)
    title = f"The {species.quantity} of all {count(len(fitness), species.noun)}, fittest first"
    flags = parent_flags(family)
    draw_bars(canvas, heading(canvas, upper, title), family, "old", fitness, fitness, flags)
    draw_mean(canvas, upper.cut_top(36)[0], family, fitness)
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
        f"with a mean {family.species.quantity} of {chosen} against {number(family.mean(fitness))}"
        f". Here: {names}."
    )


def _times_chosen(family: Family[P, S]) -> Ints:
    return np.bincount(family.record.selection.chosen, minlength=len(family.record.fitness))
