"""HashLife: work out each different square's future once, and look it up ever after.

Nothing travels faster than a cell a generation, so a square of side 4n fixes its middle half for
the next n generations, whatever lies round it. That future is made of the futures of smaller
squares. A square twice as wide sees twice as far, so a trillion generations take forty levels.

After Gosper, Exploiting regularities in large cellular spaces, Physica D 10, 1984.
"""

import logging
from dataclasses import dataclass

from sandbox.core.errors import InputError
from sandbox.core.tasks import check_cancelled
from sandbox.kernels.life import circuit, squares
from sandbox.kernels.life.circuit import Circuit
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.rules import Rule
from sandbox.kernels.life.squares import (
    LEAF,
    LEAF_BITS,
    ROW,
    SIDE,
    Square,
    futures,
    join,
    middle,
    nine_subsquares,
    padded,
)

MOST_SWEEPS = 4  # of full tables in one leap, before it is given up as hopeless
PATIENCE = 20_000  # futures in one leap, or about two seconds, before the user is warned
FOURS = (0, 1, 3, 4), (1, 2, 4, 5), (3, 4, 6, 7), (4, 5, 7, 8)  # the corners of three by three
RING = ROW + 1  # the shift that takes a row off the top of four leaves, and a column off the left
UNSPOILT = [squares.corner(ROW - 2 * rings) for rings in range(SIDE // 2 + 1)]


@dataclass
class Work:
    """What one leap carries with it."""

    decide: Circuit
    answers: int = 0
    sweeps: int = 0


def leap(board: Quadtree, rule: Rule, power: int) -> Quadtree:
    """The board after 2^power generations."""
    squares.take_back()

    # Squares: one square holds everything, with room round it for all that may grow
    root = board.root
    while root.level <= power:
        root = padded(root)
    root = padded(padded(root))

    return board.holding(future(root, power, Work(circuit.wired_for(rule))))


def future(square: Square, power: int, work: Work) -> Square:
    """Its middle half after 2^power generations, which is a quarter of its side at most."""
    # Repeats: a square that has been met before, anywhere, costs one look-up
    if not square.alive:
        return square.quarters[0]
    question = square, power, work.decide
    if known := futures.get(question):
        return known

    # Future: the smallest squares are run by the rule itself
    if square.level == LEAF + 1:
        answer = _run(square, 2**power, work.decide)

    # Double: nine parts go half the way, and the four that they make go the rest
    else:
        if power == square.level - 2:
            power -= 1
            parts = [future(part, power, work) for part in nine_subsquares(square)]
        else:  # a shorter leap than it could make: the four go all the way
            parts = [middle(part) for part in nine_subsquares(square)]
        fours = [join(parts[a], parts[b], parts[c], parts[d]) for a, b, c, d in FOURS]
        answer = join(*[future(part, power, work) for part in fours])

    check_cancelled()  # one leap may take minutes
    _warn_if_long(work)
    _make_room(work)
    futures[question] = answer
    return answer


def _run(square: Square, generations: int, decide: Circuit) -> Square:
    """Each generation spoils the outermost ring of cells, which is then cut off."""
    bits = squares.bits_of(*square.quarters)
    earlier = bits
    for done in range(1, generations + 1):
        here = bits >> 1
        count = circuit.neighbours(bits, here, bits >> 2, _rows)
        bits = decide([here >> ROW, *count]) & UNSPOILT[done]
        if done % 2 == 0:
            if bits == earlier >> 2 * RING & UNSPOILT[done]:
                break  # all is still or blinking, so every second generation is this one
            earlier = bits
    return squares.leaf(bits >> (SIDE // 2 - done) * RING & LEAF_BITS)


def _rows(sides: int, threes: int) -> tuple[int, int, int]:
    return sides >> ROW, threes, threes >> 2 * ROW


def _warn_if_long(work: Work) -> None:
    """Nothing tells a slow leap from a hopeless one in advance, so the user may choose to wait."""
    work.answers += 1
    if work.answers == PATIENCE:
        logging.getLogger(__name__).warning(
            "This leap may take minutes, and may then be refused. "
            "To stop, press Ctrl+C in this terminal. A smaller leap is quicker."
        )


def _make_room(work: Work) -> None:
    if not squares.tables_are_full():
        return
    squares.free_unused()
    work.sweeps += 1
    if work.sweeps > MOST_SWEEPS:
        raise InputError(
            "This pattern does not repeat enough for such a long leap. Use a smaller leap."
        )
