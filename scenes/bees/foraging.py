"""One scout's try and one worker's flight, for the explanation."""

from typing import ClassVar

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.axes import plot
from sandbox.core.canvas import SMALL, Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.core.words import number
from sandbox.kernels.bees import SCOUT, WORKER, Outing, toward
from scenes.bees.figures import FLOWER, LOOKS
from scenes.common.shapes import RING
from scenes.common.tags import Tag, draw_tags
from scenes.common.working import Equation, Term, fixed, pair


class Forager:
    role: ClassVar[int]

    def __init__(self, outing: Outing, selected: int | None) -> None:
        """Until one is picked by hand, the first that found higher food, if any did."""
        bees = np.flatnonzero(outing.roles == self.role)
        gains = outing.reached[bees, 1] > outing.foods[bees, 1]
        self.many = len(bees)
        self.one = int(gains.argmax()) if selected is None else selected % self.many
        self.higher = bool(gains[self.one])
        self.title = f"{LOOKS[self.role][0].capitalize()} {self.one + 1} of {self.many}"
        self.time = outing.time
        self.params = outing.params
        bee = bees[self.one]
        self.place: Floats = outing.places[bee]
        self.food: Floats = outing.foods[bee]
        self.noise: Floats = outing.noise[bee]
        self.reached: Floats = outing.reached[bee]

    def comparison(self) -> Equation:
        new = Term("its height", fixed(self.reached[1], 1), "blue")
        old = Term("the food's", fixed(self.food[1], 1), "purple")
        verdict = "yes" if self.higher else "no"
        return Equation("keep?", [new, ">", old], verdict, "ink", "Higher food is better", ":")

    def ground(self, canvas: Canvas, box: Box, shown: list[Floats]) -> Canvas:
        """Axes round those places, green wherever food would be better."""
        around = Box.around(shown)
        side = 1.5 * max(around.width, around.height, 1)
        scale = side / min(box.width, box.height)
        seen = Box.centred(around.centre, box.width * scale, box.height * scale)
        axes = plot(canvas, box, seen, "across", f"height, in step {self.time:,}")
        axes.rect(seen, "bag", alpha=0.45)
        if self.food[1] < seen.top:
            better = seen._replace(bottom=max(self.food[1], seen.bottom))
            axes.rect(better, "green", alpha=0.16)
            corner = seen.at(0, 1)
            axes.text("better food", corner, SMALL, "green", anchor="top left", offset=(12, -8))
        if seen.contains(*self.food):
            axes.marks(self.food, "purple", 54, FLOWER)
        return axes

    def draw_bee(self, axes: Canvas, start: Floats) -> None:
        _, colour, figure = LOOKS[self.role]
        across, up = (self.reached - start) / axes.point
        axes.marks(self.reached, colour, 76, figure, headings=np.arctan2(up, across))


class Scouting(Forager):
    role = SCOUT

    def working(self) -> list[Equation]:
        buzz = self.params.buzz
        move = Term("move", pair(buzz * self.noise, 1), "green")
        draw: list[Term | str] = [Term("buzz", number(buzz)), "·", Term("z", pair(self.noise, 2))]
        food = Term("food", pair(self.food, 1), "purple")
        stopped = not np.allclose(self.food + buzz * self.noise, self.reached)
        caption = "The bag stops it short" if stopped else "From the best food that it knows"
        return [
            Equation("move", draw, move.value, "green", "Draw z from N(0, 1) for each axis"),
            Equation("try", [food, "+", move], pair(self.reached, 1), "blue", caption),
            self.comparison(),
        ]

    def narration(self) -> str:
        rise = number(abs(self.reached[1] - self.food[1]), 2)
        if self.higher:
            return f"The scout's try is {rise} higher than its food, so that becomes its food."
        return "The scout's try is no higher than its food, so it stays, and will try again."

    def draw(self, canvas: Canvas, box: Box) -> None:
        ring = self.food + self.params.buzz * RING
        axes = self.ground(canvas, box, [*ring, self.reached])
        axes.line(ring, "muted", 3)
        self.draw_bee(axes, self.food)
        axes.arrow(self.food, self.reached, "green", 6)
        tags = [
            Tag("try", "blue", self.reached, (1, 0), 44),
            Tag("food", "purple", self.food, (-1, 0), 32),
            Tag("buzz", "muted", ring[54], (0, -1)),
        ]
        draw_tags(axes, tags)


class Working(Forager):
    role = WORKER

    @property
    def flight(self) -> Floats:
        return toward(self.place, self.food, self.params.buzz / 2) - self.place

    def working(self) -> list[Equation]:
        most = self.params.buzz / 2
        gap = Term("(food − x)", pair(self.food - self.place, 1), "purple")
        cut: list[Term | str] = [gap, "cut to", Term("buzz/2", number(most))]
        flight = Term("fly", pair(self.flight, 1), "green")
        jiggle = Term("z", pair(self.noise, 1), "red")
        stopped = not np.allclose(self.place + self.flight + self.noise, self.reached)
        caption = "The bag stops it short" if stopped else "Add a jiggle z, from N(0, 1)"
        moved = pair(self.reached - self.place, 1)
        equations = [
            Equation("fly", cut, flight.value, "green", "Toward its food, along each axis"),
            Equation("move", [flight, "+", jiggle], moved, "blue", caption),
        ]
        return [*equations, self.comparison()] if self.params.search else equations

    def narration(self) -> str:
        if not self.params.search:
            return "The worker flies toward its food. It does not search, so it learns nothing."
        if self.higher:
            rise = number(self.reached[1] - self.food[1], 2)
            return f"The worker ends {rise} above its food, and keeps that place as its food."
        return "The worker ends no higher than its food, so it keeps the food that it had."

    def draw(self, canvas: Canvas, box: Box) -> None:
        turn = self.place + self.flight
        axes = self.ground(canvas, box, [self.place, turn, self.reached])
        self.draw_bee(axes, self.place)
        arrows: list[tuple[str, Colour, Floats, Floats]] = [
            ("fly", "green", self.place, turn),
            ("z", "red", turn, self.reached),
        ]
        tags = [Tag("x", "ink", self.place, (-1, -1), 22)]
        for words, colour, tail, tip in arrows:
            if (tip != tail).any():
                axes.arrow(tail, tip, colour, 6)
                tags.append(Tag(words, colour, (tail + tip) / 2, (tip - tail)[::-1] * (1, -1), 16))
        axes.marks(self.place, "ink", 14, halo="card")
        draw_tags(axes, tags)
