"""The search over its map, and a close-up that follows it as it shrinks."""

import math

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import SMALL, Canvas, Tint, draw_card
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.cma import Cloud
from sandbox.kernels.optimisers import Search, Trials, Tries
from sandbox.kernels.strategies import Params
from scenes.common.contours import draw_contours, draw_map, hidden_coordinate, map_and_side
from scenes.common.headline import headline
from scenes.common.motion import eased, interpolate, progress_within
from scenes.common.shapes import RING
from scenes.common.widgets import heading, value_table

Now = Moment[Params, Search]

SAMPLE = Symbol("sample", "orange")
MEMBER = Symbol("population", "blue")
PARTICLE_BEST = Symbol("a particle's best", "blue")
SEARCHER = Symbol("searcher", "blue")
CLOUD = Symbol("cloud, to 2σ", "blue", None)
DIFFERENCE = Symbol("difference", "purple", None)
BEST = Symbol("best so far", "green", "star")
SYMBOLS = {
    "cma": [CLOUD],
    "one-plus-one": [SEARCHER],
    "de": [MEMBER, DIFFERENCE],
    "ga": [MEMBER],
    "swarm": [PARTICLE_BEST],
    "annealing": [SEARCHER],
    "random": [],
}
FAINT = Tint("blue", 0.4, "card")
DEVIATIONS = 2  # the standard deviations at which a cloud's outline is drawn
MOST_ARROWS = 8
FINEST = 1e-9  # the narrowest close-up, as a share of the map's width
COARSE = 81  # samples each way in a close-up's contours, which are painted again at every jump


def has_stepped(moment: Now) -> bool:
    """Whether the samples on screen are those of a step, and not of the start or a click."""
    return moment.state.evaluations - moment.before.evaluations == len(moment.state.samples)


def draw_search(canvas: Canvas, moment: Now, view: View) -> None:
    params = moment.params
    if view.compact:
        main, side = headline(canvas, canvas.box, f"Best: {number(moment.state.best_cost)}"), None
    else:
        main, side = map_and_side(canvas.box)
    if view.second:
        _draw_close_up(canvas, main if view.compact else canvas.box, moment, view)
        return
    world = draw_map(canvas, main, params.landscape, params.dimensions)
    world.zone("map")
    _draw_method(world.clipped(), moment, view.fraction)
    if params.dimensions > 2:
        hidden = hidden_coordinate(params.landscape)
        cut = f"2 of {params.dimensions} dimensions, the rest at {hidden:g}"
        room = world.box.width / world.point[0] - 20
        world.text(cut, world.box.at(0.5, 0), SMALL, offset=(0, 26), backing="card", fit=room)
    if side:
        draw_card(canvas, side)
        _draw_close_up(canvas, side.inset(22, 14), moment, view)


def _draw_close_up(canvas: Canvas, box: Box, moment: Now, view: View) -> None:
    picture = box if view.compact else value_table(canvas, box, _figures(moment)).trim(top=42)
    world = close_up(canvas, picture, _places(moment), moment.params, crop=True)
    world.zone("map")
    _draw_method(world, moment, view.fraction)
    if view.compact:
        return
    landscape = moment.params.landscape
    zoom = (landscape.high - landscape.low) / max(world.box.width, world.box.height)
    heading(canvas, box, f"Close up, × {number(zoom, 2)}" if zoom > 1.5 else "Close up")


def _figures(moment: Now) -> list[tuple[str, str]]:
    state = moment.state
    figures = [("Best", number(state.best_cost)), ("Evaluations", f"{state.evaluations:,}")]
    if state.cloud:
        figures.append(("Length ÷ width", number(elongation(state.cloud), 2)))
    elif len(state.points) == 1:
        figures.append(("Step size σ", number(state.sigma, 2)))
    return figures


def elongation(cloud: Cloud) -> float:
    return float(cloud.lengths[-1] / cloud.lengths[0])


def _places(moment: Now) -> Floats:
    """All the places that the close-up must show."""
    state = moment.state
    clouds = [outline(each.cloud) for each in (moment.before, state) if each.cloud]
    members = [] if moment.params.method in ("cma", "random") else [state.points[:, :2]]
    return np.vstack([state.samples[:, :2], *clouds, *members])


