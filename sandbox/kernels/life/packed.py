"""The speed trick: a cell is one bit of a 64-bit word, so one instruction updates 64 cells.

A state is held in binary across several arrays of words, a layer for each digit. `circuit` counts
the neighbours; `grid` and `plane` lay the words out, for a finite world and for an infinite one.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import reduce
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Array, Ints
from sandbox.kernels.life import circuit
from sandbox.kernels.life.circuit import Words
from sandbox.kernels.life.rules import ALIVE, Rule

BITS = 64
BLOCK = 80_000  # the most words in a block, so that the adders' results stay in the cache
BUFFER = 512  # words

Counts = Iterator[tuple[slice, list[Words]]]  # for some columns: alive, and the count's digits


class Neighbourhood(NamedTuple):
    """The cells in state 1 with an extra row above and below, and that shifted to each side."""

    west: Words
    here: Words
    east: Words


def count_neighbours(around: Neighbourhood) -> Counts:
    """The counts are calculated when they are needed, one block of columns at a time."""
    rows, columns = around.here.shape
    stride = BLOCK // rows
    for start in range(0, columns, stride):
        block = slice(start, start + stride)
        west, here, east = (side[:, block] for side in around)
        yield block, [here[1:-1], *circuit.neighbours(west, here, east, _rows)]


def _rows(sides: Words, threes: Words) -> tuple[Words, Words, Words]:
    return sides[1:-1], threes[:-2], threes[2:]


def next_layers(layers: Words, counts: Counts, rule: Rule) -> Words:
    """The next state of each cell."""
    decide = circuit.circuit_for(rule)
    blocks = []
    with _small_buffer() if layers.shape[2] > BUFFER else nullcontext():
        for block, digits in counts:
            lives = decide(digits)
            if rule.states == 2:
                blocks.append(lives[None])
            elif rule.wired:
                blocks.append(np.array(_conduct(layers[..., block], lives)))
            else:
                blocks.append(np.array(_age(layers[..., block], lives, rule.states)))
    return blocks[0] if len(blocks) == 1 else np.concatenate(blocks, axis=2)


@contextmanager
def _small_buffer() -> Iterator[None]:
    """numpy copies rows that are not end to end, unless they are longer than its buffer."""
    with np.errstate():  # it restores the buffer's size too
        np.setbufsize(BUFFER)
        yield


def where(chosen: Words, these: Words, others: Words) -> Words:
    """Like `np.where`, for each bit."""
    return chosen & these | ~chosen & others


def _conduct(layers: Words, sparks: Words) -> list[Words]:
    """WireWorld in binary: head 01 → tail 10 → wire 11, and wire → head where it sparks."""
    low, high = layers
    return [high, (low | high) & ~(low & high & sparks)]


def _age(layers: Words, lives: Words, states: int) -> list[Words]:
    """A Generations rule: add one to each occupied cell that does not survive. The oldest die."""
    taken = occupied(layers)
    lives = lives & (in_state(layers, ALIVE) | ~taken)
    carry, lasts, aged = taken & ~lives, ~in_state(layers, states - 1), []
    for layer in layers:
        aged.append((layer ^ carry) & lasts)
        carry = carry & layer
    aged[0] |= lives
    return aged


def occupied(layers: Words) -> Words:
    return np.asarray(layers[0] if len(layers) == 1 else np.bitwise_or.reduce(layers))


def in_state(layers: Words, state: int) -> Words:
    if len(layers) == state == 1:
        return np.asarray(layers[0])
    digits = (layer if state >> place & 1 else ~layer for place, layer in enumerate(layers))
    return np.asarray(reduce(np.bitwise_and, digits))


def count(words: Words) -> int:
    return int(np.bitwise_count(words).sum(dtype=np.uint32))


def layer_count(states: int) -> int:
    """The number of layers that this many states need."""
    return (states - 1).bit_length()


def limit_states(layers: Words, states: int) -> Words:
    """The layers that this many states need. Cells in any higher state die."""
    kept = np.zeros((layer_count(states), *layers.shape[1:]), np.uint64)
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


def join_digits(digits: Sequence[Array]) -> Ints:
    """States from their unpacked digits, lowest first."""
    return reduce(lambda high, low: high + high + low, [d.view(np.uint8) for d in digits[::-1]])
