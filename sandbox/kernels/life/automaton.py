"""Conway's Game of Life and its relatives. All cells change at once, each by its eight neighbours:

    alive next  =  (neighbours = 3)  or  (alive now and neighbours = 2)

`plain` is that rule in a few lines of numpy, and `rules` has its relatives. `packed` does the same
for 64 cells at a time, on a finite `grid` or the infinite `plane`; `watch` notices cycles.

After Gardner, Mathematical Games, Scientific American, October 1970.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.kernels.life import packed, watch
from sandbox.kernels.life.cells import Cells
from sandbox.kernels.life.grid import Grid
from sandbox.kernels.life.params import Params
from sandbox.kernels.life.plane import Plane
from sandbox.kernels.life.rules import ALIVE, MOST_STATES, Rule
from sandbox.kernels.life.watch import Board, Watch

LONGEST_STROKE, WIDEST_BRUSH = 5000, 12  # cells


@dataclass(frozen=True)
class State:
    generation: int
    board: Board
    rule: Rule
    watch: Watch


def init(params: Params, rng: Generator) -> State:
    alive, bounds, rule = scatter(params, rng), params.bounds, params.law
    board: Board = Grid.of(alive, bounds.wraps) if bounds else Plane.of(alive)
    if not params.random:
        cells = params.first_cells()
        board = _limited(board, int(cells.states.max(initial=1)) + 1).put(cells)
    board = _limited(board, rule.states)
    return State(params.loaded.generation if params.loaded else 0, board, rule, watch.begin(board))


def step(state: State, params: Params, rng: Generator) -> State:
    state = under(state, params.law)
    board = state.board.step(state.rule)
    return State(state.generation + 1, board, state.rule, watch.observe(state.watch, board))


def scatter(params: Params, rng: Generator) -> Bools:
    """A soup tosses a coin for each cell. The bag gets an exact share, and none above it."""
    width, height = params.width, params.height
    if not params.random:
        return np.zeros(params.bounds[1::-1] if params.bounds else (1, 1), bool)
    if not params.bag:
        return rng.random((height, width), np.float32) < params.density
    inside = rng.permutation(np.arange(params.bag.size) < round(params.density * params.bag.size))
    return np.pad(inside.reshape(-1, width), ((height - params.bag.height, 0), (0, 0)))


def under(state: State, rule: Rule) -> State:
    """The rule may change mid-run. Cells in a state that the new one lacks then die."""
    if rule == state.rule:
        return state
    return _disturbed(replace(state, rule=rule), _limited(state.board, rule.states))


def _limited(board: Board, states: int) -> Board:
    return replace(board, layers=packed.limited(board.layers, states))


def _disturbed(state: State, board: Board) -> State:
    return replace(state, board=board, watch=watch.begin(board))


def metrics(state: State, params: Params) -> Metrics:
    state, bag = under(state, params.law), params.bag
    outside = state.watch.alive - int(np.count_nonzero(state.board.picture(bag))) if bag else None
    firing = tally(state.board, ALIVE) if state.rule.states > 2 else None
    return {"alive": state.watch.alive, "outside": outside, "firing": firing}


def done(state: State, params: Params) -> bool:
    return False


def result(state: State, params: Params) -> Result:
    state = under(state, params.law)
    states = {str(value): tally(state.board, value) for value in range(1, state.rule.states)}
    cycle = state.watch.cycle
    return {"rule": str(state.rule), "states": states, "period": cycle.period if cycle else None}


def tally(board: Board, value: int) -> int:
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
    return _disturbed(state, replace(state.board, layers=np.zeros_like(state.board.layers)))