def close_up(
    canvas: Canvas, box: Box, places: Floats, params: Params, crop: bool = False
) -> Canvas:
    """The landscape around those places. The view moves in jumps, so it is still for a few steps.

    With `crop` it leaves places out, if it would otherwise reach beyond the map.
    """
    landscape = params.landscape
    beyond = 0 if crop else (landscape.high - landscape.low) / 4
    extent = Box.around(np.clip(places, landscape.low - beyond, landscape.high + beyond))
    finest = FINEST * (landscape.high - landscape.low)
    unit = max(extent.width / box.width, extent.height / box.height, finest / box.width)
    unit = 2 ** (math.ceil(2 * math.log2(1.25 * unit)) / 2)
    if crop:
        unit = min(unit, (landscape.high - landscape.low) / max(box.width, box.height))
    size = unit * np.array([box.width, box.height])
    centre = np.round(extent.centre / size * 6) * size / 6
    if crop:
        centre = np.clip(centre, landscape.low + size / 2, landscape.high - size / 2)
    seen = Box.centred(tuple(centre), *size)
    world = canvas.world(seen, box).clipped()
    if params.dimensions == 2:
        draw_contours(world, landscape, grid=COARSE)
    else:  # the map is a slice, which the search has left far behind at this scale
        world.rect(seen, Tint("bag", 0.45, "card"))
    world.rect(seen, None, outline="rule", width=2)
    return world


def outline(cloud: Cloud) -> Floats:
    return ellipse(cloud.mean[:2], cloud.sigma**2 * cloud.covariance[:2, :2])


def ellipse(centre: Floats, covariance: Floats) -> Floats:
    """By the symmetric square root, so that the points of two similar ellipses correspond."""
    variances, axes = np.linalg.eigh(covariance)
    root = (axes * np.sqrt(np.abs(variances))) @ axes.T
    return np.asarray(centre + DEVIATIONS * RING @ root)


def draw_cloud(world: Canvas, rim: Floats) -> None:
    world.polygon(rim, "blue", alpha=0.14)
    world.line(rim, CLOUD.colour, 4)
    world.marks(rim[:-1].mean(axis=0), CLOUD.colour, 12)


def draw_samples(world: Canvas, places: Floats) -> None:
    world.marks(places[:, :2], SAMPLE.colour, 18 if len(places) <= 60 else 10, halo="card")


def _draw_method(world: Canvas, moment: Now, fraction: float) -> None:
    state, before = moment.state, moment.before if has_stepped(moment) else moment.state
    share = eased(progress_within(fraction, 0.35, 0.9))
    if state.cloud and before.cloud:
        world.line(outline(before.cloud), FAINT, 2.5, dash=8)
        draw_cloud(world, interpolate(outline(before.cloud), outline(state.cloud), share))
    if isinstance(state.record, Trials):
        a, b, c = before.points[state.record.donors[:MOST_ARROWS].T][..., :2]
        world.lines(np.stack([c, b], axis=1), Tint("purple", 0.4, "card"), 2)
        for tail, tip in zip(a, state.record.mutants[:, :2], strict=False):
            world.arrow(tail, tip, DIFFERENCE.colour, 4)
    if isinstance(state.record, Tries):
        tries = np.stack([state.record.parents[:, :2], state.samples[:, :2]], axis=1)
        world.lines(tries, FAINT, 2.5)
        world.lines(tries[state.record.accepted], SEARCHER.colour, 4)
    if state.positions is not None and before.positions is not None:
        world.lines(np.stack([before.positions, state.positions], axis=1)[..., :2], FAINT, 2.5)
    draw_samples(world, state.samples)
    if moment.params.method not in ("cma", "random"):
        members = (state if share > 0.5 else before).points[:, :2]
        world.marks(members, MEMBER.colour, 20 if len(members) == 1 else 13, halo="card")
    world.marks(state.best[:2], BEST.colour, 28, "star", halo="card")
