"""Mutate: the child before and after, and which others were struck."""

import math

import numpy as np

from sandbox.core.axes import count
from sandbox.core.canvas import Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from scenes.common.breeding.family import Family, alike, mutants, shaded, tone
from scenes.common.breeding.species import Lineup, Shade, Specimen
from scenes.common.widgets import heading, tile

LARGEST_CELL = 84
NUMBERED = 46  # points; a smaller cell has no room for its child's number


def draw(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    brood, box = box.cut_bottom(box.height * (0.22 if family.children <= 20 else 0.33), gap=16)
    family.species.draw_lineup(canvas, box, lineup(family), family.moment)
    struck = int(mutants(family.record).sum())
    tally = f"{struck:,} of {count(family.children, 'child', 'children')} mutated"
    _draw_brood(canvas, heading(canvas, brood, tally), family)


def lineup(family: Family[P, S]) -> Lineup:
    before, after, usurper = family.record.crossed[family.child], family.mutant, family.usurper
    origins = family.inheritance if usurper is None else shaded(before, Shade.FIRST + usurper)
    was, now = family.fitness_of(before), family.fitness_of(after)
    source = Specimen("Before", before, origins, was)
    if not len(family.mutated):
        return Lineup([source], [Specimen("After", after, origins, now)], "no mutation")
    lost, gained = family.species.mutating(before, after, family.mutated)
    shades = shaded(after, Shade.MUTANT)
    shades[~gained] = origins[~lost]
    result = Specimen("After", after, shades, now, tone(now, was, was))
    return Lineup([source], [result], "mutate", mutated=tuple(np.flatnonzero(lost).tolist()))


def _draw_brood(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    """Every child, in reading order."""
    children, struck = family.children, mutants(family.record)
    rows = min(
        range(1, 60),
        key=lambda rows: -min(box.height / rows, box.width / math.ceil(children / rows)),
    )
    columns = math.ceil(children / rows)
    wide, tall = min(box.width / columns, 2 * LARGEST_CELL), min(box.height / rows, LARGEST_CELL)
    area = box.cut_top(rows * tall)[0].cut_left(columns * wide)[0]
    grid = canvas.world(Box(0, -rows, columns, 0), area, stretch=True)
    grid.zone("brood")

    def cell(child: int, margin: float) -> Box:
        row, column = divmod(child, columns)
        inset = (margin * size for size in grid.point)
        return Box(column, -row - 1, column + 1, -row).inset(*inset)

    calm = Tint("muted", 0.18)
    if min(wide, tall) >= NUMBERED:
        for child in range(children):
            face = cell(child, 5)
            tile(grid, face, str(child + 1), "purple" if struck[child] else calm, 24)
            if struck[child]:
                grid.marks([face.at(0.5, 1)], "purple", 16, "diamond", halo="paper")
    else:
        states = np.append(struck, np.full(rows * columns - children, 2)).reshape(rows, columns)
        grid.cells(states[::-1], grid.box, [calm, "purple", None], gap=2 if tall > 12 else 1)
    margin = 0 if min(wide, tall) >= NUMBERED else -4
    grid.rect(cell(family.child, margin), None, outline="ink", width=3, radius=6 - margin / 2)


def narrate(family: Family[P, S]) -> str:
    if not len(family.record.mutations):
        return "Mutation is a matter of chance, and in this generation it struck nobody."
    if not len(family.mutated):
        return "This child is left as it is. Click a purple one to follow a child that mutated."
    species, shown = family.species, lineup(family)
    before, after = shown.specimens
    if alike(before.genome, after.genome):
        return "Mutation strikes this child, but happens to leave its genes as they were."
    what = species.describe_mutation(before.genome, after.genome, family.mutated, family.moment)
    was, now = family.brief(before.fitness), family.brief(after.fitness)
    if was == now:
        return f"{what}, and its {species.quantity} stays at {now}."
    luck = "a stroke of luck" if after.tone == "green" else "a change for the worse"
    return f"{what}: {luck}, taking {species.quantity} from {was} to {now}."
