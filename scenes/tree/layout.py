"""Which nodes to show and where: as many as fit at full size, with the rest folded away."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from sandbox.core.geometry import Box
from sandbox.kernels.tree.reading import Reading
from scenes.tree.look import answer, asked, brief

TALL, LABEL, PITCH, GAP = 60, 28, 116, 14  # points: a card, the answer above it, a level
LETTER = 14  # points across an average one
MOST_CHILDREN, MOST_CARDS = 12, 500


class Card(NamedTuple):
    node: int
    title: str
    note: str  # its second line
    answer: str
    width: float
    hidden: int = 0  # for a card that stands for further branches, how many


class Wish(NamedTuple):
    """What the user wants open or shut."""

    focus: int | None  # the way down to it is open
    opened: tuple[int, ...]
    folded: tuple[int, ...]
    everything: bool


@dataclass(frozen=True)
class Plan:
    cards: dict[int, Card]  # parents first
    boxes: dict[int, Box]

    @property
    def bounds(self) -> Box:
        corners = [(b.left, b.bottom, b.right, b.top) for b in self.boxes.values()]
        return Box.around(corners).inset(-GAP)


@lru_cache(8)
def arrange(reading: Reading, wish: Wish, width: float, height: float) -> Plan:
    way = reading.way(wish.focus) if wish.focus is not None else [0]
    needed = {*way, *wish.opened}
    cards, branches = {0: _card(reading, 0)}, dict[int, list[int]]()

    def unfold(node: int) -> list[int]:
        shown = _branches(reading, node, way)
        cards.update({card.node: card for card in shown})
        branches[node] = [card.node for card in shown]
        return [card.node for card in shown if not card.hidden]

    waiting, optional = deque([0]), deque[int]()
    while waiting and len(cards) < MOST_CARDS:
        node = waiting.popleft()
        if reading.forks[node] and node not in wish.folded:
            if wish.everything or node in needed:
                waiting += unfold(node)
            else:
                optional.append(node)
    width, depth = max(width, _span(cards, branches)), reading.tree.nodes.depth
    deepest = max((height - TALL - 2 * GAP) // PITCH, depth[list(cards)].max())
    while optional and len(cards) < MOST_CARDS:
        node = optional.popleft()
        if depth[node] < deepest:
            children = unfold(node)
            if _span(cards, branches) <= width:
                optional += (c for c in children if reading.forks[c] and c not in wish.folded)
            else:
                del branches[node]
    return _placed(cards, branches)


def _card(reading: Reading, node: int) -> Card:
    counts, label = reading.tree.nodes.trained[node], answer(reading, node) if node else ""
    if reading.forks[node]:
        title, note = asked(reading, node) + "?", ""
    else:
        title, right, rows = brief(reading.verdict(node), 16), counts.max(), counts.sum()
        note = f"{rows:,}" if right == rows else f"{right:,}/{rows:,}"
    width = max(72, LETTER * len(title) + 26, LETTER * len(note) + 8)
    return Card(node, title, note, label, width)


def _branches(reading: Reading, node: int, way: Collection[int]) -> list[Card]:
    """Of too many, the first few, any that is on the way, and one card for all the others."""
    children = reading.tree.children(node)
    if len(children) <= MOST_CHILDREN:
        return [_card(reading, child) for child in children]
    first, rest = children[: MOST_CHILDREN // 3], children[MOST_CHILDREN // 3 :]
    shown = [_card(reading, child) for child in (*first, *(n for n in way if n in rest))]
    spare, hidden = next(n for n in rest if n not in way), len(children) - len(shown)
    return [*shown, Card(spare, f"{hidden:,}", "more", "", 104, hidden)]


def _outline(
    node: int, cards: dict[int, Card], branches: dict[int, list[int]], shifts: dict[int, float]
) -> list[tuple[float, float]]:
    """The left and right edge of each level of a subtree, from the middle of its top card.

    Each child's subtree is pushed up against those to its left (Reingold and Tilford), and its
    shift from the parent is noted.
    """
    levels: list[tuple[float, float]] = []
    children = branches.get(node, [])
    for child in children:
        own = _outline(child, cards, branches, shifts)
        shift = max((a[1] - b[0] + GAP for a, b in zip(levels, own, strict=False)), default=0.0)
        moved, shifts[child] = [(left + shift, right + shift) for left, right in own], shift
        levels = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(levels, moved)]
    middle = shifts[children[-1]] / 2 if children else 0
    for child in children:
        shifts[child] -= middle
    half = max(cards[node].width, LETTER * len(cards[node].answer)) / 2
    return [(-half, half), *((left - middle, right - middle) for left, right in levels)]


def _span(cards: dict[int, Card], branches: dict[int, list[int]]) -> float:
    lefts, rights = zip(*_outline(0, cards, branches, {}), strict=True)
    return float(max(rights) - min(lefts) + 2 * GAP)


def _placed(cards: dict[int, Card], branches: dict[int, list[int]]) -> Plan:
    shifts: dict[int, float] = {}
    _outline(0, cards, branches, shifts)
    boxes = {0: Box.centred((0, 0), cards[0].width, TALL)}
    for node, children in branches.items():
        x, y = boxes[node].centre
        for child in children:
            boxes[child] = Box.centred((x + shifts[child], y - PITCH), cards[child].width, TALL)
    return Plan({node: cards[node] for node in boxes}, boxes)
