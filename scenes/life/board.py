"""The board at any zoom: cell by cell when near, and by the block when far."""

import math
from dataclasses import dataclass, replace

import numpy as np

from sandbox.core.arrays import Array, Ints
from sandbox.core.canvas import BODY, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import Choices, View
from sandbox.kernels.life import State, packed
from sandbox.kernels.life.cells import REACH, Area
from sandbox.kernels.life.grid import Grid
from sandbox.kernels.life.plane import Plane
from sandbox.kernels.life.rules import ALIVE
from sandbox.kernels.life.watch import Board
from scenes.common.bag import WALL, draw_bag
from scenes.common.motion import between, during
from scenes.life.look import LINES, Now, box_of, cell_at, colours, present, shade, showpiece
from scenes.life.presets import FRAMES, LABELS

NEAREST = 6  # cells across the stage
NEAR = 3  # points; cells smaller than this are drawn by the block
RULED = 9  # points; cells this large have lines between them
SPARSE, FEW = 5000, 800  # blocks; when no more are occupied, each is drawn large enough to see
LEVELS = 8


def furthest(board: Board) -> float:
    """How many cells across the stage may be."""
    return 4 * max(*board.bounds[:2], 20) if isinstance(board, Grid) else 4 * REACH


@dataclass(frozen=True)
class Framing(Choices):
    whole: bool = False  # all of the pattern, not only the part that its preset shows off


def camera(moment: Now, view: View) -> Box:
    """The one that was set by hand, or else one that shows everything."""
    board, watch = moment.state.board, moment.state.watch
    if view.camera:
        x, y = np.clip(view.camera.centre, -REACH, REACH).tolist()
        size = np.clip([view.camera.width, view.camera.height], NEAREST / 2, furthest(board))
        return Box.centred((x, y), *size.tolist())
    if isinstance(board, Grid):
        return box_of(board.area).inset(-0.019 * max(board.bounds[:2]))
    before = moment.before.watch.gaze if watch.age else watch.gaze
    left, top, right, bottom = between(np.array(before), np.array(watch.gaze), view.fraction)
    box = Box(left, -bottom, right, -top)
    if (frame := FRAMES.get(showpiece(moment.params))) and not Framing.of(view).whole:
        edge = box_of(frame)
        box = Box.around(np.clip(box.corners, edge[:2], edge[2:]))
    box = box.inset(-4 - 0.03 * max(box.width, box.height))
    return box.union(Box.centred(box.centre, 24, 20))


def draw_board(world: Canvas, moment: Now, view: View) -> None:
    state, params = present(moment), moment.params
    board, size = state.board, 1 / world.point[0]
    (left, top), (right, bottom) = cell_at(*world.box.at(0, 1)), cell_at(*world.box.at(1, 0))
    seen = Area.between(left, top, right + 1, bottom + 1)
    field = seen.overlap(board.area) if isinstance(board, Grid) else seen
    if size >= NEAR:
        _draw_near(world, field, state, moment, view.fraction)
    else:
        world.rect(box_of(field), "card")
        if params.bag:
            world.rect(box_of(params.bag), "bag")
        _draw_far(world, seen.overlap(board.area), state)
    _draw_edges(world, board)
    if params.bag:
        wall = WALL / 2 * world.point[0]
        draw_bag(world, box_of(params.bag).trim(-wall, -wall, -wall), filled=False)
    for words, x, y in LABELS.get(showpiece(params), ()) if size >= 11 else ():
        if world.box.inset(world.measure(words, BODY, bold=True) / 2 / size, 1).contains(x, -y):
            world.text(words, (x + 0.5, -y - 0.5), BODY, bold=True, on="card")
    if state.watch.alive and not seen.overlap(board.area).size:
        words = "The pattern is out of sight. Z brings it back."
        world.text(words, world.box.centre, BODY, "muted", backing="card")


