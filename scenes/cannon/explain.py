"""Explain for the cannon: a genome is two numbers, drawn as the arc of their shot."""

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.words import number
from sandbox.kernels import cannon
from sandbox.kernels.cannon import ANGLE, SPEED, Params, State
from sandbox.kernels.genetic.breeding import Breeding
from scenes.cannon.picture import MOST_ARCS, Now, flight_paths
from scenes.common.bag import draw_bag, draw_ground
from scenes.common.breeding import SHADES, Genome, Population, Portraits, ShownGenome
from scenes.common.widgets import tile

GENES = ("angle", "speed")


class Shots(Portraits[Params, State]):
    noun = "shot"

    def record(self, state: State) -> Breeding | None:
        return state.breeding

    def genomes(self, state: State) -> Floats:
        return state.genomes

    def born(self, state: State) -> Floats:
        return state.genomes if state.bred is None else state.bred

    def fitness(self, moment: Now) -> Floats:
        return cannon.shared_fitness(moment.state.genomes, moment.params)

    def score(self, genome: Genome, moment: Now) -> float:
        """With sharing, it is scored in place of the most similar shot."""
        genomes = moment.state.genomes.copy()
        place = np.abs(genomes[:, ANGLE] - genome[ANGLE]).argmin()
        genomes[place] = genome
        return float(cannon.shared_fitness(genomes, moment.params)[place])

    def trials_change(self, moment: Now) -> bool:
        return moment.params.sharing

    def describe_cuts(self, cuts: Ints) -> str:
        return "A gives its angle and B its speed"

    def describe_mutation(self, before: Genome, after: Genome, genes: Ints, moment: Now) -> str:
        changed = np.flatnonzero(before != after)
        if len(changed) == len(GENES):
            return "Both genes change a little"
        return f"The {GENES[changed[0]]} changes to {_labels(after)[changed[0]]}"

    def draw_genome(self, canvas: Canvas, shown_genome: ShownGenome, moment: Now) -> None:
        genes, rest = canvas.box.cut_top(min(112, canvas.box.height * 0.36), gap=10)
        for gene, box in enumerate(genes.columns(1, 1.25, gap=8)):
            name, box = box.cut_top(28, gap=2)
            canvas.text(GENES[gene], name.centre, SMALL, "muted")
            label = _labels(shown_genome.genome)[gene]
            tile(canvas, box, "", fill := SHADES[shown_genome.shades[gene]])
            canvas.text(
                label, box.centre, min(32, box.width / 4.6), bold=True, on=fill, fit=box.width - 10
            )
        _draw_shots(canvas.region(rest), shown_genome.genome[None], moment.params)

    def draw_generation(
        self, canvas: Canvas, box: Box, genomes: Population, order: Ints, moment: Now
    ) -> None:
        sample = order[:: 1 + (len(order) - 1) // MOST_ARCS]
        _draw_shots(canvas.region(box), np.asarray(genomes)[sample], moment.params)


def _labels(genome: Floats) -> tuple[str, str]:
    return f"{np.degrees(genome[ANGLE]):.1f}°", f"{number(genome[SPEED])} m/s"


def _draw_shots(canvas: Canvas, genomes: Floats, params: Params) -> None:
    area, reach = canvas.box.inset(12), params.width * 0.62
    high = max(2 * params.height, 2 * reach * area.height / area.width)
    world = canvas.world(Box(-reach, 0, reach, high), area)
    draw_ground(world)
    draw_bag(world, Box(-params.width / 2, 0, params.width / 2, params.height))
    out = cannon.escapes(genomes, params)
    arcs = flight_paths(genomes, params, world.box, 1)
    width = 5 if len(genomes) == 1 else 3
    if len(genomes) == 1:
        _draw_measure(world, genomes[0], params)
    world.lines(arcs[~out], "red", width)
    world.lines(arcs[out], "green", width)
    world.marks(arcs[~out, -1], "red", 20, "cross", halo="paper")
    world.marks(arcs[out, -1], "green", 20)
    world.marks([(0, 0)], "ink", 24)


def _draw_measure(world: Canvas, genome: Floats, params: Params) -> None:
    """Mark the height at the wall, which decides the fitness."""
    wall = np.copysign(params.width / 2, np.cos(genome[ANGLE]))
    height = float(cannon.height_at_wall(genome, params.width))
    if height > params.height:
        world.line([(wall, params.height), (wall, min(height, world.box.top))], "muted", 3, dash=8)
