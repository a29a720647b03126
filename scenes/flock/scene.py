"""Flock: particles follow their nearest neighbours, and one shows whom it is following."""

from dataclasses import replace

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import are, count
from sandbox.kernels import flock
from sandbox.kernels.flock import Params, State
from scenes.common.motion import between
from scenes.common.panes import beside
from scenes.flock.picture import Now, draw_close_up, draw_whole

CLUMPING = 0.1  # a pull this strong holds a flock together; much less, and its noise wins


class Flock(Scene[Params, State]):
    name, title, topic = "flock", "Flock", "Swarms"
    idea = "Each particle heeds only its nearest neighbours"
    params, kernel = Params, flock
    edits = {"add": flock.add}
    mouse = "Click a particle to see its neighbours, or anywhere else in the bag to add one."
    poster = "crowd", 1, 80
    presets = {
        "single": Preset(
            "One particle, with nobody to follow", {"particles": 1, "bag": 200, "jitter": 25}
        ),
        "pull": Preset("A real pull: the flock clumps and never leaves", {"pull": 0.25}),
        "push": Preset("Backing away from neighbours empties the bag sooner", {"pull": -0.05}),
        "crowd": Preset("Stragglers fly off a large flock", {"particles": 200, "jitter": 12}),
        "crowd-pull": Preset(
            "A real pull holds a large flock back too",
            {"particles": 200, "jitter": 12, "pull": 0.5},
        ),
        "loners": Preset("No neighbours: jitter alone is slow", {"neighbours": 0}),
        "manhattan": Preset(
            "Measured along the axes, a circle is a diamond",
            {"metric": "manhattan", "particles": 60, "neighbours": 10, "jitter": 8},
        ),
    }
    notes = Notes(
        "Each particle jitters, finds its k nearest neighbours, and moves a random part of the "
        "way toward their middle or away from it. Those moves grow with the gaps, so a flock "
        "that happens to loosen can burst apart. Make the pull real and it clumps for good: "
        "following others is no use when none of them knows better. Swarm adds what is missing, "
        "a memory of good places.",
        (
            "m = mean of the k nearest",
            "x ← x + (m − x) (U(−½, ½) + pull)",
            "gap² × ((1 − pull)² + 1/12), on average",
        ),
        (
            "Set the pull to 0.25. The flock clumps, and nobody gets out.",
            "Set the neighbours to 0. Jitter alone takes far longer to find the edge.",
            "Change the distance: the circle through the last neighbour turns diamond or square.",
            "Under a real pull, click to add a particle far away, and see it fly to the flock.",
        ),
    )

    def pace(self, params: Params) -> float:
        return 1 if params.particles == 1 else 2

    def pace_factor(self, state: State) -> float:
        """Slow at first, so that single moves can be followed."""
        return min(1 + state.time / 10, max(15, 2500 / max(len(state.positions), 10)))

    def chart(self, moment: Now) -> Chart:
        single = moment.params.particles == 1
        alone = Line("alone" if single else "spread_alone", "ink", "jitter alone", dashed=True)
        if single:
            return Chart("Distance from the centre", (Line("distance", "blue"), alone), low=0)
        return Chart("Spread of the flock", (Line("spread", "blue"), alone), low=0)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        social = bool(moment.params.neighbours) and len(moment.state.positions) > 1
        return [
            Symbol("moving", "blue"),
            Symbol("out", "green", "triangle"),
            Symbol("chosen", "red", "star"),
            *[Symbol("neighbours", "orange", "square"), Symbol("their mean", "ink", "plus")]
            * social,
            Symbol("jitter alone", "muted", "ring"),
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state, params = moment.state, moment.params
        places = between(moment.before.positions, state.positions, view.fraction)
        chosen = chosen_one(moment, view)
        neighbours = flock.nearest(places, params, np.array([chosen]))[0]
        if not len(neighbours):
            draw_whole(canvas, canvas.box, moment, places, chosen, neighbours)
            return
        whole, close = beside(canvas.box, 0.58)
        draw_whole(canvas, whole, moment, places, chosen, neighbours)
        draw_close_up(canvas, close, params, places, chosen, neighbours)

    def narrate(self, moment: Now, view: View) -> str:
        params, size = moment.params, len(moment.state.positions)
        out = int(flock.outside(moment.state.positions, params).sum())
        tally = f"{are(out, size)} out"
        if moment.done:
            who = "The particle is" if size == 1 else f"All {size:,} particles are"
            return f"{who} out after {count(moment.step, 'step')}, with no idea where to go."
        if not (params.jitter or moment.metrics["spread"]):
            return "With no jitter and no gaps to close, nothing moves."
        if size == 1:
            return "With nobody to follow it only jitters: a random walk, which gets out by luck."
        if not params.neighbours:
            return f"{tally}. With no neighbours to follow, a particle only jitters."
        if moment.step == 0:
            return "The flock starts at the centre. Each will jitter, then heed its neighbours."
        if params.pull >= CLUMPING and out:
            return f"{tally}. The pull draws each to its neighbours, whether they are in or out."
        if params.pull >= CLUMPING:
            return f"{tally}. The pull undoes every stray move, and none knows the way: they clump."
        if params.pull < 0:
            return f"{tally}. Each tends to back away from its neighbours, so the gaps grow."
        if out:
            return f"{tally}. Those outside still count as neighbours, and stir up the rest."
        return f"{tally}. Each leaps toward its neighbours or away: the wider the gap, the further."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        positions = moment.state.positions
        if (picked := pointer.picks(positions)) is not None:
            return replace(view, selected=picked)
        if max(abs(pointer.x), abs(pointer.y)) > moment.params.bag / 2:
            return None
        return Edit("add", {"x": pointer.x, "y": pointer.y}), replace(view, selected=len(positions))


def chosen_one(moment: Now, view: View) -> int:
    """The one that was clicked, or else the first still in the bag."""
    positions = moment.state.positions
    if view.selected is not None and 0 <= view.selected < len(positions):
        return view.selected
    return int(flock.outside(positions, moment.params).argmin())


SCENE = Flock()
