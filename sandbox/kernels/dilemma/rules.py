"""How a genome plays the prisoner's dilemma, one match at a time, and the classic strategies.

A move is C (cooperate, 0) or D (defect, 1). A game is two moves, the player's own first, which make
a number from 0 to 3. A history is the last three games, oldest first, which make a number from 0 to
63. Genes 0 to 63 are the move after each history; genes 64 to 69 are the history assumed at the
start.
"""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from sandbox.core.arrays import Bools, Ints

C, D = 0, 1
HISTORIES, GENES = 64, 70
GAMES = ("CC", "CD", "DC", "DD")
Moves = Sequence[int]  # one player's moves in three games, oldest first


def opening_history(genomes: Bools) -> Ints:
    """The history with which a match begins."""
    return np.asarray(genomes[..., HISTORIES:] @ [32, 16, 8, 4, 2, 1])


def next_history(history: int, own: int, other: int) -> int:
    """The new history. The oldest game is dropped, and the newest is added."""
    return (4 * history + 2 * own + other) % HISTORIES


def play_match(first: Bools, second: Bools, mistakes: Bools) -> Ints:
    """Both moves of every round. A move is reversed where `slips[round, side]` is true."""
    mine, theirs, moves = int(opening_history(first)), int(opening_history(second)), []
    for my_mistake, their_mistake in mistakes.tolist():
        own = int(first[mine] != my_mistake)
        other = int(second[theirs] != their_mistake)
        mine, theirs = next_history(mine, own, other), next_history(theirs, other, own)
        moves.append((own, other))
    return np.array(moves, int).reshape(-1, 2)


def games(moves: Ints) -> Ints:
    """Each round's game, as each side sees it."""
    return 2 * moves + moves[:, ::-1]


def strategy(defects: Callable[[Moves, Moves], int], assumed: str = "CCCCCC") -> Bools:
    """The genome of a rule, which is a function of both players' last three moves."""
    table = [defects(moves[::2], moves[1::2]) for moves in product((C, D), repeat=6)]
    return np.array([*table, *(move == "D" for move in assumed)], bool)


CLASSICS = {
    "tit for tat": strategy(lambda own, other: other[-1]),
    "always C": strategy(lambda own, other: C),
    "always D": strategy(lambda own, other: D),
    "suspicious tit for tat": strategy(lambda own, other: other[-1], "CCCCCD"),
    "tit for two tats": strategy(lambda own, other: other[-1] and other[-2]),
    # Once it has defected, its own last move makes it defect for ever.
    "grudger": strategy(lambda own, other: own[-1] or other[-1]),
    "Pavlov": strategy(lambda own, other: own[-1] != other[-1]),
    "alternator": strategy(lambda own, other: not own[-1], "CCCCDC"),
}
