"""The champion balances in front of its generation, above the table that it uses."""

from typing import Literal

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.core.canvas import BODY, Anchor, Canvas
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels.pole import ANGLE, MOST_STEPS, X
from scenes.common.headline import headline
from scenes.pole import apparatus
from scenes.pole.episode import Episode, Now, shown_episode
from scenes.pole.table import box_mask, draw_table

WIDE = 2.8  # a viewport that is this many times as wide as it is tall has its table at the side
TABLE_WIDTH = 860
SHOVE_SHOWS = 14  # in steps
DOTS = 20  # to a row
PITCH = 13  # in points


def parts(area: Box) -> tuple[Box, Box]:
    """Of the viewport: the track's, and the table's."""
    if area.width > WIDE * area.height:
        table, track = area.cut_right(TABLE_WIDTH, gap=30)
        return track, table
    table, track = area.cut_bottom(min(max(area.height * 0.41, 296), 400), gap=12)
    return track, table


def draw(canvas: Canvas, moment: Now, view: View) -> None:
    episode = shown_episode(moment, view)
    champion = moment.state.champion
    boxes = episode.boxes
    track, table = parts(canvas.box)
    _draw_carts(apparatus.draw_track(canvas, track), episode, champion)

    start = f"start {episode.watched.start + 1} of {moment.params.starts}"
    step = _step(episode, view)
    draw_count(canvas, track, "left", f"step {step}", "fresh starts" if view.second else start)
    _draw_standing(canvas, track, episode.episodes_shown.fallen(episode.step) < 0)
    draw_table(canvas, table, champion, box_mask(boxes), None if episode.down else int(boxes[-1]))


def draw_compact(canvas: Canvas, moment: Now, view: View) -> None:
    episode = shown_episode(moment, view)
    up = episode.episodes_shown.fallen(episode.step) < 0
    words = f"Step {_step(episode, view)}: {up.sum()} of {len(up)} still up"
    track = headline(canvas, canvas.box, words)
    world = apparatus.draw_track(canvas, track, labelled=False)
    _draw_carts(world, episode, moment.state.champion)


def _step(episode: Episode, view: View) -> int:
    return min(int(episode.step), MOST_STEPS if view.second else episode.lasted)


def _draw_carts(world: Canvas, episode: Episode, champion: Ints) -> None:
    world.zone("track")
    carts = episode.carts
    fallen = episode.episodes_shown.fallen(episode.step)
    apparatus.draw_other_carts(world, carts[:, 1:], fallen[1:])
    apparatus.draw_cart(world, carts[:, 0], "red" if episode.down else "green")
    if not episode.down:
        apparatus.draw_push(world, carts[:, 0], champion[episode.boxes[-1]])
    _draw_shoves(world, episode)


def draw_count(
    canvas: Canvas, box: Box, side: Literal["left", "right"], figure: str, note: str
) -> None:
    """Draw a number in a top corner."""
    anchor: Anchor = "top left" if side == "left" else "top right"
    corner = box.trim(top=4).at(side == "right", 1)
    canvas.text(figure, corner, 38, anchor=anchor, bold=True, backing="paper")
    canvas.text(note, corner, BODY, "muted", anchor=anchor, offset=(0, -48), backing="paper")


def _draw_standing(canvas: Canvas, box: Box, up: Bools) -> None:
    """A dot for each cart, the first at the top left."""
    draw_count(canvas, box, "right", f"{up.sum()} of {len(up)}", "still up")
    row, column = np.divmod(np.arange(len(up)), DOTS)
    dots = np.column_stack([column - column.max() - 0.5, -row]) * PITCH + (box.right, box.top - 98)
    canvas.marks(dots[~up], "rule", 7)
    canvas.marks(dots[up], apparatus.GHOST, 11)
    canvas.marks(dots[:1], "green" if up[0] else "red", 12)


def _draw_shoves(world: Canvas, episode: Episode) -> None:
    cart = episode.carts[:, 0]
    x, y = apparatus.point_on_pole(world, cart[X], cart[ANGLE], 0.72)
    for shove in episode.shoves:
        if episode.step - abs(shove) < SHOVE_SHOWS:
            behind = -1 if shove > 0 else 1
            tail = x + behind * 0.7, y
            world.arrow(tail, (x + behind * 0.07, y), "red", 14)
