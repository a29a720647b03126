"""The floor that the turtles draw on."""

from zlib import crc32

import numpy as np

from sandbox.core.arrays import Bools, Floats
from sandbox.core.canvas import SMALL, Canvas, Colour, Role, Tint
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.kernels import turtle
from sandbox.kernels.turtle import EDGE, Params, State
from scenes.common.bag import draw_bag
from scenes.common.motion import eased, progress_within
from scenes.common.turtle import SMALL_TURTLE, TURTLE

Now = Moment[Params, State]
BAG = Box(-EDGE, -EDGE, EDGE, EDGE)
NEAREST, FURTHEST = 5, 2000  # the least and the most width that the camera shows
TURNING = 0.3  # the share of a step that is spent on turning
CROWD = 20  # more turtles than this are drawn small
NOTCH = 15  # degrees between the ways that a small one can face, since each needs a sprite
BATCH = 128  # old segments are moved into the backdrop this many at a time
# One for each turn of 360° / k.
SHELLS: tuple[Colour, ...] = (
    *("muted", "red", "blue", "orange", "purple", "sky", "green"),
    *(Tint("blue", 0.5, "purple"), Tint("red", 0.55, "ink"), Tint("green", 0.45, "orange")),
)


def shell_colour(turn: float, params: Params) -> Colour:
    return SHELLS[round(360 / turn) - 1] if params.path == "spirangles" else "green"


def draw_floor(canvas: Canvas, moment: Now, view: View) -> None:
    state, params = moment.state, moment.params
    finished = len(state.trail if view.fraction >= 1 else moment.before.trail)
    places, headings = poses(moment, view.fraction, finished)
    seen = view.camera or _fitted(state.trail[:finished], places, params)
    world = canvas.world(seen, canvas.box.inset(30 if params.path == "lsystem" else 66))
    world.zone("floor", Box.centred(seen.centre, FURTHEST, FURTHEST))
    settled = finished - finished % BATCH
    _draw_settled(world, moment, settled)
    _draw_trail(world, moment, settled, finished)
    if view.fraction > TURNING:
        drawn_by = state.drawn_by[finished:]
        so_far = np.stack([state.trail[finished:, 0], places[drawn_by]], axis=1)
        out = turtle.outside(state.trail[finished:, 1])
        _draw_lines(world, so_far, state.turns[drawn_by], out, params)
    size = 46 if len(places) > CROWD else 56 if params.path == "lsystem" else 70
    if turtle.segment_count(params) is None:  # it stands ahead of its pen, so its last stop shows
        places = places + turtle.direction(headings) * size * 0.52 * world.point[0]
    figure = TURTLE
    if len(places) > CROWD:
        figure = SMALL_TURTLE
        headings = NOTCH * np.round(headings / NOTCH)
    for turn in np.unique(state.turns):
        alike = state.turns == turn
        facing = np.radians(headings[alike])
        world.marks(places[alike], shell_colour(turn, params), size, figure, headings=facing)


def poses(moment: Now, fraction: float, finished: int) -> tuple[Floats, Floats]:
    """Where each turtle is and faces. Part-way through a step, it turns and then walks."""
    state, before = moment.state, moment.before
    places, headings = state.places.copy(), state.headings.copy()
    who, (starts, ends) = state.drawn_by[finished:], state.trail[finished:].swapaxes(0, 1)
    turned = eased(progress_within(fraction, 0, TURNING))
    walked = eased(progress_within(fraction, TURNING, 1))
    places[who] = before.places[who] + (starts - before.places[who]) * turned
    places[who] += (ends - starts) * walked
    headings[who] -= ((headings[who] - before.headings[who] + 180) % 360 - 180) * (1 - turned)
    return places, headings


def _fitted(trail: Floats, places: Floats, params: Params) -> Box:
    """The bag, the turtles and all that they have drawn or, in an L-system, will draw."""
    if params.path == "lsystem":
        return Box.around([*Box.around(params.plan).corners, *BAG.corners, *places])
    reach = np.abs(np.vstack([trail[:, 1], places, (EDGE + 3, EDGE + 3)])).max(axis=0)
    return Box.centred((0, 0), *(2 * reach).tolist())


def _draw_settled(world: Canvas, moment: Now, segments: int) -> None:
    """Each backdrop builds on an earlier one, so a long trail is never painted all over again."""
    if segments == 0:
        draw_bag(world, BAG)
        for x in (-EDGE, EDGE) if turtle.segment_count(moment.params) is None else ():
            label = f"{x}".replace("-", "−")
            world.text(label, (x, -EDGE), SMALL, "muted", anchor="top", offset=(0, -12))
        return
    earlier = segments & (segments - 1)  # less its lowest binary digit, so few are needed

    def paint() -> None:
        _draw_settled(world, moment, earlier)
        _draw_trail(world, moment, earlier, segments)

    key = "turtle", moment.params, crc32(moment.state.trail[:segments].data)
    world.backdrop(key, paint)


def _draw_trail(world: Canvas, moment: Now, first: int, last: int) -> None:
    state, params = moment.state, moment.params
    trail, turns = state.trail[first:last], state.turns[state.drawn_by[first:last]]
    out = turtle.outside(trail[:, 1])
    _draw_lines(world, trail, turns, out, params)
    if params.path != "lsystem":
        small = params.path == "squares" or len(state.places) > CROWD
        world.marks(trail[~out, 1], "ink", 7 if small else 12)
        world.marks(trail[out, 1], "green", 18 if small else 34, "star")


def _draw_lines(world: Canvas, segments: Floats, turns: Floats, out: Bools, params: Params) -> None:
    width = _pen_width(world, params)
    for turn in np.unique(turns):
        for side in False, True:
            world.lines(segments[(turns == turn) & (out == side)], _pen(turn, params, side), width)


def _pen(turn: float, params: Params, out: bool) -> Colour:
    plain: Role = "green" if out else "blue"
    return shell_colour(turn, params) if params.path == "spirangles" else plain


def _pen_width(world: Canvas, params: Params) -> float:
    """As bold as it can be without neighbouring lines running together."""
    if params.path == "lsystem":
        apart = float(np.hypot(*(params.plan[0, 1] - params.plan[0, 0])))
        return min(4, max(2, apart / world.point[0] * 0.6))
    return 3 if params.path == "squares" or params.turtles > CROWD else 5
