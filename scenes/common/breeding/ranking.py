"""The Score and Replace stages: a whole generation in order of fitness."""

from collections.abc import Sequence

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Shape, Tint
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.words import count, number
from sandbox.kernels.genetic.selection import ranked
from scenes.common.breeding.family import PARENTS, Family, bar_heights, same_genome, with_shade
from scenes.common.breeding.genome_style import GenomeGroup, Shade, ShownGenome
from scenes.common.widgets import heading

BAR = Tint("muted", 0.3)
ELITE = "elite"
Flag = tuple[str, Colour, Shape, Sequence[int]]  # a label, its mark, and whose bars carry it


def draw_score(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    fitness, style = family.record.fitness, family.style
    order = ranked(fitness)
    picks = {"Fittest": order[0], "Median": order[len(order) // 2], "Least fit": order[-1]}
    if len(order) == 2:
        del picks["Median"]
    shown_genomes = [
        ShownGenome(
            title,
            family.old[one],
            with_shade(family.old[one], Shade.PLAIN),
            float(fitness[one]),
            note=f"ID {one + 1:,}",
        )
        for title, one in picks.items()
    ]
    bars, box = box.cut_bottom(box.height * 0.34, gap=10)
    style.draw_group(canvas, box, GenomeGroup(shown_genomes), family.moment)
    title = f"All {count(len(order), style.noun)} of generation {family.moment.step - 1:,}"
    bars = heading_with_mean(canvas, bars, f"{title}, fittest first", family, fitness)
    draw_bars(canvas, bars, family, "old", fitness, fitness, [])


def narrate_score(family: Family[P, S]) -> str:
    fitness, style = family.record.fitness, family.style
    best, worst = family.brief(fitness.max()), family.brief(fitness.min())
    if not np.ptp(fitness):
        return f"Every {style.noun} scores {best}, so selection cannot prefer any of them."
    return (
        f"Every {style.noun} is scored: the best {style.quantity} is {best}, "
        f"the worst {worst} and the mean {number(family.mean(fitness))}."
    )


def draw_replace(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    record, step = family.record, family.moment.step
    parents = parent_flags(family)
    kept = range(family.children, family.children + len(record.elite))
    child: Flag = (f"child {family.child + 1:,}", "ink", "diamond", [family.child])
    sides = (
        ("old", family.old, record.fitness, [*parents, _elite(record.elite.tolist())]),
        ("new", family.new, family.new_fitness, [child] * _lives(family) + [_elite(kept)]),
    )
    both = np.append(record.fitness, family.new_fitness)
    for age, half, (zone, genomes, fitness, flags) in zip(
        (1, 0), box.columns(1, 1, gap=76), sides, strict=True
    ):
        half = heading_with_mean(canvas, half, f"Generation {step - age:,}", family, fitness)
        key, half = half.cut_bottom(30, gap=6)
        bars, half = half.cut_bottom(half.height * 0.36, gap=10)
        family.style.draw_generation(canvas, half, genomes, ranked(fitness), family.moment)
        draw_bars(canvas, bars, family, zone, fitness, both, flags)
        draw_key(canvas, key, flags)
    x, y = box.at(0.5, 0.64)
    canvas.arrow((x - 26, y), (x + 26, y), "ink", 6)


def narrate_replace(family: Family[P, S]) -> str:
    children, elite = family.children, len(family.record.elite)
    if not _lives(family):
        return (
            f"The children replace their parents, but you have put a {family.style.noun} in this "
            "one's place."
        )
    who = count(children, "child", "children") + f" and {elite} of the elite" * (elite > 0)
    was, now = (number(family.mean(f)) for f in (family.record.fitness, family.new_fitness))
    change = f"stays at {now}" if was == now else f"goes from {was} to {now}"
    return f"The new generation is {who}. Mean {family.style.quantity} {change}."


def parent_flags(family: Family[P, S]) -> list[Flag]:
    return [
        (f"parent {PARENTS[side][0]}", PARENTS[side][1], "square" if side else "dot", [parent])
        for side, parent in enumerate(family.parents)
    ]


def _lives(family: Family[P, S]) -> bool:
    return same_genome(family.mutant, family.new[family.child])


def _elite(members: Sequence[int]) -> Flag:
    return ELITE, "green", "star", members


def draw_bars(
    canvas: Canvas,
    box: Box,
    family: Family[P, S],
    zone: str,
    fitness: Floats,
    among: Floats,
    flags: Sequence[Flag],
) -> None:
    """A bar for each individual, or only their outline if there are too many."""
    order, size = ranked(fitness), len(fitness)
    heights = bar_heights(fitness[order], among)
    places = np.argsort(order)
    axes = canvas.world(
        Box(0, 0, size, 1), box.trim(bottom=4, top=30 if flags else 6), stretch=True
    )
    axes.zone(zone)
    wide = 1 / axes.point[0]
    if wide >= 6:
        for place, height in enumerate(heights.tolist()):
            axes.rect(Box(place + 0.08, 0, place + 0.92, height), BAR, radius=min(4, wide / 6))
    else:
        sample = np.linspace(0, size - 1, min(size, 400)).astype(int)
        edges = np.append(sample, size).repeat(2)
        axes.polygon(np.column_stack([edges, np.pad(heights[sample].repeat(2), 1)]), BAR)
    axes.line([(0, 0), (size, 0)], "ghost", 2)
    level = heights.mean()
    axes.line([(0, level), (size, level)], "ink", 3, dash=8)
    labels = [family.brief(value) for value in fitness[order[:40]].tolist()]
    if not flags and wide >= 8 + max(canvas.measure(label, SMALL) for label in labels):
        for place, label in enumerate(labels):
            axes.text(label, (place + 0.5, 0), SMALL, anchor="bottom", offset=(0, 4), on=BAR)
    elite_first = sorted(flags, key=lambda flag: flag[0] != ELITE)  # so that they hide no parent
    half, lifted = max(0.42, 2 * axes.point[0]), np.zeros(size)
    for _, colour, shape, members in elite_first:
        for place in places[list(members)].tolist():
            middle, height = place + 0.5, heights[place]
            axes.rect(Box(middle - half, 0, middle + half, height), colour, radius=min(4, wide / 6))
            at = middle, height + (15 + lifted[place]) * axes.point[1]
            axes.marks([at], colour, 22, shape, halo="paper")
            lifted[place] += 20 if shape == "star" else 12


def heading_with_mean(
    canvas: Canvas, box: Box, title: str, family: Family[P, S], fitness: Floats
) -> Box:
    """Returns the room under them. If they do not fit side by side, the mean goes below."""
    words = f"mean {number(family.mean(fitness))}"
    width = canvas.measure(words, SMALL) + 12
    rest = heading(canvas, box, title)
    row, _ = box.cut_top(36)
    if canvas.measure(title, BODY, bold=True) + width + 40 > box.width:
        row, rest = rest.cut_top(26, gap=4)
    x, y = row.at(1, 0.5)
    canvas.text(words, (x, y), SMALL, anchor="right")
    canvas.line([(x - width - 40, y), (x - width, y)], "ink", 3, dash=8)
    return rest


def draw_key(canvas: Canvas, box: Box, flags: Sequence[Flag]) -> None:
    x, y = box.at(0, 0.5)
    for label, colour, shape, members in flags:
        if members:
            canvas.marks([(x + 11, y)], colour, 20, shape)
            canvas.text(label, (x + 28, y), SMALL, anchor="left")
            x += canvas.measure(label, SMALL) + 48
