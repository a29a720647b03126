"""The viewport: the walker close up, its gait diagram, and the race."""

import numpy as np

from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Colour, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.walker import LEGS, RING, TEXTBOOK
from scenes.common.evolving import is_still
from scenes.common.headline import headline
from scenes.common.widgets import button
from scenes.walker.diagram import PUSHING, SPENT, draw_diagram
from scenes.walker.insect import CIRCLE, camera, draw_insect, draw_shadow
from scenes.walker.race import draw_race
from scenes.walker.shown import Now, Pause, Racer, choose_entrants, racers, shown_entrant, walk_time
from scenes.walker.skeleton import STANCE, Pose, pose
from scenes.walker.stride import Stride, tick

GAP = 14
LENS = camera(20, 46)
FLOOR = LENS[:2]
SEEN = Box(-14.5, -9, 14.5, 10.2)
GROUND = Tint("bag", 0.6)
TILE = 6
FAR = 42  # how far the floor is drawn, in tiles
JOINTS = np.array([[(-FAR, y), (FAR, y)] for y in range(-FAR, FAR + 1, TILE)])  # along the way
PRINTS = 4  # the footprints that each foot leaves


def draw_viewport(canvas: Canvas, moment: Now, view: View) -> None:
    shown = shown_entrant(moment, view)
    time = walk_time(moment, view)
    load = moment.params.load
    still = is_still(view) and Pause.of(view).tick < 0
    if still:
        time = shown.stride.mid_stride
    if view.compact:
        _draw_compact(canvas, shown, time, load)
        return
    close_up, card, race = _layout(canvas.box)
    draw_close_up(canvas.region(close_up), shown, time, load)
    draw_race(canvas.region(race), racers(moment, view), shown, None if still else time, load)

    draw_card(canvas, card)
    title, card = card.inset(16, 12).cut_top(38, gap=4)
    name = shown.stride.name.capitalize()
    canvas.text(name, title.at(0, 0.5), BODY + 2, anchor="left", bold=True, fit=title.width)
    if title.width > canvas.measure(f"{name} gait diagram", BODY + 2, bold=True):
        canvas.text("gait diagram", title.at(1, 0.5), SMALL, "muted", anchor="right")
    if canvas.buttons:
        buttons, card = card.cut_bottom(40, gap=12)
        _draw_buttons(canvas, buttons, own=shown != choose_entrants(moment)[0])
    draw_diagram(canvas.region(card), shown.stride, time)


def _layout(box: Box) -> list[Box]:
    if box.width < box.height:
        return box.rows(0.42, 0.38, 0.2, gap=GAP)
    if box.width > 2.2 * box.height:  # as a thumbnail is
        close_up, rest = box.columns(0.56, 0.44, gap=GAP)
        return [close_up, *rest.rows(0.62, 0.38, gap=GAP)]
    top, race = box.rows(0.7, 0.3, gap=GAP)
    return [*top.columns(0.63, 0.37, gap=GAP), race]


def _draw_buttons(canvas: Canvas, box: Box, own: bool) -> None:
    if own:
        enter, back = box.columns(1, 1, gap=8)
        button(canvas, enter, "let it breed", "enter")
        button(canvas, back, "champion", "lane", 0)
        return
    places = box.columns(*[len(name) + 2 for name in TEXTBOOK], gap=8)
    for index, (name, place) in enumerate(zip(TEXTBOOK, places, strict=True)):
        button(canvas, place, name, "textbook", index)


def draw_close_up(canvas: Canvas, entrant: Racer, time: float, load: int) -> None:
    stride = entrant.stride
    posed = pose(stride, time)
    title, rest = canvas.box.inset(20, 10).cut_top(44, gap=-10)
    world = _draw_walker(canvas, rest, entrant, time, load)

    above_knees = posed.legs[:3, 1] @ LENS + (0, 1.2)
    below_feet = posed.legs[3:, 2] @ LENS - (0, 1.4)
    for name, place in zip(LEGS, [*above_knees, *below_feet], strict=True):
        world.text(name, place, SMALL, "muted")
    speed = f"speed {number(stride.speed)}"
    room = title.width - canvas.measure(speed, LARGE, bold=True) - 20
    canvas.text(entrant.label, title.at(0, 0.5), LARGE, anchor="left", bold=True, fit=room)
    canvas.text(speed, title.at(1, 0.5), LARGE, "green", anchor="right", bold=True)


def _draw_compact(canvas: Canvas, entrant: Racer, time: float, load: int) -> None:
    stride = entrant.stride
    rest = headline(canvas, canvas.box, f"{stride.name.capitalize()}: speed {stride.speed:.2f}")
    ground = canvas.region(rest.cut_top(min(rest.height, rest.width))[0])
    _draw_walker(ground, ground.box, entrant, time, load)


def _draw_walker(canvas: Canvas, box: Box, entrant: Racer, time: float, load: int) -> Canvas:
    """In that box, on a floor that fills the canvas. Returns the world that it walks in."""
    stride = entrant.stride
    posed = pose(stride, time)
    canvas.rect(canvas.box, GROUND, radius=14)
    world = canvas.clipped(canvas.box.inset(4)).world(SEEN, box)
    _draw_floor(world, stride, time)
    draw_shadow(world, LENS, posed, Tint("kraft", 0.22, GROUND))
    _draw_support(world, stride, tick(time), posed)
    draw_insect(world, LENS, posed, entrant.colour, parcels=load - 3)
    return world


def _draw_support(world: Canvas, stride: Stride, tick: int, posed: Pose) -> None:
    """The polygon through the lowered feet, and a vertical line from the body."""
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
    across = JOINTS[..., ::-1] - (travelled % TILE, 0)
    world.lines(np.concatenate([JOINTS, across]) @ FLOOR, Tint("kraft", 0.2, GROUND), 1.4)
    latest = stride.footprints(time) - travelled
    for age in range(PRINTS, 0, -1):
        prints = STANCE.copy()
        prints[:, 0] += latest - age * stride.length
        fading = Tint("kraft", 0.55 * (1 - age / (PRINTS + 1)), GROUND)
        world.marks(prints @ FLOOR, fading, 0.6 / world.point[0])
