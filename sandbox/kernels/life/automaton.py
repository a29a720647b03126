"""Conway's Game of Life and its relatives. All cells change at once, each by its eight neighbours:

    alive next  =  (neighbours = 3)  or  (alive now and neighbours = 2)

`plain` is that rule in a few lines of numpy, and `rules` has its relatives. `packed` does the same
for 64 cells at a time, on a finite `grid` or the infinite `plane`; `watch` notices cycles.
`hashlife` leaps many generations at once, on a `quadtree`.

After Gardner, Mathematical Games, Scientific American, October 1970.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.kernels.life import hashlife, packed, squares, watch
from sandbox.kernels.life.cells import MOST_CELLS, NEARBY, REACH, Cells
from sandbox.kernels.life.grid import Grid
from sandbox.kernels.life.params import Params
from sandbox.kernels.life.plane import MOST_TILES, Plane
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.rules import ALIVE, MOST_STATES, Rule
from sandbox.kernels.life.watch import Board, Packed, Watch

LONGEST_STROKE, WIDEST_BRUSH = 5000, 12  # cells


@dataclass(frozen=True)
class State:
    generation: int
    board: Board
    rule: Rule
    watch: Watch


def init(params: Params, rng: Generator) -> State:
    pattern = params.loaded
    board = pattern.vast if pattern and pattern.vast else _first_board(params, rng)
    generation = pattern.generation if pattern else 0
    return ready(State(generation, board, params.law, watch.begin(board)), params)


def step(state: State, params: Params, rng: Generator) -> State:
    state = ready(state, params)
    board, rule = state.board, state.rule
    if isinstance(board, Quadtree):
        return leap(state, board, params.leap)

    # Neighbours: each cell sees only the eight around it
    around = board.neighbourhood()

    # Count: how many of those are alive, from 0 to 8
    counts = packed.count_neighbours(around)

    # Fate: in Life, 3 give birth, 2 or 3 let a cell survive, and all others die
    fates = packed.fates(board.layers, counts, rule)

    # Next: all change at the same instant, but for any that miss their turn
    by_chance = params.synchrony < 1
    if by_chance:
        fates = packed.where(turns(params, rng).layers, fates, board.layers)
    board = board.becoming(fates)

    return State(state.generation + 1, board, rule, watch.observe(state.watch, board, by_chance))


def leap(state: State, board: Quadtree, power: int) -> State:
    generations = 2**power
    board = hashlife.leap(board, state.rule, power)
    seen = watch.observe_leap(state.watch, board, generations)
    return State(state.generation + generations, board, state.rule, seen)


def turns(params: Params, rng: Generator) -> Grid:
    """The cells that take their turn in this generation."""
    assert params.bounds
    width, height, wraps = params.bounds
    return Grid.of(rng.random((height, width), np.float32) < params.synchrony, wraps)


def _first_board(params: Params, rng: Generator) -> Packed:
    alive = scatter(params, rng)
    board = Grid.of(alive, params.bounds.wraps) if params.bounds else Plane.of(alive)
    if not params.random:
        cells = params.first_cells()
        board = _limited(board, int(cells.states.max(initial=1)) + 1).put(cells)
    return _limited(board, params.law.states)


def scatter(params: Params, rng: Generator) -> Bools:
    """A soup tosses a coin for each cell. The bag gets an exact share, and none above it."""
    width, height = params.width, params.height
    if not params.random:
        return np.zeros(params.bounds[1::-1] if params.bounds else (1, 1), bool)
    if not params.bag:
        return rng.random((height, width), np.float32) < params.density
    inside = rng.permutation(np.arange(params.bag.size) < round(params.density * params.bag.size))
    return np.pad(inside.reshape(-1, width), ((height - params.bag.height, 0), (0, 0)))


def ready(state: State, params: Params) -> State:
    """Held as its next step needs: as a quadtree to leap, and otherwise in tiles if it fits."""
    state = under(state, params.law)
    board = state.board
    if params.leap and not isinstance(board, Quadtree):
        return _disturbed(state, Quadtree.blank().put(board.cells()))
    if not params.leap and isinstance(board, Quadtree) and _fits_tiles(board):
        return _disturbed(state, _tiled(board))
    return state


def under(state: State, rule: Rule) -> State:
    """The rule may change mid-run. Cells in a state that the new one lacks then die."""
    if rule == state.rule:
        return state
    board = state.board
    if isinstance(board, Quadtree) and rule.states > 2:
        if not _fits_tiles(board):
            raise InputError("The pattern has grown too large for a rule of more than two states.")
        board = _tiled(board)
    if not isinstance(board, Quadtree):
        board = _limited(board, rule.states)
    return _disturbed(replace(state, rule=rule), board)


def _fits_tiles(board: Quadtree) -> bool:
    """With room to spare, for the empty tiles round life and for it to grow."""
    listable = board.root.alive <= MOST_CELLS and NEARBY.grown(-REACH // 2).covers(board.area)
    return listable and squares.copies(board.root)[0].total() <= MOST_TILES // 4


def _tiled(board: Quadtree) -> Plane:
    return Plane.of(np.zeros((1, 1), bool)).put(board.cells())


def _limited(board: Packed, states: int) -> Packed:
    return replace(board, layers=packed.limited(board.layers, states))


def _disturbed(state: State, board: Board) -> State:
    return replace(state, board=board, watch=watch.begin(board))


def metrics(state: State, params: Params) -> Metrics:
    state, bag = under(state, params.law), params.bag
    outside = state.watch.alive - int(np.count_nonzero(state.board.picture(bag))) if bag else None
    firing = tally(state.board, ALIVE) if state.rule.states > 2 else None
    alive = state.watch.alive
    return {"alive": alive if alive < 2**63 else float(alive), "outside": outside, "firing": firing}


def done(state: State, params: Params) -> bool:
    return False


def result(state: State, params: Params) -> Result:
    state = under(state, params.law)
    states = {str(value): tally(state.board, value) for value in range(1, state.rule.states)}
    cycle = state.watch.cycle
    return {
        "rule": str(state.rule),
        "states": states,
        "period": cycle.period if cycle else None,
        "generation": state.generation,
    }


def tally(board: Board, value: int) -> int:
    if isinstance(board, Quadtree):
        return board.root.alive if value == ALIVE else 0
    return packed.count(packed.in_state(board.layers, value))


def draw(
    state: State,
    params: Params,
    rng: Generator,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    value: int = 1,
    radius: int = 0,
) -> State:
    """Set the cells along a line to `value`, or kill them if the rule has no such state."""
    length = max(abs(x1 - x0), abs(y1 - y0))
    if length > LONGEST_STROKE or not (0 <= radius <= WIDEST_BRUSH and 0 <= value < MOST_STATES):
        raise InputError(
            f"A stroke is at most {LONGEST_STROKE:,} cells long and {2 * WIDEST_BRUSH + 1} wide, "
            f"in a state from 0 to {MOST_STATES - 1}."
        )
    line = np.linspace((x0, y0), (x1, y1), length + 1).round().astype(int)
    brush = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1).T
    x, y = (line[:, None] + brush).reshape(-1, 2).T
    cells = Cells(x, y, np.full(len(x), value if value < params.law.states else 0, np.uint8))
    return place(state, params, cells[params.bounds.area.holds(x, y)] if params.bounds else cells)


def place(state: State, params: Params, cells: Cells) -> State:
    """Lay cells over the board. On a torus they wrap round."""
    state, bounds, area = under(state, params.law), params.bounds, cells.area
    if (highest := int(cells.states.max(initial=0))) >= state.rule.states:
        raise InputError(f"The rule {state.rule} has no state {highest}.")
    if bounds and (area.width > bounds.width or area.height > bounds.height):
        raise InputError(f"{area.width:,} × {area.height:,} cells do not fit on this grid.")
    if bounds and not (bounds.wraps or bounds.area.covers(area)):
        raise InputError("That would cross the wall.")
    return _disturbed(state, state.board.put(cells))


def clear(state: State, params: Params, rng: Generator) -> State:
    if isinstance(state.board, Quadtree):
        return _disturbed(state, Quadtree.blank())
    return _disturbed(state, replace(state.board, layers=np.zeros_like(state.board.layers)))
