"""The rule as a logic circuit, which updates as many cells at once as a number has bits.

Neighbours are counted by adders made of AND, OR and XOR, and the rule is a truth table on the
binary digits of the count. The bits may be numpy's 64-bit words or one long Python integer.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from operator import and_, iand, ior, itemgetter, ixor, or_, xor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sandbox.kernels.life.rules import Rule

Words = NDArray[np.uint64]
Bits = TypeVar("Bits", Words, int)
Circuit = Callable[[Sequence[Any]], Any]  # from alive and the count's digits to alive next
Operator = Callable[[Any, Any], Any]

IN_PLACE: dict[Operator, Operator] = {and_: iand, or_: ior, xor: ixor}


def neighbours(
    west: Bits, here: Bits, east: Bits, rows: Callable[[Bits, Bits], tuple[Bits, Bits, Bits]]
) -> tuple[Bits, Bits, Bits, Bits]:
    """The number of neighbours, as the digits that `_count` adds up.

    `rows` shifts the sums of each row, so that those beside, above and below a cell line up.
    `west` is overwritten, which keeps the work in the processor's cache.
    """
    side_twos = west & east
    side_ones = west
    side_ones ^= east
    row_ones = side_ones ^ here
    row_twos = side_ones & here
    row_twos |= side_twos
    ones, carried = _add(rows(side_ones, row_ones))
    carried ^= ones
    twos, differ = _add(rows(side_twos, row_twos))
    twos ^= carried
    differ ^= carried  # with `twos`, it is now set exactly when there are 2 or 3 neighbours
    return ones, carried, twos, differ


def _count(ones: int, carried: int, twos: int, differ: int) -> int:
    """If adding the carry cleared the twos, there is another four. Life need not work that out."""
    fours = twos ^ differ
    return ones + 2 * twos + 4 * fours + 4 * (carried and not twos)


def _add(terms: tuple[Bits, Bits, Bits]) -> tuple[Bits, Bits]:
    """The sum of three bits, which overwrites the first, and whether they differ.

    The XOR of those two results is the carry.
    """
    total, a, b = terms
    total ^= a
    differ = a ^ b
    differ |= total
    total ^= b
    return total, differ


@lru_cache(64)
def circuit_for(rule: Rule) -> Circuit:
    """The circuit of a rule. Its truth table is ordered by the digits, then by being alive."""
    counts = [_count(*digits[::-1]) for digits in product((0, 1), repeat=4)]
    return _gates(tuple(n in wanted for n in counts for wanted in (rule.births, rule.survivals)))


@lru_cache(1024)
def _gates(table: tuple[bool, ...]) -> Circuit:
    """Split the table on its highest digit, and leave out each gate that changes nothing."""
    if all(table):
        return lambda digits: digits[0] | ~digits[0]
    if not any(table):
        return lambda digits: digits[0] & 0
    place = len(table).bit_length() - 2
    half = len(table) // 2
    if_clear, if_set = _gates(table[:half]), _gates(table[half:])
    if table == (False, True):
        return itemgetter(place)
    if table[:half] == table[half:]:
        return if_clear
    if not any(table[:half]):
        return _gate(and_, if_set, place)
    if not any(table[half:]):
        return _gate(xor, _gate(or_, if_clear, place), place)  # "and not", since ~ is slow
    if all(table[half:]):
        return _gate(or_, if_clear, place)
    return lambda digits: (digits[place] & if_set(digits)) | (~digits[place] & if_clear(digits))


def _gate(operator: Operator, circuit: Circuit, place: int) -> Circuit:
    """Combine a circuit's result with a digit. It overwrites the result, unless that is a digit."""
    if not isinstance(circuit, itemgetter):
        operator = IN_PLACE[operator]
    return lambda digits: operator(circuit(digits), digits[place])
