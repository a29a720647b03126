"""Boids: three local rules make a flock, and one boid shows their pulls."""

from dataclasses import replace

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Control, Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.kernels import boids, torus
from sandbox.kernels.boids import Params, State
from scenes.boids import picture
from scenes.boids.close_up import BOID, Now
from scenes.boids.explain import OneStep

ORDERED, DISORDERED = 0.9, 0.3  # levels of order that the narration tells apart
PILLARS = (25.0, 25.0), (75.0, 30.0), (50.0, 55.0), (20.0, 75.0), (78.0, 80.0)


class Boids(Scene[Params, State]):
    name, title, topic = "boids", "Boids", "Swarms"
    idea = "Three local rules make a flock with no leader"
    params, kernel = Params, boids
    edits = {
        "place_predator": boids.place_predator,
        "remove_predator": boids.remove_predator,
        "add_obstacle": boids.add_obstacle,
        "clear_obstacles": boids.clear_obstacles,
    }
    lasting = "add_obstacle", "clear_obstacles"
    params_clearing_edits = ("boids",)  # which changes the size of the world
    explanation = OneStep()
    mouse = "Drag to be a predator. Right-drag to draw obstacles. Click a boid to see its pulls."
    poster = "default", 0, 60
    presets = {
        "no-alignment": Preset("With no alignment, no common direction forms", {"alignment": 0}),
        "no-cohesion": Preset("Boids fly the same way, but spread out", {"cohesion": 0}),
        "no-separation": Preset("Boids fly on top of each other", {"separation": 0}),
        "noisy": Preset("With enough noise, no common direction forms", {"noise": 0.6}),
        "obstacles": Preset(
            "The flock splits around obstacles",
            edits=tuple(Edit("add_obstacle", {"x": x, "y": y}) for x, y in PILLARS),
        ),
        "crowd": Preset("2,000 boids form many flocks, which slowly merge", {"boids": 2000}),
    }
    notes = Notes(
        "Each boid sees only the neighbours within a short distance, and steers by three rules. "
        "Alignment turns it the way that they fly. Cohesion turns it toward their centre. "
        "Separation turns it away from any that are too close. No boid leads, and none knows "
        "where the flock is going, so the common direction is an example of emergence. The world "
        "is a torus: a boid that leaves at one edge comes back at the opposite edge. The order is "
        "the length of the mean velocity. It is 1 when all fly the same way, and near 0 when they "
        "fly every way. The gap is the median distance from a boid to its nearest neighbour.",
        (
            "v ← unit(v + alignment + cohesion + separation + noise)",
            "order = | mean of v |",
        ),
        (
            "Press Ctrl+A for a twin with no alignment. Its boids never agree on a direction.",
            "Set the separation to 0, and watch the gap between neighbours close.",
            "Raise the noise a little at a time. At what level does the order collapse?",
            "Drag the mouse through the flock. Does it fly the same way afterwards?",
        ),
    )

    def pace(self, params: Params) -> float:
        return 15

    def ends(self, params: Params) -> bool:
        return False

    def chart(self, moment: Now) -> Chart:
        return Chart("Order of the flock", (Line("order", "blue"),), low=0, high=1)

    def control(self, params: Params) -> Control | None:
        if not params.alignment:
            return None
        return Control("no alignment", {"alignment": 0}, "order", "higher")

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        symbols = [
            Symbol("boid", "blue", BOID),
            Symbol("chosen", "ink", BOID),
            Symbol("its neighbours", "orange", BOID),
        ]
        if len(moment.state.obstacles):
            symbols.append(Symbol("obstacle", "kraft"))
        if moment.state.predator is not None:
            symbols.append(Symbol("predator", "red", picture.HAWK))
        return symbols

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        picture.draw(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        order, gap = moment.metrics["order"] or 0, moment.metrics["gap"] or 0
        if moment.state.predator is not None:
            return "Boids inside the red circle turn away from the predator."
        if moment.step == 0:
            return "Each boid starts at a random place, and flies in a random direction."
        spacing = f"The typical gap between neighbours is {gap:.1f}."
        if order >= ORDERED:
            return f"Nearly all fly the same way, with no leader. {spacing}"
        if order >= DISORDERED:
            return f"The boids partly agree on a direction. {spacing}"
        return f"The boids have no common direction. {spacing}"

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        state, side = moment.state, moment.params.side
        if pointer.kind == "release":
            return None if state.predator is None else Edit("remove_predator")
        if pointer.kind not in ("press", "drag"):
            return None
        place = np.clip((pointer.x, pointer.y), 0, side)
        x, y = place.tolist()
        if pointer.other:
            distances = torus.lengths(torus.offsets(place, state.obstacles, side))
            covered = (distances < boids.OBSTACLE_RADIUS).any()
            return None if covered else Edit("add_obstacle", {"x": x, "y": y})
        picked = pointer.picks(picture.positions_shown(moment, view))
        if pointer.kind == "press" and picked is not None:
            return replace(view, selected=picked)
        return Edit("place_predator", {"x": x, "y": y})

    @key("backspace", "Remove the obstacles")
    def clear(self, moment: Now, view: View) -> Response:
        return Edit("clear_obstacles") if len(moment.state.obstacles) else None


SCENE = Boids()
