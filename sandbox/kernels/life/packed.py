"""The speed trick: a cell is one bit of a 64-bit word, so one instruction serves 64 cells.

A number is held in binary across several arrays of words, a layer for each digit. Neighbours are
then counted as a circuit would count them, by adders made of AND, OR and XOR, and the rule is a
truth table on the digits of the count. States beyond 0 and 1 take more layers in the same way.

`grid` and `plane` lay the words out, for a finite world and for an infinite one.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from sandbox.core.arrays import Array, Ints
from sandbox.kernels.life.rules import ALIVE, Rule

Words = NDArray[np.uint64]
Circuit = Callable[[Sequence[Words]], Words]

BITS = 64
BLOCK = 40_000  # words worked on at a time, so that the adders' results stay in the cache


def advance(layers: Words, west: Words, here: Words, east: Words, rule: Rule) -> Words:
    """The next generation. `here` marks the cells in state 1, with an extra row above and below;
    `west` and `east` mark those whose neighbour on that side is."""
    following, stride = np.empty_like(layers), BLOCK // len(here)
    decide = _circuit(_truth_table(rule))
    for start in range(0, here.shape[1], stride):
        block = np.s_[..., start : start + stride]
        alive = np.ascontiguousarray(here[block])
        count = _neighbours(west[block], alive, east[block])
        lives = decide([alive[1:-1], *count])
        if rule.states == 2:
            following[block] = lives
        elif rule.wired:
            following[block] = _conduct(layers[block], lives)
        else:
            following[block] = _age(layers[block], lives, rule.states)
    return following


def _neighbours(west: Words, here: Words, east: Words) -> tuple[Words, Words, Words, Words]:
    """The count's digits: ones, twos, fours and eights."""
    side_ones, side_twos = west ^ east, west & east
    row_ones, row_twos = side_ones ^ here, side_ones & here
    row_twos |= side_twos
    ones, carried = _add(side_ones[1:-1], row_ones[:-2], row_ones[2:])
    twos, fours = _add(side_twos[1:-1], row_twos[:-2], row_twos[2:])
    more_fours = twos & carried
    eights = fours & more_fours
    twos ^= carried
    fours ^= more_fours
    return ones, twos, fours, eights


def _add(total: Words, a: Words, b: Words) -> tuple[Words, Words]:
    """A full adder: the sum, which takes the place of `total`, and the carry."""
    carry = total & a
    total ^= a
    carry |= total & b
    total ^= b
    return total, carry


@lru_cache(64)
def _truth_table(rule: Rule) -> tuple[bool, ...]:
    """By count, then by being alive. Counts of 9 to 15 never occur: they copy 1 to 7, so that
    most rules need not look at the eights."""
    counts = *range(9), *range(1, 8)
    return tuple(count in wanted for count in counts for wanted in (rule.births, rule.survivals))


@lru_cache(1024)
def _circuit(table: tuple[bool, ...]) -> Circuit:
    """Split the table on its highest digit, and leave out each gate that changes nothing."""
    if len(set(table)) == 1:
        return lambda digits: np.array(2**BITS - 1 if table[0] else 0, np.uint64)
    place, half = len(table).bit_length() - 2, len(table) // 2
    if_clear, if_set = _circuit(table[:half]), _circuit(table[half:])
    if table == (False, True):
        return lambda digits: digits[place]
    if table[:half] == table[half:]:
        return if_clear
    if not any(table[:half]):
        return lambda digits: digits[place] & if_set(digits)
    if not any(table[half:]):
        return lambda digits: ~digits[place] & if_clear(digits)
    if all(table[half:]):
        return lambda digits: digits[place] | if_clear(digits)
    return lambda digits: (digits[place] & if_set(digits)) | (~digits[place] & if_clear(digits))


def _conduct(layers: Words, sparks: Words) -> list[Words]:
    """WireWorld in binary: head 01 → tail 10 → wire 11, and wire → head where it sparks."""
    low, high = layers
    return [high, (low | high) & ~(low & high & sparks)]


def _age(layers: Words, lives: Words, states: int) -> list[Words]:
    """Generations: add one to each occupied cell that does not live on; the oldest die."""
    taken = occupied(layers)
    lives = lives & (in_state(layers, ALIVE) | ~taken)
    carry, lasts, aged = taken & ~lives, ~in_state(layers, states - 1), []
    for layer in layers:
        aged.append((layer ^ carry) & lasts)
        carry = carry & layer
    aged[0] |= lives
    return aged


def occupied(layers: Words) -> Words:
    return np.asarray(reduce(np.bitwise_or, layers))


def in_state(layers: Words, state: int) -> Words:
    digits = (layer if state >> place & 1 else ~layer for place, layer in enumerate(layers))
    return np.asarray(reduce(np.bitwise_and, digits))


def count(words: Words) -> int:
    return int(np.bitwise_count(words).sum(dtype=np.uint32))


def depth(states: int) -> int:
    """The layers that so many states take."""
    return (states - 1).bit_length()


def limited(layers: Words, states: int) -> Words:
    """As deep as that many states need. Cells in any higher state die."""
    kept = np.zeros((depth(states), *layers.shape[1:]), np.uint64)
    kept[: len(layers)] = layers[: len(kept)]
    for state in range(states, 1 << len(layers)):
        kept &= ~in_state(layers, state)
    return kept


def write(layers: Words, row: Ints, column: Ints, bit: Ints, states: Ints) -> None:
    """Set the cell at each of those bits, in place. `layers` must be contiguous."""
    masks = np.uint64(1) << bit.astype(np.uint64)
    words = row * layers.shape[2] + column
    for place, layer in enumerate(layers.reshape(len(layers), -1)):
        on = (states >> place & 1).astype(bool)
        np.bitwise_and.at(layer, words[~on], ~masks[~on])
        np.bitwise_or.at(layer, words[on], masks[on])


def joined(digits: Sequence[Array]) -> Ints:
    """States from their unpacked digits, lowest first."""
    return reduce(lambda high, low: high + high + low, [d.view(np.uint8) for d in digits[::-1]])
