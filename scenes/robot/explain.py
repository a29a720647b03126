"""Explain for the robot: trees that swap subtrees, and one whose subtree is replaced."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from sandbox.core.arrays import Array, Floats
from sandbox.core.canvas import Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import count
from sandbox.kernels.genetic.breeding import Breeding
from sandbox.kernels.robot import Params, State
from sandbox.kernels.robot.forest import pack_programs, sizes
from sandbox.kernels.robot.programs import Program
from sandbox.kernels.robot.rooms import Room
from scenes.common.breeding import (
    SHADES,
    Family,
    Shade,
    ShownGenome,
    Stage,
    Trees,
    crossing,
    mutating,
)
from scenes.common.breeding.genome_style import GenomeGroup
from scenes.robot.shown import Now, scores
from scenes.robot.trees import draw_silhouette, in_full, unfolded

RobotFamily = Family[Params, State]
STRONG = Shade.FIRST, Shade.SECOND, Shade.MUTANT
DOTS: dict[int, Colour] = {
    Shade.FIRST_UNUSED: Tint("blue", 0.55),
    Shade.SECOND_UNUSED: Tint("orange", 0.65),
}
LEVEL, CARD = 42, 112  # points for a level of a tree, and for the words and margins of its card
NARROW = 340  # a card of at most this many points is too narrow to label a whole tree
SHORTLIST = 60  # how many children are compared to find a clear example
BEST_SIZE = 5  # a subtree with this many nodes looks like a tree, and is quick to read


class RobotBreeding(Trees[Params, State]):
    noun = "program"

    def record(self, state: State) -> Breeding | None:
        return state.breeding

    def genomes(self, state: State) -> Array:
        return state.genomes

    def fitness(self, moment: Now) -> Floats:
        return moment.state.fitness.astype(float)

    def score(self, genome: Program, moment: Now) -> float:
        return scores((genome,), moment.state.room, moment.state.starts, moment.params.moves)[0]

    def subtree(self, genome: Program, node: int) -> slice:
        return slice(node, ends_of(genome)[node])

    def story(self) -> dict[str, Stage[Params, State]]:
        return super().story() | {
            "Cross": Stage(_draw_swap, _narrate_swap),
            "Mutate": Stage(mutating.draw, _narrate_regrowth),
        }

    def default_child(self, moment: Now) -> int:
        return legible_child(moment.before, moment.state)

    def family(self, moment: Now, view: View) -> RobotFamily:
        """No child is both crossed and mutated, so by default Mutate follows another child."""
        family = super().family(moment, view)
        stage = list(self.story())[view.stage or 0]
        if stage == "Mutate" and family.child == self.default_child(moment):
            mutant = legible_mutant(moment.state)
            return family if mutant is None else family.relative(mutant)
        return family

    def draw_group(self, canvas: Canvas, box: Box, group: GenomeGroup, moment: Now) -> None:
        """For a mutation, everything is pale except the old subtree and the new one."""
        if group.mutated:
            node = group.mutated[0]
            before, after = group.shown_genomes
            sources = [_marked(before, node, Shade.FIRST, Shade.FIRST_UNUSED)]
            results = [_marked(after, node, Shade.MUTANT, Shade.FIRST_UNUSED)]
            group = replace(group, sources=sources, results=results)
        super().draw_group(canvas, box, group, moment)

    def draw_genome(self, canvas: Canvas, shown_genome: ShownGenome, moment: Now) -> None:
        program = shown_genome.genome
        shades = tuple(shown_genome.shades.tolist())
        room = moment.state.room
        canvas.backdrop((program, shades, room), partial(_draw_tree, canvas, program, shades, room))


def _narrate_regrowth(family: RobotFamily) -> str:
    which = f"Child {family.child + 1:,} is not crossed. " if len(family.mutated) else ""
    return which + mutating.narrate(family)


def _marked(shown_genome: ShownGenome, node: int, subtree: Shade, rest: Shade) -> ShownGenome:
    shades = np.full(len(shown_genome.genome), rest)
    shades[node : ends_of(shown_genome.genome)[node]] = subtree
    return replace(shown_genome, shades=shades)


def _swap(family: RobotFamily) -> GenomeGroup:
    """Both parents and both children, with the two swapped subtrees highlighted."""
    shown, (lost, gained) = crossing.group(family), family.cuts.tolist()
    first, second = shown.sources
    children = [_marked(shown.results[0], lost, Shade.SECOND, Shade.FIRST_UNUSED)]
    sibling = family.record.sibling(family.child)
    if sibling is not None and family.relative(sibling).was_crossed:
        other = crossing.group(family.relative(sibling)).results[0]
        children.append(_marked(other, gained, Shade.FIRST, Shade.SECOND_UNUSED))
    parents = [
        _marked(first, lost, Shade.FIRST, Shade.FIRST_UNUSED),
        _marked(second, gained, Shade.SECOND, Shade.SECOND_UNUSED),
    ]
    return GenomeGroup(parents, children)


def _draw_swap(canvas: Canvas, box: Box, family: RobotFamily) -> None:
    """Shallow trees get wide cards, a parent and its child to a row, where every name fits."""
    shown = _swap(family) if family.was_crossed else crossing.group(family)
    levels = 1 + pack_programs([one.genome for one in shown.shown_genomes]).heights.max()
    if len(shown.results) == 2 and levels * LEVEL + CARD <= box.height / 2:
        for parent, child, row in zip(
            shown.sources, shown.results, box.rows(1, 1, gap=12), strict=True
        ):
            family.style.draw_group(canvas, row, GenomeGroup([parent], [child]), family.moment)
    else:
        family.style.draw_group(canvas, box, shown, family.moment)


def _narrate_swap(family: RobotFamily) -> str:
    if not family.was_crossed:
        return crossing.narrate(family)
    shown = _swap(family)
    lost, gained = (int(np.isin(parent.shades, STRONG).sum()) for parent in shown.sources)
    was = " and ".join(family.brief(parent.fitness) for parent in shown.sources)
    now = " and ".join(family.brief(child.fitness) for child in shown.results)
    brood = "their children" if len(shown.results) == 2 else "the child"
    swap = f"A subtree of {count(lost, 'node')} is swapped for one of {gained}"
    return f"{swap}. The parents score {was}; {brood}, {now}."


def _draw_tree(canvas: Canvas, program: Program, shades: tuple[int, ...], room: Room) -> None:
    """If the names do not all fit, only the highlighted subtree has them, and the rest is dots."""
    box, nodes, ends = canvas.box.inset(2), range(len(program)), ends_of(program)
    strong = [node for node in nodes if shades[node] in STRONG]
    whole = in_full(program, box, (1,)) if box.width > NARROW or not strong else None
    if not (whole or strong):
        draw_silhouette(canvas, box, program, room)
        return
    above = [node for node in nodes if strong and node < strong[0] < ends[node]]
    dots = frozenset(() if whole else nodes).difference(strong)
    tree = whole or unfolded(program, box, (*above, *strong, *nodes), dots)
    shown = list(tree.layout.places)
    tree.draw_edges(canvas, shown, "ghost", 3)
    if strong:
        inside = [node for node in shown if strong[0] < node <= strong[-1]]
        tree.draw_edges(canvas, inside, SHADES[shades[strong[0]]], 4)
    for node in shown:
        if node in dots:
            tree.draw_dot(canvas, node, DOTS[shades[node]])
        else:
            tree.draw_node(canvas, node, SHADES[shades[node]], None, bold=shades[node] in STRONG)


@lru_cache(1)
def legible_child(before: State, state: State) -> int:
    """A child of small parents, with subtrees that are easy to read, and fitter if possible."""
    record = state.breeding
    assert record
    gained = state.fitness[: len(record.cuts)] > record.fitness[record.parents].max(axis=1)
    bulk = sizes(before.genomes)[record.parents].max(axis=1)
    shortlist = np.lexsort([bulk, ~gained, record.cuts.min(axis=1) <= 0])[:SHORTLIST].tolist()

    def drawing_cost(child: int) -> float:
        misfits = map(_oversize, before.genomes[record.parents[child]], record.cuts[child])
        return float(sum(misfits) + bulk[child] / 8 - 4 * gained[child])

    return int(min(shortlist, key=drawing_cost))


@lru_cache(1)
def legible_mutant(state: State) -> int | None:
    record = state.breeding
    assert record
    nodes: dict[int, int] = dict(record.mutations.tolist())
    shortlist = sorted(nodes, key=lambda child: len(record.crossed[child]))[:SHORTLIST]

    def drawing_cost(child: int) -> int:
        return sum(
            _oversize(trees[child], nodes[child]) for trees in (record.crossed, state.genomes)
        )

    return min(shortlist, key=drawing_cost, default=None)


@lru_cache(64)
def ends_of(program: Program) -> list[int]:
    """The index after each node's subtree."""
    ends: list[int] = pack_programs([program]).ends[:-1].tolist()
    return ends


def _oversize(program: Program, node: int) -> int:
    """How far a subtree is from the best size. A single leaf or the whole tree teaches least."""
    size = ends_of(program)[node] - node
    return abs(size - BEST_SIZE) + 8 * (size == 1 or node <= 0)
