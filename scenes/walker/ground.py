"""The walker close up, over its support polygon, on a floor that slides by."""

import numpy as np

from sandbox.core.canvas import LARGE, SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.words import number
from sandbox.kernels.walker.walking import LEGS, RING
from scenes.walker.cast import Entrant
from scenes.walker.diagram import PUSHING, SPENT
from scenes.walker.insect import CIRCLE, camera, draw_insect, draw_shadow
from scenes.walker.skeleton import STANCE, Pose, pose
from scenes.walker.stride import Stride, tick

LENS = camera(20, 46)
FLOOR = LENS[:2]
SEEN = Box(-14.5, -9, 14.5, 10.2)
GROUND = Tint("bag", 0.6)
TILE = 6
FAR = 42  # to which the floor is drawn, in whole tiles
PRINTS = 4  # that each foot leaves behind it


def draw_close_up(canvas: Canvas, entrant: Entrant, time: float, load: int) -> None:
    stride = entrant.stride
    posed = pose(stride, time)
    canvas.rect(canvas.box, GROUND, radius=14)
    title, rest = canvas.box.inset(20, 10).cut_top(44, gap=-10)
    world = canvas.clipped(canvas.box.inset(4)).world(SEEN, rest)
    _draw_floor(world, stride, time)
    draw_shadow(world, LENS, posed, Tint("kraft", 0.22, GROUND))
    _draw_support(world, stride, tick(time), posed)
    draw_insect(world, LENS, posed, entrant.colour, parcels=load - 3)

    above_knees = posed.legs[:3, 1] @ LENS + (0, 1.2)
    below_feet = posed.legs[3:, 2] @ LENS - (0, 1.4)
    for name, place in zip(LEGS, [*above_knees, *below_feet], strict=True):
        world.text(name, place, SMALL, "muted")
    speed = f"speed {number(stride.speed)}"
    room = title.width - canvas.measure(speed, LARGE, bold=True) - 20
    canvas.text(entrant.label, title.at(0, 0.5), LARGE, anchor="left", bold=True, fit=room)
    canvas.text(speed, title.at(1, 0.5), LARGE, "green", anchor="right", bold=True)


def _draw_support(world: Canvas, stride: Stride, tick: int, posed: Pose) -> None:
    """The polygon through the lowered feet, and a plumb line from the body."""
    feet = posed.legs[:, 2, :2] @ FLOOR
    lowered = [leg for leg in RING if not posed.up[leg]]
    tone: Colour = "green" if stride.standing[tick] else "red"
    world.polygon(feet[lowered], tone, alpha=0.26)
    world.line(feet[lowered + lowered[:1]], tone, 4)
    for leg in lowered:
        pad = PUSHING if stride.pushing[tick, leg] else SPENT
        world.polygon(feet[leg] + 0.85 * CIRCLE[::2] @ FLOOR, pad)
    world.line([np.zeros(2), posed.centre @ LENS], tone, 3, dash=7)
    world.marks([(0, 0)], tone, 14)


def _draw_floor(world: Canvas, stride: Stride, time: float) -> None:
    travelled = float(stride.travelled(time))
    joints = np.arange(-FAR, FAR + 1, TILE)
    along = np.array([[(-FAR, y), (FAR, y)] for y in joints])
    across = along[..., ::-1] - (travelled % TILE, 0)
    world.lines(np.concatenate([along, across]) @ FLOOR, Tint("kraft", 0.2, GROUND), 1.4)
    for age in range(PRINTS, 0, -1):
        prints = STANCE.copy()
        prints[:, 0] += stride.footprints(time) - age * stride.length - travelled
        fading = Tint("kraft", 0.55 * (1 - age / (PRINTS + 1)), GROUND)
        world.marks(prints @ FLOOR, fading, 0.6 / world.point[0])
