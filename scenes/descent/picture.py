"""Three turtles on a contour map, their heights, and a cross-section of the gradient's step."""

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.arrays import Floats
from sandbox.core.canvas import BODY, SMALL, Canvas, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.descent import Params, Racer, State, gradient
from sandbox.kernels.landscapes import Landscape
from scenes.common.contours import draw_contours, draw_map, map_and_side
from scenes.common.motion import interpolate
from scenes.common.searchers import COLOURS, NAMES
from scenes.common.tags import Tag, draw_tags
from scenes.common.turtle import TURTLE
from scenes.common.widgets import heading

Now = Moment[Params, State]
HABITS = {"gradient": "follows the slope", "climb": "one axis at a time", "anneal": "may go uphill"}
SIDES = {"gradient": (0, -1), "climb": (0, 1), "anneal": (1, 0)}
HOPS = 10  # the annealer's last moves that are drawn; more would be hard to read
ROW = 84
FINEST = 1e-9  # the narrowest close-up, as a share of the map's width


def draw_race(canvas: Canvas, moment: Now, view: View) -> None:
    landscape = moment.params.landscape
    main, side = (canvas.box, None) if view.compact else map_and_side(canvas.box)
    world = draw_map(canvas, main, landscape)
    world.zone("map")
    inside, racers = world.clipped(), moment.state.racers
    fractions = {name: view.fraction if has_moved(name, moment) else 1 for name in racers}
    trails = {name: _trail(racer, fractions[name], landscape) for name, racer in racers.items()}
    for name, trail in reversed(trails.items()):
        if name == "anneal":
            inside.line(trail[-HOPS:], Tint(COLOURS[name], 0.55, "card"), 3)
        else:
            inside.line(_thinned(trail, 4 * world.point[0]), COLOURS[name], 5)
        if name == "gradient":
            inside.marks(trail[:-1][-60:], COLOURS[name], 12)
    inside.marks(moment.state.start, "ink", 22, "ring")
    for name, trail in reversed(trails.items()):
        across, up = racers[name].last_step
        facing = np.arctan2(up, across)
        world.marks(trail[-1], COLOURS[name], 54, TURTLE, headings=facing, halo="card")
    draw_tags(world, [Tag(NAMES[n], COLOURS[n], t[-1], SIDES[n], 30) for n, t in trails.items()])
    if side:
        _draw_side(canvas, side, moment, fractions.get("gradient", 1))


def has_moved(name: str, moment: Now) -> bool:
    """Whether it moved in the step on screen."""
    before, state = moment.before.racers[name], moment.state
    return state.elapsed > 0 and state.racers[name].steps > before.steps


def close_up(canvas: Canvas, box: Box, landscape: Landscape, places: ArrayLike) -> Canvas:
    """The part of the map around those places, framed in `box`."""
    seen = Box.around(places)
    span = max(seen.width, seen.height, FINEST * (landscape.high - landscape.low))
    world = canvas.world(seen.inset(-0.3 * span), box).clipped()
    draw_contours(world, landscape)
    canvas.rect(box, None, outline="rule", width=2)
    return world


def _trail(racer: Racer, fraction: float, landscape: Landscape) -> Floats:
    """The trail up to the turtle. One that leaves the map stops where it crosses the edge."""
    start, step = racer.place - racer.last_step, racer.last_step
    if racer.fate == "off the map":
        start = racer.trail[-2]
        room = np.where(step > 0, landscape.high - start, start - landscape.low)
        fraction = min(fraction, (room[step != 0] / np.abs(step[step != 0])).min())
    return np.vstack([racer.trail[:-1], start + fraction * step])


def _thinned(trail: Floats, grain: float) -> Floats:
    """The trail without the steps that are too short to see."""
    shifts = np.diff(np.floor(trail / grain), axis=0).any(axis=1)
    return np.vstack([trail[0], trail[1:][shifts], trail[-1]])


