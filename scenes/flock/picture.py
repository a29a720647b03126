"""The flock in its bag, and a close-up of one particle among its neighbours."""

import numpy as np

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.core.canvas import SMALL, Canvas, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.words import count, number
from sandbox.kernels import flock
from sandbox.kernels.flock import Params, State
from scenes.common.bag import draw_bag
from scenes.common.shapes import RING
from scenes.common.widgets import heading

Now = Moment[Params, State]


def draw_whole(
    canvas: Canvas, area: Box, moment: Now, places: Floats, chosen: int, neighbours: Ints
) -> None:
    half, trails = moment.params.bag / 2, moment.state.trails
    bag = Box(-half, -half, half, half)
    world = canvas.world(bag.inset(-0.14 * half), area)
    world.zone("bag")
    draw_bag(world, bag)
    if (alone := moment.metrics["alone"] or 0) < half:
        world.line(alone * RING, "muted", 3)
    trails = np.concatenate([trails[:-1], places[None, : trails.shape[1]]]).swapaxes(0, 1)
    # One that leaps clean off the stage waits at its edge.
    edge = 1.09 * half
    world.lines(np.clip(trails, -edge, edge), Tint("blue", 0.45, "bag"), 2.4)
    world.lines(np.clip(trails[chosen : chosen + 1], -edge, edge), Tint("red", 0.6, "bag"), 3)
    size = float(np.clip(150 / len(places) ** 0.5, 8, 20))
    out = flock.outside(places, moment.params)
    _draw_particles(world, np.clip(places, -edge, edge), out, chosen, neighbours, size)


def draw_close_up(
    canvas: Canvas, area: Box, params: Params, places: Floats, chosen: int, neighbours: Ints
) -> None:
    """Centred on the chosen particle, and scaled so that its neighbourhood keeps one size."""
    card = heading(canvas, area, f"★ and its {count(len(neighbours), 'neighbour')}")
    draw_card(canvas, card)
    offsets = places - places[chosen]
    reach = float(flock.distances(offsets[[chosen]], offsets[neighbours], params.metric).max())
    radius = max(reach, 1e-6)
    caption, room = card.inset(12).cut_bottom(76)
    lens = canvas.clipped(room).world(Box.centred((0, 0), 2.3 * radius, 2.3 * radius), room)
    rim = radius * RING / flock.distances(RING, np.zeros((1, 2)), params.metric)
    lens.polygon(rim, Tint("orange", 0.12, "card"))
    lens.line(rim, Tint("orange", 0.7, "card"), 3)
    lens.lines(offsets[neighbours, None] * [[0], [1]], Tint("orange", 0.7, "card"), 3)
    lens.arrow((0, 0), offsets[neighbours].mean(axis=0), "ink", 5)
    _draw_particles(
        lens, offsets, flock.outside(places, params), chosen, neighbours, min(24, room.height / 18)
    )
    growth = (1 - params.pull) ** 2 + 1 / 12  # the mean square of 1 − pull − U(−½, ½)
    lines = (
        f"{params.metric.capitalize()} distance up to {number(reach, 2)}",
        f"On average, gap² {'grows' if growth > 1 else 'shrinks'} × {growth:.2f} a step",
    )
    for words, row in zip(lines, caption.rows(1, 1), strict=True):
        canvas.text(words, row.centre, SMALL, fit=row.width, on="card")


def _draw_particles(
    world: Canvas, places: Floats, out: Bools, chosen: int, neighbours: Ints, size: float
) -> None:
    world.marks(places[neighbours], "orange", size * 1.6, "square")
    world.marks(places[~out], "blue", size, halo="paper" if size > 12 else None)
    world.marks(places[out], "green", size, "triangle", halo="paper")
    if len(neighbours):
        world.marks(places[neighbours].mean(axis=0), "ink", max(size, 16), "plus", halo="paper")
    world.marks(places[chosen], "red", max(size * 1.6, 26), "star", halo="paper")
