"""A speed trick: every match at once. It is `rules.match`, with arrays in place of numbers.

All the genomes lie end to end in one table, so a player's move is the entry at its offset plus its
history, and one round of every match is one look-up. Only defections are counted during play,
because they give the counts of all four kinds of game.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Bools, Floats, Ints
from sandbox.kernels.dilemma.rules import GENES, HISTORIES, opening_history


def round_robin(genomes: Bools, rounds: int, noise: float, rng: Generator) -> Floats:
    """Each player's share of CC, CD, DC and DD games against everyone, itself included."""
    pairs = np.array(np.triu_indices(len(genomes)))
    tallies = play(genomes, pairs, noisy_moves(pairs.shape, rounds, noise, rng))
    weight = np.where(pairs[0] == pairs[1], 0.5, 1)  # a match against itself is counted twice
    totals = [np.bincount(pairs.ravel(), (tally * weight).ravel()) for tally in tallies]
    return np.column_stack(totals) / (len(genomes) * rounds)


def play_opponents(
    genomes: Bools, opponents: Bools, rounds: int, noise: float, rng: Generator
) -> Floats:
    """Each player's share of the four games against these opponents."""
    pairs = np.indices((len(genomes), len(opponents))).reshape(2, -1)
    pairs[1] += len(genomes)
    tallies = play(
        np.vstack([genomes, opponents]), pairs, noisy_moves(pairs.shape, rounds, noise, rng)
    )
    totals = tallies[:, 0].reshape(4, len(genomes), -1).sum(axis=2)
    return np.asarray(totals.T / (len(opponents) * rounds))


def noisy_moves(
    shape: tuple[int, ...], rounds: int, noise: float, rng: Generator
) -> Iterator[Bools]:
    """For each round, the moves that noise reverses."""
    none = np.zeros(shape, bool)
    return (rng.random(shape, np.float32) < noise if noise else none for _ in range(rounds))


def play(genomes: Bools, pairs: Ints, mistakes: Iterable[Bools]) -> Ints:
    """How often each game happened, by [game, side, match]. `pairs[side]` lists the players."""
    table, offsets = genomes.ravel(), pairs * GENES
    history: Array = opening_history(genomes).astype(np.uint8)[pairs]
    defected = np.zeros(pairs.shape, np.uint16)
    both = np.zeros(pairs.shape[1], np.uint16)
    rounds = 0
    for wrong in mistakes:
        moves = (table.take(offsets + history) ^ wrong).view(np.uint8)
        history = (4 * history + 2 * moves + moves[::-1]) & (HISTORIES - 1)
        defected += moves
        both += moves[0] & moves[1]
        rounds += 1
    alone, dd = defected - both, np.broadcast_to(both, pairs.shape)
    return np.array([rounds - alone - alone[::-1] - dd, alone[::-1], alone, dd], int)
