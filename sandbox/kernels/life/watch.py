"""Tracking a board over time, to detect cycles and to tell the camera where to look.

Two earlier boards are kept to compare with. One is replaced often, to notice a short cycle soon.
The other is kept twice as long each time, so a cycle of any length is found (Brent's method).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Array
from sandbox.kernels.life import packed
from sandbox.kernels.life.grid import Grid
from sandbox.kernels.life.plane import Plane
from sandbox.kernels.life.quadtree import Quadtree

Packed = Grid | Plane
Board = Packed | Quadtree
Sides = tuple[float, ...]  # left, top, right, bottom

SOON, FIRST_LONG = 16, 256  # the generations for which each earlier board is kept
SMALL = 5000  # with more cells than this, only a cycle that does not move is detected
OUTLINE_INTERVAL = 8  # generations between measurements of a larger pattern's outline
SLACK = 4  # the camera's view may be this many cells too wide
EASE = 0.12  # the share of the remaining distance that the view moves in a generation


class Cycle(NamedTuple):
    period: int
    across: int = 0  # how far the pattern moves in one period
    down: int = 0


class EarlierBoard(NamedTuple):
    age: int  # generations since the tracking began
    board: Packed
    counts: tuple[int, ...]  # the bits set in each layer; if these differ, so do the boards


@dataclass(frozen=True)
class Tracker:
    age: int
    alive: int
    earlier: tuple[EarlierBoard, ...]
    outline: Sides  # the pattern's, when it was last measured
    camera_area: Sides  # where the camera looks; it follows the outline smoothly
    cycle: Cycle | None = None

    IDENTITY = "age alive earlier outline camera_area cycle"


def begin(board: Board) -> Tracker:
    if isinstance(board, Quadtree):
        return Tracker(0, board.root.alive, (), _sides(board), _sides(board))
    now = _earlier_board(0, board)
    return Tracker(0, _alive(now), (now, now), _sides(board), _sides(board))


def observe_leap(watch: Tracker, board: Quadtree, generations: int) -> Tracker:
    """Track a leap. Boards that are so far apart cannot show a period."""
    outline = _sides(board) if board.root.alive else watch.outline
    camera_area = (
        _follow(watch.camera_area, outline, EASE * generations)
        if EASE * generations < 1
        else outline
    )
    return Tracker(watch.age + generations, board.root.alive, (), outline, camera_area)


def observe(watch: Tracker, board: Packed, by_chance: bool = False) -> Tracker:
    """Track one generation. A board that repeats `by_chance` is not a cycle."""
    now = _earlier_board(watch.age + 1, board)
    alive = _alive(now)
    measures = alive and (alive <= SMALL or now.age % OUTLINE_INTERVAL == 0)
    outline = _sides(board) if measures else watch.outline
    camera_area = _follow(watch.camera_area, outline, EASE)
    if by_chance:
        now = now._replace(age=1)  # the tracking starts again
        return Tracker(now.age, alive, (now, now), outline, camera_area)
    cycles = (_cycle(then, now) for then in watch.earlier if then.counts == now.counts)
    if cycle := watch.cycle or next(filter(None, cycles), None):
        return Tracker(now.age, alive, (), outline, camera_area, cycle)
    recent, old = watch.earlier
    recent = now if now.age % SOON == 0 else recent
    old = now if now.age >= max(FIRST_LONG, 2 * old.age) else old
    return Tracker(now.age, alive, (recent, old), outline, camera_area)


def _earlier_board(age: int, board: Packed) -> EarlierBoard:
    return EarlierBoard(age, board, tuple(map(packed.count, board.layers)))


def _alive(sight: EarlierBoard) -> int:
    layers = sight.board.layers
    return sight.counts[0] if len(layers) == 1 else packed.count(packed.occupied(layers))


def _cycle(then: EarlierBoard, now: EarlierBoard) -> Cycle | None:
    before, after = then.board.area, now.board.area
    across, down = after.left - before.left, after.top - before.top
    if (before.width, before.height) != (after.width, after.height):
        return None
    if across == down == 0:
        same = all(map(np.array_equal, _in_use(then.board), _in_use(now.board)))
    elif same := sum(now.counts) <= SMALL:
        old = then.board.cells().moved(across, down).in_reading_order()
        new = now.board.cells().in_reading_order()
        same = np.array_equal([old.x, old.y, old.states], [new.x, new.y, new.states])
    return Cycle(now.age - then.age, across, down) if same else None


def _in_use(board: Packed) -> tuple[Array, ...]:
    """The arrays that decide whether two boards are equal, without the empty tiles."""
    if isinstance(board, Grid):
        return (board.layers,)
    used = board.layers.any(axis=(0, 1))
    return board.keys[used], board.layers[..., used]


def _sides(board: Board) -> Sides:
    area = board.area
    return area.left, area.top, area.right, area.bottom


def _follow(camera_area: Sides, outline: Sides, ease: float) -> Sides:
    """Move each side toward the outline, unless it is just outside. So a blinker moves nothing."""
    followed = []
    for side, goal, outward in zip(camera_area, outline, (-1, -1, 1, 1), strict=True):
        spare = (side - goal) * outward
        allowed = 0 if spare < 0 else SLACK if spare > SLACK else spare
        followed.append(side + ease * (allowed - spare) * outward)
    return tuple(followed)
