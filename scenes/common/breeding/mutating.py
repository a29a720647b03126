"""The Mutate stage: the child before and after, and which other children mutated."""

import numpy as np

from sandbox.core.canvas import Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.view import Pointer
from sandbox.core.words import count
from scenes.common.breeding.crowd import MemberGrid
from scenes.common.breeding.family import Family, change_colour, mutants, same_genome, with_shade
from scenes.common.breeding.genome_style import GenomeGroup, Shade, ShownGenome
from scenes.common.widgets import heading

REACH = 10  # in points


def draw(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    brood, box = box.cut_bottom(box.height * (0.22 if family.children <= 20 else 0.33), gap=16)
    family.style.draw_group(canvas, box, group(family), family.moment)
    struck = int(mutants(family.record).sum())
    tally = f"{struck:,} of {count(family.children, 'child', 'children')} mutated"
    _draw_brood(canvas, heading(canvas, brood, tally), family)


def group(family: Family[P, S]) -> GenomeGroup:
    before = family.record.crossed[family.child]
    after = family.mutant
    winning_parent = family.winning_parent
    origins = (
        family.inheritance
        if winning_parent is None
        else with_shade(before, Shade.FIRST + winning_parent)
    )
    was, now = family.crossed_fitness, family.mutant_fitness
    source = ShownGenome("Before", before, origins, was)
    if not len(family.mutated):
        return GenomeGroup([source], [ShownGenome("After", after, origins, now)], "no mutation")
    lost, gained = family.style.mutating(before, after, family.mutated)
    shades = with_shade(after, Shade.MUTANT)
    shades[~gained] = origins[~lost]
    result = ShownGenome("After", after, shades, now, change_colour(now, was, was))
    return GenomeGroup([source], [result], "mutate", mutated=tuple(np.flatnonzero(lost).tolist()))


def _draw_brood(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    crowd = MemberGrid.within(canvas, box.trim(top=4), family.children)
    struck = mutants(family.record)
    crowd.grid.zone("brood")
    crowd.draw(struck, [Tint("muted", 0.18), "purple"])
    followed = crowd.cell(family.child, 0 if crowd.numbered else -4)
    crowd.grid.rect(followed, None, outline="ink", width=3, radius=8)
    if crowd.numbered:
        tops = [crowd.cell(child, 5).at(0.5, 1) for child in np.flatnonzero(struck).tolist()]
        crowd.grid.marks(tops, "purple", 16, "diamond", halo="paper")


def child_under_pointer(family: Family[P, S], pointer: Pointer) -> int:
    """The child that was clicked. Cells may be tiny, so a click near a mutant counts too."""
    rows, columns = np.divmod(np.arange(family.children), round(pointer.box.width))
    misses = np.hypot(columns + 0.5 - pointer.x, rows + 0.5 + pointer.y) / pointer.point
    near = np.flatnonzero(mutants(family.record) & (misses < REACH))
    return int(near[misses[near].argmin()] if len(near) else misses.argmin())


def narrate(family: Family[P, S]) -> str:
    if not len(family.record.mutations):
        return "Mutation is random, and in this generation it changed nobody."
    if not len(family.mutated):
        return "This child does not mutate. Click a purple one to follow a child that does."
    style, shown = family.style, group(family)
    before, after = shown.shown_genomes
    if same_genome(before.genome, after.genome):
        return "This child mutates, but by chance its genes stay the same."
    what = style.describe_mutation(before.genome, after.genome, family.mutated, family.moment)
    was, now = family.brief(before.fitness), family.brief(after.fitness)
    if was == now:
        return f"{what}, and its {style.quantity} stays at {now}."
    luck = "an improvement" if after.tone == "green" else "a change for the worse"
    return f"{what}: {luck}, taking {style.quantity} from {was} to {now}."