def _draw_side(canvas: Canvas, box: Box, moment: Now, fraction: float) -> None:
    racers = moment.state.racers
    table, rest = box.cut_top(ROW * len(racers) + 20, gap=16)
    draw_card(canvas, table)
    for name, row in zip(racers, table.inset(20, 10).rows(*[1] * len(racers)), strict=True):
        _draw_standing(canvas, row, name, moment)
    name = next(iter(racers))
    draw_card(canvas, rest)
    room = heading(canvas, rest.inset(22, 14), f"The {NAMES[name]}'s step in profile")
    _draw_cut(canvas, room, name, moment, fraction if name == "gradient" else 1)


def _draw_standing(canvas: Canvas, box: Box, name: str, moment: Now) -> None:
    racer, height = moment.state.racers[name], moment.metrics[name]
    icon, words = box.cut_left(52, gap=14)
    top, bottom = words.inset(0, 10).rows(1, 1)
    canvas.marks(icon.centre, COLOURS[name], 52, TURTLE)
    canvas.text(NAMES[name], top.at(0, 0.5), BODY, COLOURS[name], anchor="left", bold=True)
    shown = "undefined" if height is None else number(height)
    canvas.text(shown, top.at(1, 0.5), BODY, anchor="right", bold=True, fit=top.width - 130)
    status = f"{racer.fate} at step {racer.steps:,}" if racer.fate else HABITS[name]
    canvas.text(status, bottom.at(0, 0.5), SMALL, "muted", anchor="left", fit=bottom.width)


def _far_side(landscape: Landscape, start: Floats, step: Floats) -> float:
    """How many such steps until the function is as high again, or the map ends. At least one."""
    steps = np.geomspace(1.1, 1e4, 300)
    places = start + steps[:, None] * step
    off = ((places < landscape.low) | (places > landscape.high)).any(axis=1)
    beyond = off | (landscape.height(places) >= landscape.at(start))
    return float(steps[beyond.argmax() if beyond.any() else -1])


def _draw_cut(canvas: Canvas, box: Box, name: str, moment: Now, fraction: float) -> None:
    """The function along the line of the last step, measured in such steps from its start."""
    landscape, racer = moment.params.landscape, moment.state.racers[name]
    start, step = racer.trail[-2:][0], racer.last_step
    along = np.linspace(-0.3, 1.25, 111) * _far_side(landscape, start, step)
    heights = landscape.height(start + along[:, None] * step)
    ends = np.array([(0, landscape.at(start)), (1, landscape.at(racer.place))])
    known = np.append(heights[np.isfinite(heights)], ends[0, 1])
    low, relief = known.min(), np.ptp(known)
    if not (np.isfinite(ends).all() and relief > 1e-12 * abs(low) + 1e-100):
        words = "The ground under it is level." if step.any() else "There is no step to show."
        canvas.text(words, box.centre, SMALL, "muted", fit=box.width)
        return
    seen = Box(along[0], low - 0.25 * relief, along[-1], low + 1.12 * relief)
    world = canvas.world(seen, box.trim(bottom=8), stretch=True).clipped()
    surface = np.column_stack([along, np.where(np.isfinite(heights), heights, seen.bottom)])
    world.polygon([seen.at(0, 0), *surface, seen.at(1, 0)], "bag")
    world.line(np.column_stack([along, heights]), "kraft", 5)
    rose = ends[1, 1] > ends[0, 1]
    tags = [Tag("higher" if rose else "lower", COLOURS[name], ends[1], (0, -1), 16)]
    if name == "gradient" and np.isfinite(slope := gradient(landscape, start)).all():
        tangent = np.column_stack([along, ends[0, 1] + along * (slope @ step)])[[0, -1]]
        world.line(tangent, "muted", 3, dash=8)
        tags.append(Tag("slope here", "muted", ends[0], (1, 0.8), 14))
    world.marks(ends[0], "muted", 16, halo="card")
    world.marks(ends[1], COLOURS[name], 20, halo="card")
    world.arrow(ends[0], interpolate(ends[0], ends[1], fraction), COLOURS[name], 5)
    draw_tags(world, tags)
