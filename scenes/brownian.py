"""Brownian: a cloud of particles spreads, and its histogram grows into a Gaussian."""

import math

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.arrays import Floats
from sandbox.core.axes import count, number, plot, ticks
from sandbox.core.canvas import Canvas, Tint
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.kernels import brownian
from sandbox.kernels.brownian import HALF, Params, State
from scenes.common.bag import draw_bag
from scenes.common.histogram import bell, draw_bars, tally
from scenes.common.motion import between
from scenes.common.panes import beside

Now = Moment[Params, State]
BAG = Box(-HALF, -HALF, HALF, HALF)
FELT = 2.3  # standard deviations: a wall any nearer has turned back 1 particle in 100
PACE, MOVES = 8, 1_000_000  # steps a second at first, and particle moves a second at most
FRESH = 60  # steps of the trail that are drawn bold
TURN = np.linspace(0, 2 * np.pi, 73)


class Brownian(Scene[Params, State]):
    name, title, topic, digit = "brownian", "Brownian motion", "Chance", "6"
    idea = "Random kicks add up to a bell curve"
    params, kernel = Params, brownian
    edits = {"release": brownian.release}
    mouse = "Click in the bag to gather every particle there and let them go again."
    poster = "cloud", 1, 110
    presets = {
        "single": Preset("One particle takes thousands of steps to get out", {"particles": 1}),
        "cloud": Preset("With more particles the bell is smoother", {"particles": 3000}),
        "ink": Preset("So many that chance all but vanishes", {"particles": 100_000}),
        "coin": Preset(
            "Kicks of exactly ±σ make the same bell", {"kicks": "coin", "particles": 3000}
        ),
        "breakout": Preset(
            "With no floor or sides the bell spreads for ever",
            {"breakout": True, "particles": 1000},
        ),
        "corner": Preset(
            "A wall folds the bell back like a mirror",
            {"particles": 3000},
            (Edit("release", {"x": -170, "y": -170}),),
        ),
    }
    notes = Notes(
        "Each particle is kicked at random, with no memory and no aim. Nobody can say where one "
        "will be, yet the crowd is predictable: it spreads as a Gaussian whose variance grows in "
        "step with time. So distance grows only as the square root of time, and chance is a slow "
        "way out of a bag.",
        ("x ← x + σ Z,   Z ~ N(0, 1)", "mean squared displacement = 2 σ² t"),
        (
            "Pause at step 25 and at step 100: four times the steps, twice the ring's radius.",
            "Double σ, and the mean squared displacement climbs four times as fast.",
            "Set the kicks to coin. No kick is Gaussian now, yet their sum makes the same bell.",
            "Click near a side: the bell folds back from it as from a mirror.",
            "Watch the chart fall away from 2σ²t as the walls and the rim start to matter.",
        ),
    )

    def pace(self, params: Params) -> float:
        return PACE

    def tempo(self, state: State) -> float:
        """Diffusion slows as it goes, so the clock speeds up, as far as the work allows."""
        fastest = np.clip(MOVES / len(state.positions), 30, 1500)
        return float(min(1 + state.time / 44, fastest / PACE))

    def chart(self, moment: Now) -> Chart:
        lines = Line("msd", "blue", "measured"), Line("theory", "ink", "2σ²t", dashed=True)
        return Chart("Mean squared displacement", lines, low=0)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [
            Symbol("moving", "blue"),
            Symbol("out, and stopped", "green", "triangle"),
            Symbol("one trail", "red", None),
            Symbol("theory", "ink", None),
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        bag, histogram = beside(canvas.box, 0.56)
        draw_cloud(canvas, bag, moment, view)
        draw_histogram(canvas, histogram, moment.state, moment.params)

    def narrate(self, moment: Now, view: View) -> str:
        state, params, msd = moment.state, moment.params, moment.metrics["msd"] or 0
        out = int(brownian.outside(state.positions).sum())
        tally = f"{out:,} of {params.particles:,} {'is' if out == 1 else 'are'} out"
        if moment.done:
            who = "The particle is" if params.particles == 1 else f"All {out:,} particles are"
            return f"{who} over the rim after {count(moment.step, 'step')}, by chance alone."
        if not params.sigma:
            return "With σ = 0 there are no kicks, so nothing moves."
        if not state.variance:
            return "Every particle starts at one point. Each step kicks it in a random direction."
        if params.particles == 1:
            return (
                f"It is {math.sqrt(msd):.0f} from where it began, and has no idea of the way out."
            )
        if clearance(state, params) > FELT:
            return (
                f"The cloud spreads as a bell: its mean squared displacement is {msd:,.0f}, "
                f"and 2σ²t is {2 * state.variance:,.0f}."
            )
        if params.breakout:
            return f"{tally}. No side holds them, so the bell goes on widening as √t."
        if math.sqrt(state.variance) < HALF:
            return f"{tally}. The walls fold the bell's tails back in, so the spread slows."
        return f"{tally}. The bell is pressed flat, and the rest leak slowly over the rim."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind == "press" and BAG.contains(pointer.x, pointer.y):
            return Edit("release", {"x": pointer.x, "y": pointer.y})
        return None


def clearance(state: State, params: Params) -> float:
    """From the start to the nearest thing in the way, in standard deviations."""
    nearest = state.origin[1] if params.breakout else np.abs(state.origin).max()
    return float((HALF - nearest) / math.sqrt(state.variance))


def reach(state: State, params: Params) -> float:
    """How far to either side the pictures must show."""
    cloud = abs(float(state.origin[0])) + 3 * math.sqrt(state.variance)
    return max(HALF, cloud) if params.breakout else HALF


def draw_cloud(canvas: Canvas, area: Box, moment: Now, view: View) -> None:
    state, params = moment.state, moment.params
    far = reach(state, params)
    seen = Box(-far, HALF - 2 * far, far, HALF + far / 10)
    world = canvas.clipped(area).world(seen, area.inset(12))
    world.zone("bag")
    draw_bag(world, BAG)
    fraction = view.fraction if state.variance else 1
    places = between(moment.before.positions, state.positions, fraction)
    out = brownian.stopped(places)
    size = float(np.clip(190 / math.sqrt(params.particles), 2, 14))
    world.marks(np.compress(~out, places, axis=0), "blue", size)
    world.marks(
        np.compress(out, places, axis=0), "green", size * 1.2, "triangle" if size > 3 else "dot"
    )
    trail = np.vstack([state.trail[:-1], places[state.followed]])
    world.line(trail[:-FRESH], Tint("red", 0.6, "bag"), 2)
    world.line(trail[-FRESH - 1 :], "red", 3)
    world.marks(trail[-1], "red", 22, halo="paper")
    if state.variance and (params.breakout or clearance(state, params) > math.sqrt(2)):
        _draw_ring(world, state)


def _draw_ring(world: Canvas, state: State) -> None:
    """The root mean square distance that theory predicts."""
    radius = math.sqrt(2 * state.variance)
    world.line(state.origin + radius * np.column_stack([np.cos(TURN), np.sin(TURN)]), "ink", 4)
    words, foot = f"√(2σ²t) = {number(radius)}", state.origin - (0, radius)
    if world.box.inset(110 * world.point[0], 45 * world.point[1]).contains(*foot):
        world.text(words, foot, anchor="top", offset=(0, -10), backing="paper")


def draw_histogram(canvas: Canvas, area: Box, state: State, params: Params) -> None:
    """Of the particles still moving. Height does not sway x, so those at the rim bias nothing."""
    x = state.positions[~brownian.stopped(state.positions), 0]
    far = reach(state, params)
    edges = np.linspace(-far, far, 2 * min(30, round(1.5 * params.particles ** (1 / 3)) + 3) + 2)
    counts, width = tally(x, edges), edges[1] - edges[0]
    along = np.linspace(-far, far, 161)
    curve = density(along, state, params) * len(x) * width
    peak = min(curve.max(), len(x)) if state.variance else len(x)
    top = max(1.1 * peak + 3 * math.sqrt(peak), 1.6 * params.particles / len(counts), 2)
    axes = plot(
        canvas, area, Box(-far, 0, far, top), "x, across the bag", "Moving particles at each x",
        y_ticks=ticks(0, top, 5, whole=True),
    )  # fmt: skip
    inside = axes.clipped()
    draw_bars(inside, edges, counts, Tint("blue", 0.7))
    for side in -HALF, HALF:
        axes.line([(side, 0), (side, top)], "kraft", 6, dash=12 * params.breakout)
    if state.variance:
        inside.line(np.column_stack([along, curve]), "ink", 4)


def density(x: Floats, state: State, params: Params) -> Floats:
    """The Gaussian and, between walls, its reflections in them: the method of images."""
    start, variance = float(state.origin[0]), max(state.variance, 1e-6)
    if params.breakout:
        return bell(x, start, variance)
    mirrors = np.arange(-8, 9)[:, None]
    images = 2 * HALF * mirrors + start * (-1.0) ** mirrors
    flat = (4 * HALF) ** 2  # by now no trace of the bell is left, and more images add nothing
    return np.asarray(bell(x, images, min(variance, flat)).sum(axis=0))


SCENE = Brownian()