def _draw_near(world: Canvas, area: Area, state: State, moment: Now, fraction: float) -> None:
    if not area.size:
        return
    states, bag = state.board.picture(area), moment.params.bag
    if state.rule.states > 2:
        codes, palette = shade(states, state.rule), colours(state.rule)
    else:
        was = moment.before.board.picture(area) == ALIVE if state.watch.age else states
        codes, palette = 2 * states + was, _changing("green" if bag else "blue", "card", fraction)
        palette += _changing("blue", "bag", fraction)
        if bag:
            y, x = np.ogrid[area.top : area.bottom, area.left : area.right]
            codes += np.uint8(4) * bag.holds(x, y)
    if world.point[0] > 1 / RULED:
        world.cells(codes[::-1], box_of(area), palette)
        return
    world.rect(box_of(area), LINES)
    if bag and state.rule.states == 2:
        world.rect(box_of(area.overlap(bag)), Tint("kraft", 0.16, "bag"))
    world.cells(codes[::-1], box_of(area), [*palette, None], gap=1.4)


def _changing(colour: Colour, ground: Colour, fraction: float) -> list[Colour]:
    """Dead, just died, newborn and surviving: the change fades in over the step."""
    share = during(fraction, 0, 0.6)
    return [ground, Tint(colour, 1 - 0.84 * share, ground), Tint(colour, share, ground), colour]


def _draw_far(world: Canvas, area: Area, state: State) -> None:
    """A block with one live cell is plain to see, and a fuller one is darker."""
    if not area.size:
        return
    block = math.ceil(world.point[0])
    block += -block % 8 if block > 4 else 0
    if isinstance(state.board, Plane):  # so that blocks stay put as the pattern grows
        area = Area.between(
            area.left // block * block, area.top // block * block, area.right, area.bottom
        )
    passes: list[tuple[packed.Words, Colour]] = [
        (packed.in_state(state.board.layers, ALIVE), "blue")
    ]
    if state.rule.states > 2:
        others: Colour = "kraft" if state.rule.wired else "orange"
        passes.insert(0, (packed.occupied(state.board.layers), others))
    for words, colour in passes:
        counts = census(replace(state.board, layers=words[None]), area, block)
        covered = area._replace(width=counts.shape[1] * block, height=len(counts) * block)
        if (blocks := np.count_nonzero(counts)) <= SPARSE:
            down, across = np.divmod(np.flatnonzero(counts != 0), counts.shape[1])
            x, y = area.left + (across + 0.5) * block, area.top + (down + 0.5) * block
            world.marks(np.column_stack([x, -y]), colour, 5 if blocks <= FEW else NEAR)
        else:
            shares = np.linspace(1, 0.55, min(block, LEVELS))[::-1].tolist()
            tints = [Tint(colour, share, "card") for share in shares]
            world.cells(np.minimum(counts, len(tints))[::-1], box_of(covered), [None, *tints])


def census(board: Board, area: Area, block: int) -> Ints:
    """How full each block of an area is: 0 only where it is empty, and `block` or more if full."""
    if isinstance(board, Grid):  # columns merge while still packed, so there is less to unpack
        words = board.layers[..., area.left - board.area.left :][..., : area.width]
        merged = _merged(words.T, block, np.bitwise_or).T
        narrow = Grid(merged, board.bounds._replace(width=merged.shape[2]))
        picture = narrow.picture(narrow.area._replace(top=area.top, height=area.height))
        return _merged(picture, block, np.add)
    if block % 8 == 0:
        x, y, crowds = board.crowds()
        seen = area.holds(x, y)
        rows, columns = -(-area.height // block), -(-area.width // block)
        places = (y[seen] - area.top) // block * columns + (x[seen] - area.left) // block
        return np.bincount(places, crowds[seen], rows * columns).astype(int).reshape(rows, columns)
    return _merged(_merged(board.picture(area), block, np.add).T, block, np.add).T


def _merged(rows: Array, block: int, merge: np.ufunc) -> Array:
    """Each so many rows as one."""
    total = rows[::block].copy("K")
    for offset in range(1, block):
        part = rows[offset::block]
        merge(total[: len(part)], part, out=total[: len(part)])
    return total


def _draw_edges(world: Canvas, board: Board) -> None:
    """Walls are solid and a torus's seam is dashed."""
    if isinstance(board, Plane):
        world.rect(world.box, None, outline="rule", width=2)
        return
    edge = box_of(board.area).inset(-4 * world.point[0])
    if board.bounds.wraps:
        world.line([*edge.corners, edge.corners[0]], "muted", 3, dash=14)
    else:
        world.rect(edge.inset(-world.point[0]), None, outline="ink", width=5)
