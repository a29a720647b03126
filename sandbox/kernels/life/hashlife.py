"""HashLife: calculate each different square's future once, and look it up from then on.

Nothing travels faster than a cell a generation, so a square of side 4n determines its middle half
for the next n generations, whatever is around it. That future is made of the futures of smaller
squares. A square twice as wide reaches twice as far into the future, so a trillion generations need
only forty levels.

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

MOST_SWEEPS = 4  # a leap is refused when it has filled the tables more often than this
FUTURES_BEFORE_WARNING = 10_000  # of squares above the smallest, which take a few seconds
FOURS = (0, 1, 3, 4), (1, 2, 4, 5), (3, 4, 6, 7), (4, 5, 7, 8)  # the 2 × 2 blocks of a 3 × 3
RING = ROW + 1  # the shift that removes the top row and the left column of four leaves
# When so many rings have been cut off, these cells are still known two generations later.
KNOWN_CELLS = [squares.corner(ROW - 2 * rings - 4) << 2 * RING for rings in range(SIDE // 2)]


@dataclass
class LeapContext:
    """The rule and the counters of one leap."""

    decide: Circuit
    answers: int = 0
    sweeps: int = 0


def leap(board: Quadtree, rule: Rule, power: int) -> Quadtree:
    """The board after 2^power generations."""
    squares.restore_used()

    # Squares: one square holds the whole pattern, with room around it for growth
    root = board.root
    while root.level <= power:
        root = padded(root)
    root = padded(padded(root))

    return board.holding(future(root, power, LeapContext(circuit.circuit_for(rule))))


def future(square: Square, power: int, work: LeapContext) -> Square:
    """A square's middle half after 2^power generations, which is at most a quarter of its side."""
    # Repeats: a square that has been seen before, anywhere, costs only one look-up
    if not square.alive:
        return square.quarters[0]
    question = square, power, work.decide
    if known := futures.get(question):
        return known

    # Future: the smallest squares are calculated with the rule itself
    if square.level == LEAF + 1:
        answer = _run(square, 2**power, work.decide)

    # Double: advance nine parts by half of the time, join them into four, and advance those
    else:
        if power == square.level - 2:
            power -= 1
            parts = [future(part, power, work) for part in nine_subsquares(square)]
        else:  # for a shorter leap, only the four are advanced
            parts = [middle(part) for part in nine_subsquares(square)]
        fours = [join(parts[a], parts[b], parts[c], parts[d]) for a, b, c, d in FOURS]
        answer = join(*[future(part, power, work) for part in fours])
        check_cancelled()  # one leap may take minutes
        _warn_if_long(work)
        _free_memory(work)

    futures[question] = answer
    return answer


def _run(square: Square, generations: int, decide: Circuit) -> Square:
    """In each generation the outermost ring of cells becomes unknown. Two are cut off at a time."""
    bits = earlier = squares.bits_of(*square.quarters)
    rings_cut = 0
    for done in range(1, generations + 1):
        count = circuit.neighbours(bits << 1, bits, bits >> 1, _rows)
        bits = decide((bits, *count))
        if done % 2 == 0:
            if not (bits ^ earlier) & KNOWN_CELLS[rings_cut]:
                break  # the pattern is still or has period 2, so it ends like this
            bits = earlier = (bits & KNOWN_CELLS[rings_cut]) >> 2 * RING
            rings_cut += 2
    return squares.leaf(bits >> (SIDE // 2 - rings_cut) * RING & LEAF_BITS)


def _rows(sides: int, threes: int) -> tuple[int, int, int]:
    return sides, threes << ROW, threes >> ROW


def _warn_if_long(work: LeapContext) -> None:
    """We cannot tell in advance whether a slow leap will succeed, so the user decides."""
    work.answers += 1
    if work.answers == FUTURES_BEFORE_WARNING:
        logging.getLogger(__name__).warning(
            "This leap may take minutes, and may then be refused. "
            "To stop, press Ctrl+C in this terminal. A smaller leap is quicker."
        )


def _free_memory(work: LeapContext) -> None:
    if not squares.tables_are_full():
        return
    squares.free_unused()
    work.sweeps += 1
    if work.sweeps > MOST_SWEEPS:
        raise InputError(
            "This pattern does not repeat enough for such a long leap. Use a smaller leap."
        )
