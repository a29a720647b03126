"""Explain for a leap: the board cut into squares, how few differ, and how futures are built."""

from collections import Counter
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels.life import squares
from sandbox.kernels.life.cells import Area
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.squares import LEAF, SIDE, Square
from scenes.common.widgets import heading
from scenes.life.camera import camera
from scenes.life.far import draw_census
from scenes.life.futures import draw_cells
from scenes.life.look import Now, amount, area_of, box_of

ACROSS = 20  # squares on the stage, at most
TABLE, LINE = 390, 34  # points: across the table of sizes, and down one of its rows
LEAF_ROOM = 135  # points, for a small square and its number of copies
HUES: tuple[Colour, ...] = "orange", "green", "purple", "sky", "yellow", "red", "kraft"


class Cut(NamedTuple):
    """What the camera sees, in squares of one size."""

    level: int
    area: Area  # measured in those squares
    kinds: list[Square]
    places: Ints  # which kind is where

    @property
    def copies(self) -> Counter[int]:
        """Of each kind that has life in it."""
        return Counter(kind for kind in self.places.ravel().tolist() if self.kinds[kind].alive)

    @property
    def repetitive(self) -> bool:
        return self.copies.total() >= 2 * len(self.copies) > 0

    def box(self, row: int, column: int, wide: int = 1, high: int = 1) -> Box:
        place = self.area.left + column, self.area.top + row, wide, high
        return box_of(Area(*(number << self.level for number in place)))


def cut_of(board: Quadtree, moment: Now, view: View) -> Cut:
    seen = area_of(camera(moment, view))
    level = max(LEAF, ((max(seen.width, seen.height) - 1) // ACROSS).bit_length())
    area = seen.coarser(level)
    return Cut(level, area, *board.tiling(area, level))


def draw_squares(canvas: Canvas, board: Quadtree, cut: Cut, revealed: bool) -> None:
    table, main = canvas.box.inset(4).cut_right(TABLE, gap=24)
    if revealed and not cut.repetitive:
        _draw_leaves(canvas, main, copies_in(board)[0])
        _draw_table(canvas, table, board, LEAF, revealed)
    else:
        _draw_map(canvas, main, board, cut, revealed)
        _draw_table(canvas, table, board, cut.level, revealed)


def _draw_map(canvas: Canvas, box: Box, board: Quadtree, cut: Cut, lettered: bool) -> None:
    whole = cut.box(0, 0, cut.area.width, cut.area.height)
    world = canvas.world(whole, box).clipped(whole)
    world.zone("board", whole)
    world.rect(whole, "card")
    live = {place: int(kind) for place, kind in np.ndenumerate(cut.places) if cut.kinds[kind].alive}
    commonest = cut.copies.most_common(len(ascii_uppercase) if lettered else 0)
    ranks = {kind: rank for rank, (kind, copies) in enumerate(commonest) if copies > 1}
    repeated = [(cut.box(*place), ranks[kind]) for place, kind in live.items() if kind in ranks]
    for place, rank in repeated:
        world.rect(place, _tint(rank))
    draw_census(world, area_of(whole), board)
    _draw_quarters(world, cut, list(live))
    side = 24 * world.point[0]
    for place, rank in repeated:
        world.rect(Box.centred(place.centre, side, side), _tint(rank))
        if place.width >= side:
            world.text(ascii_uppercase[rank], place.centre, SMALL, bold=True, on=_tint(rank))
    world.rect(whole, None, outline="rule", width=2)


def _draw_leaves(canvas: Canvas, box: Box, copies: Counter[Square]) -> None:
    """The commonest of the smallest squares, each with its number of copies."""
    box = heading(canvas, box, f"Commonest {SIDE} × {SIDE} squares, with copies")
    columns = [1] * int(box.width // LEAF_ROOM)
    rows = box.rows(*[1] * max(1, int(box.height // LEAF_ROOM)))
    places = [place for row in rows for place in row.columns(*columns)]
    for place, (square, number) in zip(places, copies.most_common(len(places)), strict=False):
        label, above = place.cut_bottom(38)
        side = min(above.width - 16, above.height)
        draw_cells(canvas, Box.centred(above.centre, side, side), square, "ghost")
        canvas.text(f"× {amount(number, 6)}", label.at(0.5, 0.55), SMALL, fit=label.width - 6)


def _tint(rank: int) -> Colour:
    return Tint(HUES[rank % len(HUES)], 0.45, "card")


def _draw_quarters(world: Canvas, cut: Cut, live: list[tuple[int, ...]]) -> None:
    """Only a square with life in it is cut again."""
    crosses = []
    for up in range(1, ACROSS.bit_length() + 2):
        side = float(1 << cut.level + up)
        cells = {(cut.area.left + column >> up, cut.area.top + row >> up) for row, column in live}
        for x, y in sorted(cells):
            box = Box(x * side, -(y + 1) * side, (x + 1) * side, -y * side)
            crosses += [(box.at(0, 0.5), box.at(1, 0.5)), (box.at(0.5, 0), box.at(0.5, 1))]
            crosses += zip(box.corners, [*box.corners[1:], box.corners[0]], strict=True)
    world.lines(np.array(crosses).reshape(-1, 2, 2), "ghost", 1.5)


def _draw_table(canvas: Canvas, box: Box, board: Quadtree, shown: int, revealed: bool) -> None:
    box = heading(canvas, box, "All squares with life in them")
    levels = list(enumerate(copies_in(board), LEAF))
    every = -(-len(levels) // (int(box.height // LINE) - 1))  # of the levels, that fit
    rows = [("side", "how many", "different", False)]
    for level, copies in reversed(levels):
        if (level - shown) % every == 0:
            different = f"{len(copies):,}" if revealed else "?"
            rows.append(
                (amount(1 << level, 6), amount(copies.total(), 6), different, level == shown)
            )
    for index, (*words, lit) in enumerate(rows):
        line, box = box.cut_top(LINE)
        if lit:
            canvas.rect(line, "card", outline="ink", width=2, radius=8)
        colour: Colour = "ink" if index else "muted"
        for word, place in zip(words, line.inset(8, 0).columns(6, 7, 6), strict=True):
            at = place.at(1, 0.5)
            canvas.text(word, at, SMALL, colour, anchor="right", bold=lit, fit=place.width)


@lru_cache(1)
def copies_in(board: Quadtree) -> list[Counter[Square]]:
    return squares.copies(board.root)
