"""The bag with its bees, and beside it the height of each bee's food on the same scale."""

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.axes import TICK, tick_label, ticks
from sandbox.core.canvas import Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.kernels.bees import HEIGHT, HIVE, OUTSIDE, WIDTH, Params, State
from scenes.bees import flight
from scenes.bees.figures import APPEARANCES, FLOWER
from scenes.common.bag import draw_bag
from scenes.common.headline import headline
from scenes.common.motion import eased, interpolate, progress_within

Now = Moment[Params, State]
FLOOR = 122  # points under the bag, where the bees line up and meet
MOST_LINKS = 40  # the most meetings that are drawn


def draw_colony(canvas: Canvas, moment: Now, view: View) -> None:
    news = (
        eased(progress_within(view.fraction, 0.3, 0.8))
        if flight.is_meeting(moment)
        else view.fraction
    )
    foods = interpolate(moment.before.foods, moment.state.foods, news)
    known = moment.state if news > 0.5 else moment.before
    roles = known.roles
    top = float(np.linalg.norm([HEIGHT * 1.25, foods[:, 1].max() * 1.24], 4))  # a smooth maximum
    if view.compact:
        left = headline(canvas, canvas.box, _doing(moment).capitalize()).trim(100, 24, 20, 24)
    else:
        left, right = canvas.box.trim(76, FLOOR, 4, 40).columns(3, 2, gap=44)
        heights_plot = canvas.world(Box(-0.5, 0, len(roles) - 0.5, top), right, stretch=True)
        _draw_knowledge(heights_plot, moment, view, foods[:, 1], roles)
    field = canvas.world(Box(0, 0, WIDTH, top), left, stretch=True)

    for height in ticks(0, top, 6):
        field.text(tick_label(height), (0, height), TICK, "muted", anchor="right", offset=(-18, 0))
        field.line([(0, height), (WIDTH, height)], "rule", 1)
    if view.compact:
        field.line([(0, OUTSIDE), (WIDTH, OUTSIDE)], "kraft", 3, dash=10)
    draw_bag(field, Box(0, 0, WIDTH, HEIGHT))
    _draw_hive(field)
    _draw_field(field, moment, view, known.foods if flight.is_meeting(moment) else foods, roles)
    if not view.compact:
        field.text(_doing(moment), (WIDTH / 2, 0), bold=True, anchor="top", offset=(0, -40))
    field.zone("field")


def _draw_knowledge(
    heights_plot: Canvas, moment: Now, view: View, heights: Floats, roles: Ints
) -> None:
    box = heights_plot.box
    for height in ticks(0, box.top, 6):
        heights_plot.line([(box.left, height), (box.right, height)], "rule", 1)
    heights_plot.text(
        "What each bee knows", box.at(0.5, 1), bold=True, anchor="bottom", offset=(0, 8)
    )
    draw_food_heights(heights_plot, heights, roles, np.arange(len(roles)))
    if flight.is_meeting(moment):
        _draw_meetings(heights_plot, moment, progress_within(view.fraction, 0, 0.3))


def _doing(moment: Now) -> str:
    state = moment.before
    if state.phase == "swarming":
        return "the swarm"
    if state.phase == "foraging":
        doing = "searching"
    elif flight.is_meeting(moment):
        doing = "sharing the news" if moment.params.dance else "swapping roles"
    else:
        doing = "home to dance" if moment.params.dance else "home"
    return f"trip {state.dances + 1}: {doing}"


def _draw_field(field: Canvas, moment: Now, view: View, foods: Floats, roles: Ints) -> None:
    point = np.array(field.point)
    size = float(np.clip(215 / np.sqrt(len(roles)), 14, 60))
    now, margin = flight.places(moment, view), point * size / 2
    rooms = [
        flight.spacing_offsets(each, now, size, view.seconds)
        for each in (moment.before, moment.state)
    ]
    drawn = (
        now + interpolate(rooms[0], rooms[1], eased(progress_within(view.fraction, 0.5, 1))) * point
    )
    drawn = margin + np.abs(drawn - margin)  # a bee that would be in a wall is mirrored in it
    drawn[:, 0] = WIDTH - margin[0] - np.abs(WIDTH - margin[0] - drawn[:, 0])

    dancers = flight.dancing_bees(moment)
    course = (
        np.where(dancers[:, None], foods - drawn, flight.flight_directions(moment, now)) / point
    )
    facing = np.arctan2(course[:, 1], course[:, 0])
    pointing = np.flatnonzero(dancers)[-MOST_LINKS:]
    field.lines(np.stack([drawn, foods], axis=1)[pointing], Tint("purple", 0.5), 3)
    field.marks(np.unique(foods[(foods != HIVE).any(axis=1)], axis=0), "purple", 40, FLOWER)
    waggle = 0.4 * np.sin(view.seconds * 22 + np.arange(len(roles)))
    _draw_bees(field, drawn, roles, size, facing + waggle * dancers)


def _draw_hive(field: Canvas) -> None:
    """A straw hive: rings that narrow toward the top, and a door."""
    (across, up), x = field.point, float(HIVE[0])
    for coil, width in enumerate([96, 92, 80, 60, 32]):
        box = Box.centred((x, (13 + 15 * coil) * up), width * across, 18 * up)
        field.rect(box, Tint("orange", 0.6, "bag"), outline="kraft", radius=9)
    field.rect(
        Box.centred((x, 17 * up), 24 * across, 26 * up), Tint("ink", 0.7, "kraft"), radius=10
    )


def _draw_bees(canvas: Canvas, at: Floats, roles: Ints, size: float, facing: Floats) -> None:
    for role, (_, colour, figure) in enumerate(APPEARANCES):
        canvas.marks(at[roles == role], colour, size, figure, headings=facing[roles == role])


def draw_food_heights(
    heights_plot: Canvas, heights: Floats, roles: Ints, columns: Ints, largest: float = 38
) -> None:
    """A stem for each bee, as tall as its food is high."""
    box, room = heights_plot.box, 1 / heights_plot.point[0]
    tops = np.column_stack([columns, heights])
    roots = np.column_stack([columns, 0 * columns])
    thick = min(6, max(1, room / 3))
    size = min(largest, max(8, room * 1.05))
    for bee, height in tops.tolist():
        stem = Box(bee, 0, bee, height).inset(-thick / room / 2, 0)
        heights_plot.rect(stem, "green" if height > OUTSIDE else "ghost")
    heights_plot.line([(box.left, OUTSIDE), (box.right, OUTSIDE)], "kraft", 3, dash=10)
    heights_plot.marks(tops, "purple", size, FLOWER)
    line_up = roots - (0, largest * heights_plot.point[1])
    _draw_bees(heights_plot, line_up, roles, size * 1.15, np.full(len(roles), np.pi / 2))


def _draw_meetings(heights_plot: Canvas, moment: Now, share: float) -> None:
    """An arc under the line-up joins each bee to the one it met, in green if either learned."""
    state, learned = moment.state, moment.state.foods[:, 1] > moment.before.foods[:, 1]
    assert state.partners is not None
    others = state.partners[:MOST_LINKS, None]
    bees, along = np.arange(len(others))[:, None], np.linspace(0, np.pi * share, 16)
    x = bees + (others - bees) * (1 - np.cos(along)) / 2
    depth = 60 * (np.abs(others - bees) / len(state.roles)) ** 0.7 * np.sin(along)
    arcs = np.stack([x, (-60 - depth) * heights_plot.point[1]], axis=2)
    useful = (learned[bees] | learned[others]).ravel()
    heights_plot.lines(arcs[~useful], "ghost", 3)
    heights_plot.lines(arcs[useful], "green", 3)
