"""Langton's ant: two rules make ten thousand moves of chaos, and then a highway.

The ant turns as the colour under it says, moves that cell on to the next colour, and steps ahead:

    heading ← heading ± 90°, by turns[colour]        colour ← (colour + 1) mod len(turns)

After Langton, Studying Artificial Life with Cellular Automata (1986), and, for more colours,
Gale, Propp, Sutherland and Troubetzkoy, Further Travels with My Ant (1995).
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Ints
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, param
from sandbox.kernels.langton.plane import Cell, Plane

AHEAD = (1, 0), (0, 1), (-1, 0), (0, -1)  # by heading, in quarter turns from east
NORTH = 1
TURN = {"L": 1, "R": -1}
MOST_COLOURS = 12
RECALLED = 1024  # moves
PROOF = 208  # moves that must repeat earlier ones before a path counts as a highway


@dataclass(frozen=True)
class Params(Parameters):
    turns: str = param("RL", "Turns", "R or L for each colour, the blank one first")

    def check(self) -> None:
        if not (2 <= len(self.turns) <= MOST_COLOURS and set(self.turns.upper()) <= TURN.keys()):
            wanted = f"2 to {MOST_COLOURS} letters, each L or R"
            raise InputError(f"turns must be {wanted}, not {self.turns[:40]!r}.")


@dataclass(frozen=True)
class State:
    moves: int
    plane: Plane
    ant: Cell
    heading: int
    recent: bytes = b""  # the headings of the last moves


@dataclass(frozen=True)
class Highway:
    period: int  # moves
    shift: Cell  # how far they take the ant


def init(params: Params, rng: Generator) -> State:
    return State(0, Plane(), (0, 0), NORTH)


def step(state: State, params: Params, rng: Generator) -> State:
    # Look: at the one cell under the ant
    colour = state.plane[state.ant]

    # Turn: a quarter to the left or the right, as that colour's letter says
    letter = params.turns[colour].upper()
    heading = (state.heading + TURN[letter]) % 4

    # Paint: the cell takes the next colour
    plane = state.plane.painted(state.ant, (colour + 1) % len(params.turns))

    # Step: one cell ahead
    x, y = state.ant
    across, up = AHEAD[heading]
    ant = x + across, y + up

    recent = (state.recent + bytes([heading]))[-RECALLED:]
    return State(state.moves + 1, plane, ant, heading, recent)


def trail(state: State) -> Ints:
    """The cells that the ant recalls, from where it stands backwards."""
    strides = np.array(AHEAD)[np.frombuffer(state.recent, np.uint8)[::-1]]
    return np.asarray(state.ant - np.cumsum(np.vstack([(0, 0), strides]), axis=0))


def highway(state: State) -> Highway | None:
    """The ant is on one when its moves repeat and carry it through open country."""
    recent = state.recent[-2 * PROOF :]
    period = PROOF - recent.rfind(recent[PROOF:], 0, -1)
    if len(recent) < 2 * PROOF or period > PROOF:
        return None
    across, up = (state.ant - trail(state)[period]).tolist()
    if not (across or up):
        return None
    ways = np.array([(across, up), (-up, across), (up, -across)])  # ahead, left and right
    lookouts = state.ant + 12 * ways // np.abs(ways).max()
    if any(state.plane.window(x - 3, y - 3, 7, 7).any() for x, y in lookouts.tolist()):
        return None
    return Highway(period, (across, up))


def metrics(state: State, params: Params) -> Metrics:
    return {"coloured": state.plane.coloured}


def done(state: State, params: Params) -> bool:
    return state.plane.full


def result(state: State, params: Params) -> Result:
    road = highway(state)
    return {"ant": list(state.ant), "highway": road.period if road else None}


def paint(state: State, params: Params, rng: Generator, x: int, y: int, colour: int) -> State:
    """Colour a cell by hand."""
    return replace(state, plane=state.plane.painted((x, y), colour % len(params.turns)))
