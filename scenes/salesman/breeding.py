"""Tours as genomes, for the genetic explanation."""

from dataclasses import replace

import numpy as np

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.core.canvas import Canvas
from sandbox.kernels.genetic.breeding import Breeding
from sandbox.kernels.salesman import Params, State
from sandbox.kernels.salesman.cities import Cities, frame_round
from sandbox.kernels.salesman.evolution import Population, fitness
from scenes.common.breeding import SHADES, Family, Genome, Portraits, Shade, Specimen, Stage
from scenes.common.choice import draw_names
from scenes.common.widgets import tile
from scenes.salesman.picture import draw_cities, draw_edges, legs
from scenes.salesman.problem import Now

NUMBERED = 12  # the most cities whose numbers fit in a row of genes
UNUSED = Shade.FIRST_UNUSED, Shade.SECOND_UNUSED


class Tours(Portraits[Params, State]):
    noun, quantity = "tour", "length"

    def record(self, state: State) -> Breeding | None:
        return state.search.breeding if isinstance(state.search, Population) else None

    def genomes(self, state: State) -> Ints:
        return state.search.tours

    def born(self, state: State) -> Ints:
        search = state.search
        bred = search.born if isinstance(search, Population) else None
        return search.tours if bred is None else bred

    def story(self) -> dict[str, Stage[Params, State]]:
        story = super().story()
        plain = story["Replace"]

        def narrate(family: Family[Params, State]) -> str:
            return _narrate_two_opt(family) or plain.narrate(family)

        return story | {"Replace": replace(plain, narrate=narrate)}

    def fitness(self, moment: Now) -> Floats:
        return fitness(moment.state.search.tours, moment.state.cities)

    def score(self, genome: Genome, moment: Now) -> float:
        return float(fitness(genome, moment.state.cities))

    def value(self, fitness: Floats, moment: Now) -> Floats:
        return np.round(1 / fitness, 6)

    def mutating(self, before: Genome, after: Genome, genes: Ints) -> tuple[Bools, Bools]:
        places = np.arange(len(before))
        reversed_ = (genes[0] <= places) & (places <= genes[1])
        return reversed_, reversed_

    def describe_cuts(self, cuts: Ints) -> str:
        return f"A gives stops {cuts[0] + 1} to {cuts[1]}, and B orders the rest"

    def describe_mutation(self, before: Genome, after: Genome, genes: Ints, moment: Now) -> str:
        return f"Stops {genes[0] + 1} to {genes[1] + 1} are reversed"

    def draw_genome(self, canvas: Canvas, specimen: Specimen, moment: Now) -> None:
        """The tour on the map, over its row of genes. An edge that is new is plain."""
        cities, tour, shades = moment.state.cities, specimen.genome, specimen.shades
        row, room = canvas.box.cut_bottom(40 if len(tour) <= NUMBERED else 22, gap=8)
        if (room.height > room.width) != (cities.frame.height > cities.frame.width):
            cities = _turned(cities)
        world = canvas.world(cities.frame, room.inset(8))
        ends = np.column_stack([shades, np.roll(shades, -1)])
        unused = np.isin(ends, UNUSED).any(axis=1)
        edges = np.where(unused | (ends[:, 0] == ends[:, 1]), ends.max(axis=1), Shade.PLAIN)
        for shade in *UNUSED, Shade.PLAIN, Shade.FIRST, Shade.SECOND, Shade.MUTANT:
            colour = "muted" if shade == Shade.PLAIN else SHADES[shade]
            draw_edges(
                world, cities, legs(tour)[edges == shade], colour, 4 if len(tour) > NUMBERED else 6
            )
        if len(tour) > NUMBERED:
            draw_cities(world, cities, 7)
            canvas.cells(shades[None], row, SHADES, gap=1)
            return
        names = cities.numbers[tour].astype(str).tolist()
        for name, shade, box in zip(
            names, shades, row.columns(*[1] * len(tour), gap=2), strict=True
        ):
            tile(canvas, box, name, SHADES[shade], 24)
        draw_names(
            world,
            [(cities.places[city], str(cities.numbers[city]), "ink") for city in range(len(tour))],
            32,
        )


def _narrate_two_opt(family: Family[Params, State]) -> str:
    if np.array_equal(family.mutant, family.new[family.child]):
        return ""
    was = family.brief(family.mutant_fitness)
    now = family.brief(family.new_fitness[family.child])
    return f"2-opt untangles this child from {was} to {now}, and then the children take over."


def _turned(cities: Cities) -> Cities:
    """A quarter turn, so that a wide map fills a tall card."""
    places = cities.places[:, ::-1] * (-1, 1)
    return replace(cities, places=places, frame=frame_round(places))
