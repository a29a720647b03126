"""Cross: the parents, the cut, and what came of it."""

from dataclasses import replace

import numpy as np

from sandbox.core.canvas import Canvas
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from scenes.common.breeding.family import PARENTS, Family, alike, shaded, tone
from scenes.common.breeding.species import Lineup, Shade, Specimen

VERDICTS = {  # by how many of its parents a child beats, and how many beat it
    (2, 0): "beats both parents",
    (1, 0): "ties the fitter parent",
    (1, 1): "beats one parent",
    (0, 0): "ties its parents",
    (0, 1): "ties the weaker parent",
    (0, 2): "trails both parents",
}


def draw(canvas: Canvas, box: Box, family: Family[P, S]) -> None:
    family.species.draw_lineup(canvas, box, lineup(family), family.moment)


def lineup(family: Family[P, S]) -> Lineup:
    parents = _parents(family)
    children = [_child(family, one) for one in (family, family.sibling) if one]
    if family.species.contest:
        if (usurper := family.usurper) is None:
            children[0] = replace(children[0], note="goes on")
        else:
            parents[usurper] = replace(parents[usurper], note="goes on")
    if not family.was_crossed:
        return Lineup(parents, children, "copy")
    one_point = "swap the tails" if len(children) == 2 else "join head and tail"
    link = one_point if len(family.cuts) == 1 else "keep a stretch, fill in the rest"
    return Lineup(parents, children, link, tuple(family.cuts.tolist()))


def _parents(family: Family[P, S]) -> list[Specimen]:
    genomes = [family.old[parent] for parent in family.parents]
    shades = [shaded(genome, Shade.FIRST + side) for side, genome in enumerate(genomes)]
    if family.was_crossed and not family.sibling:
        first, second, _ = family.species.crossing(genomes[0], genomes[1], family.cuts)
        shades[0][~first], shades[1][~second] = Shade.FIRST_UNUSED, Shade.SECOND_UNUSED
    fitness = family.record.fitness[family.parents].tolist()
    return [
        Specimen(f"Parent {PARENTS[side][0]}", genome, shades[side], fitness[side])
        for side, genome in enumerate(genomes)
    ]


def _child(family: Family[P, S], one: Family[P, S]) -> Specimen:
    shades = one.inheritance
    if one is not family:  # a sibling has the parents the other way round
        shades = np.where(shades == Shade.FIRST, Shade.SECOND, Shade.FIRST)
    fitness, parents = one.offspring_fitness, family.record.fitness[family.parents]
    colour = tone(fitness, parents.min(), parents.max())
    return Specimen(f"Child {one.child + 1:,}", one.offspring, shades, fitness, colour)


def narrate(family: Family[P, S]) -> str:
    if not family.was_crossed:
        return "This child is not crossed: it starts as a copy of its one parent."
    if all(alike(family.offspring, family.old[parent]) for parent in family.parents):
        return "The two parents have the same genes, so crossing them makes nothing new."
    how, shown = family.species.describe_cuts(family.cuts), lineup(family)
    if family.species.contest:
        winner = "the child" if family.usurper is None else f"parent {'AB'[family.usurper]}"
        return f"{how}. The fittest of the child and its parents goes on: here, {winner}."
    fates = [f"{_verdict(shown, one)} ({family.brief(one.fitness)})" for one in shown.results]
    if len(fates) == 1:
        return f"{how}. The child {fates[0]}."
    first, second = shown.results
    if _verdict(shown, first) == _verdict(shown, second):
        scores = f"{family.brief(first.fitness)} and {family.brief(second.fitness)}"
        return f"{how}. Each child {_verdict(shown, first)} ({scores})."
    return f"{how}. One child {fates[0]}; the other {fates[1]}."


def _verdict(shown: Lineup, child: Specimen) -> str:
    tones = [tone(child.fitness, parent.fitness, parent.fitness) for parent in shown.sources]
    return VERDICTS[tones.count("green"), tones.count("red")]
