"""The swarm in its bag or over its map, and a close-up of the chosen particle."""

from functools import partial

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.axes import TICK
from sandbox.core.canvas import SMALL, Canvas, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.swarm import RIM, SIDE, TRACKED
from scenes.common.bag import draw_bag
from scenes.common.contours import CONTOUR, RAMP, draw_map, map_and_side, rest
from scenes.common.motion import between
from scenes.common.widgets import heading
from scenes.swarm.pulls import PARTICLE, Now, chosen, draw_arrows, draw_bests, pulls_on

BAG = Box(0, 0, SIDE, RIM)
MOST_TAILS = 100
FAINT = Tint(PARTICLE.colour, 0.45, "card")


def draw_swarm(canvas: Canvas, moment: Now, view: View) -> None:
    params, (main, side) = moment.params, map_and_side(canvas.box)
    if params.goal == "escape":
        world = canvas.world(Box(-14, -8, SIDE + 14, SIDE + 22), main)
        canvas.clipped(main).backdrop("swarm's bag", partial(_draw_heights, world))
    else:
        world = draw_map(canvas, main, params.landscape, params.dimensions)
        if params.dimensions > 2:
            cut = f"2 of {params.dimensions} dimensions, the rest at {rest(params.landscape):g}"
            world.text(cut, world.box.at(0.5, 0), SMALL, offset=(0, 26), backing="card")
    world.zone("map")
    fraction = view.fraction if moment.state.update else 1
    places = between(moment.before.positions[:, :2], moment.state.positions[:, :2], fraction)
    _draw_wakes(world, moment, places)
    _draw_particles(world, moment, places, chosen(moment, view), arrived=fraction > 0.85)
    if side:
        _draw_close_up(canvas, side, moment, places, chosen(moment, view))


def _draw_heights(world: Canvas) -> None:
    """The bag as a contour map. As on the others, the deeper colour is the better place."""
    walls = BAG.inset(-8, 0).trim(bottom=-4)
    world.heat(np.linspace(0, 1, 64)[:, None], walls, (Tint("bag", 0.4), "bag", RAMP[0]))
    for height in range(100, RIM, 100):
        world.line([(walls.left, height), (walls.right, height)], CONTOUR, 2)
        world.text(str(height), (4, height), TICK, "muted", anchor="bottom left", offset=(0, 2))
    draw_bag(world, walls, filled=False)
    world.line([walls.at(0, 1), walls.at(1, 1)], "kraft", 3, dash=12)
    world.text("↑ higher is better", BAG.at(0.5, 0.1), SMALL, "muted")


def _draw_wakes(world: Canvas, moment: Now, places: Floats) -> None:
    """In the bag the whole flight shows. Over a map that would be a tangle, so only a tail."""
    state, heads = moment.state, places[:MOST_TAILS]
    if moment.params.goal == "escape":
        flown = state.trails[:-1] if state.update else state.trails
        paths = np.vstack([flown, places[None, :TRACKED]])
        world.lines(paths.swapaxes(0, 1), Tint(PARTICLE.colour, 0.7, "bag"), 2)
    elif state.update:
        tails = between(heads, moment.before.positions[:MOST_TAILS, :2], 0.3)
        world.lines(np.stack([tails, heads], axis=1), FAINT, 4)


def _draw_particles(
    world: Canvas, moment: Now, places: Floats, particle: int, arrived: bool
) -> None:
    size = 20 if len(places) <= 100 else 11 if len(places) <= 2000 else 3
    world.marks(places, PARTICLE.colour, size, halo="card" if size > 3 else None)
    if pulls := pulls_on(particle, moment):
        draw_arrows(world.clipped(), np.tile(pulls.origin, (3, 1)), pulls.arrows)
        world.marks(pulls.origin, "muted", 12)
    known = moment.state if arrived else moment.before
    draw_bests(world, known.bests[particle, :2], known.bests[known.best_costs.argmin(), :2])
    world.marks(places[particle], "ink", 38, "ring")


def _draw_close_up(canvas: Canvas, box: Box, moment: Now, places: Floats, particle: int) -> None:
    draw_card(canvas, box)
    foot, room = heading(
        canvas, box.inset(22, 14), f"Particle {particle + 1}, close up"
    ).cut_bottom(66, gap=8)
    pulls, ground = pulls_on(particle, moment), moment.params.landscape
    width = ground.high - ground.low
    frame = pulls.frame(moment.params) if pulls else Box.centred(places[particle], width, width)
    world = canvas.world(frame, room).clipped()
    world.marks(places[:MOST_TAILS], FAINT, 14)
    if pulls:
        world.line([pulls.origin, pulls.landing], "muted", 3, dash=8)
        draw_bests(world, pulls.own_best, pulls.swarm_best)
        world.marks(pulls.origin, "muted", 12)
    world.marks(places[particle], PARTICLE.colour, 22, halo="card")
    world.marks(places[particle], "ink", 38, "ring")
    if pulls:
        draw_arrows(world, pulls.chain[:3], pulls.arrows, named=True)
    words = "Three pulls add up to its step." if pulls else "Three pulls will make its step."
    if pulls and pulls.stopped:
        words = "A wall cuts its step short."
    across = f"This view is {number(world.box.width, 2)} across."
    canvas.paragraph(f"{words}\n{across}", foot, SMALL, "muted")
