"""Where a game against the champion stands, worked out from the class's moves."""

from dataclasses import dataclass
from typing import NamedTuple

from sandbox.core.view import Choices, View
from sandbox.kernels import nim
from scenes.nim.genes import Now


class Turn(NamedTuple):
    by_class: bool
    size: int  # of the pile that was faced
    take: int


@dataclass(frozen=True)
class Position:
    pile: int  # at the start
    class_starts: bool
    turns: tuple[Turn, ...]

    @property
    def left(self) -> int:
        return self.pile - sum(turn.take for turn in self.turns)

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(turn.take for turn in self.turns if turn.by_class)

    @property
    def reply(self) -> Turn | None:
        """The champion's latest turn."""
        return next((turn for turn in reversed(self.turns) if not turn.by_class), None)


@dataclass(frozen=True)
class Opening(Choices):
    pile: int = 0  # 0 is the largest
    class_starts: bool = True


def position(moment: Now, view: View) -> Position:
    """The game so far. It stops short at a move that is not legal."""
    params, genome = moment.params, nim.champion(moment.state)
    opening = Opening.of(view)
    size = pile = min(max(opening.pile or params.pile, 1), params.pile)
    class_starts = by_class = opening.class_starts
    moves, turns = iter(view.moves or ()), []
    while size:
        take = next(moves, 0) if by_class else int(genome[size - 1])
        if not 1 <= take <= min(size, params.max_take):
            break
        turns.append(Turn(by_class, size, take))
        size, by_class = size - take, not by_class
    return Position(pile, class_starts, tuple(turns))
