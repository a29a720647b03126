"""What any scene of two objectives shows: its front, and the member that is pointed at."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import SMALL, Canvas, Tint, draw_card
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.geometry import Box
from sandbox.core.kernel import P
from sandbox.core.moment import Moment
from sandbox.core.scene import Control, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import are, number
from sandbox.kernels.nsga import Population, dominance
from scenes.common.headline import headline
from scenes.common.widgets import heading, value_table
from scenes.pareto.explain import OneGeneration, nearest
from scenes.pareto.plot import (
    CHOSEN,
    DOMINATED,
    FRONT,
    TRUE_FRONT,
    VOLUME,
    Plane,
    defined,
    draw_axes,
    draw_dominated_region,
    draw_hypervolume,
    mark_size,
)

Now = Moment[Any, Population]
FRONT_POINTS = 250  # points on the true front; more would only slow the frame
MOST_BARS = 100


class ParetoFront(Scene[P, Population]):
    """Its parameters include `crowding`, and its metrics `hypervolume`."""

    unit = "generation"
    mouse = "Point at an individual to see its design. Click to keep it chosen."

    def __init__(self) -> None:
        self.explanation = OneGeneration(self.plane)

    @abstractmethod
    def plane(self, params: P) -> Plane: ...

    def draw_design(self, canvas: Canvas, box: Box, moment: Now, member: int) -> None:
        """A bar for each gene, unless a scene has a better picture."""
        genes = moment.state.genes[:, :MOST_BARS].astype(float)
        draw_genes(canvas, box, genes[member], min(genes.min(), 0), genes.max())

    def control(self, params: Any) -> Control | None:
        if not params.crowding:
            return None
        return Control("no crowding", {"crowding": False}, "hypervolume", "higher")

    def chart(self, moment: Now) -> Chart:
        return Chart("Hypervolume", (Line("hypervolume", "green", "area"),))

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        plane = self.plane(moment.params)
        extras = [VOLUME] * bool(plane.reference) + [TRUE_FRONT] * (plane.true_front is not None)
        return [FRONT, DOMINATED, *[CHOSEN] * (not view.compact), *extras]

    def chosen(self, moment: Now, view: View) -> int:
        """The member under the mouse, or the clicked one, or else the middle of the front."""
        state = moment.state
        if view.hover and view.hover.zone == "objectives":
            return nearest(view.hover, self.plane(moment.params).places(state.objectives))
        if view.selected is not None:
            return view.selected % len(state.genes)
        return int(state.front[len(state.front) // 2]) if len(state.front) else 0

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state, plane = moment.state, self.plane(moment.params)
        alone = view.compact or canvas.box.width < canvas.box.height
        main, side = (canvas.box, None) if alone else canvas.box.columns(0.62, 0.38, gap=20)
        if view.compact and (volume := moment.metrics.get("hypervolume")) is not None:
            main = headline(canvas, main, f"Hypervolume: {number(volume)}")
        axes = draw_axes(canvas, main, plane, state.objectives)
        axes.zone("objectives")
        draw_hypervolume(axes, plane, state.objectives[state.front, :2])
        if plane.true_front is not None:
            drawn = np.linspace(0, len(plane.true_front) - 1, FRONT_POINTS).astype(int)
            axes.line(plane.places(plane.true_front[drawn]), TRUE_FRONT.colour, 3)
        size = mark_size(len(state.genes)) * (1.5 if view.compact else 1)
        dominated = defined(state.objectives[state.fronts > 0])
        axes.marks(plane.places(dominated), DOMINATED.colour, size * 0.8, halo="paper")
        axes.marks(plane.places(state.objectives[state.front]), FRONT.colour, size, halo="paper")
        member = self.chosen(moment, view)
        place = plane.places(state.objectives[member])
        if np.isfinite(place).all() and (side or view.hover):
            draw_dominated_region(axes, plane, place)
            axes.marks(place, CHOSEN.colour, 38, "ring")
        if side:
            self._draw_member(canvas, side, moment, member)

    def _draw_member(self, canvas: Canvas, box: Box, moment: Now, member: int) -> None:
        plane = self.plane(moment.params)
        draw_card(canvas, box)
        x, y = plane.places(moment.state.objectives[member]).tolist()
        room = heading(canvas, box.inset(22, 14), "The chosen design")
        room = value_table(canvas, room, [(plane.x.label, number(x)), (plane.y.label, number(y))])
        self.draw_design(canvas, room, moment, member)

    def narrate(self, moment: Now, view: View) -> str:
        state = moment.state
        if view.hover and view.hover.zone == "objectives":
            if rivals := dominance(state.objectives)[:, self.chosen(moment, view)].sum():
                return (
                    f"This design is dominated by {rivals:,} of the others. They are better in "
                    "one objective, and no worse in the other."
                )
            return "Nobody dominates this design: none is better in both objectives."
        front = are(len(state.front), len(state.genes))
        if len(state.front) < len(state.genes):
            return f"{front} on the front. Each of the rest is dominated by one of those."
        if not moment.params.crowding:
            return f"{front} on the front. With crowding off, nothing keeps them spread out."
        return f"{front} on the front. To gain in one objective, you must lose in the other."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press" or pointer.zone != "objectives":
            return None
        places = self.plane(moment.params).places(moment.state.objectives)
        return replace(view, selected=nearest(pointer, places))


def draw_genes(canvas: Canvas, box: Box, genes: Floats, low: float, high: float) -> None:
    caption, room = box.cut_bottom(34, gap=6)
    words = f"{len(genes)} genes, on a scale from {number(low, 2)} to {number(high, 2)}"
    canvas.text(words, caption.centre, SMALL, "muted", fit=caption.width)
    slots = room.rows(*[1] * len(genes), gap=min(4, room.height / len(genes) / 4))
    for gene, slot in zip(genes.tolist(), slots, strict=True):
        slot = slot.inset(0, max(0, slot.height - 40) / 2)
        canvas.rect(slot, Tint("blue", 0.1, "card"))
        canvas.rect(slot.cut_left(slot.width * (gene - low) / (high - low or 1))[0], "blue")
