"""Which nodes to show and where: as many as fit at full size, with the rest folded away."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from sandbox.core.geometry import Box
from sandbox.kernels.tree.growth import Tree
from sandbox.kernels.tree.reading import CurrentTree
from scenes.tree.style import answer, column_name, shortened

TALL, LABEL, PITCH, GAP = 60, 28, 116, 14  # in points: a card, the answer above it, a level
LETTER = 14  # the width of an average letter, in points
MORE = 104  # points across the card that stands for further branches
FEW = 3  # this many branches are always shown together
MOST_CHILDREN, MOST_CARDS, MOST_TRIES = 60, 500, 24


class Card(NamedTuple):
    node: int
    title: str
    note: str  # its second line
    answer: str
    width: float
    hidden: int = 0  # for a card that stands for further branches, how many

    @property
    def span(self) -> float:
        return max(self.width, LETTER * len(self.answer))


class LayoutRequest(NamedTuple):
    """Which nodes the user wants open or folded."""

    focus: int | None  # the path down to this node is open
    opened: tuple[int, ...]
    folded: tuple[int, ...]
    everything: bool


@dataclass(frozen=True)
class TreeLayout:
    cards: dict[int, Card]  # parents first
    boxes: dict[int, Box]

    @property
    def bounds(self) -> Box:
        corners = [(b.left, b.bottom, b.right, b.top) for b in self.boxes.values()]
        return Box.around(corners).inset(-GAP)


@lru_cache(8)
def arrange(
    current_tree: CurrentTree, request: LayoutRequest, width: float, height: float
) -> TreeLayout:
    """Open the nodes that the user wants first, and then whatever still fits, from the top."""
    way = current_tree.way(request.focus) if request.focus is not None else [0]
    cards, branches = {0: _card(current_tree, 0)}, dict[int, list[int]]()
    outlines = Outlines(cards, branches)

    def openable(nodes: Iterable[int]) -> list[int]:
        return [
            n
            for n in nodes
            if current_tree.forks[n] and not (cards[n].hidden or n in request.folded)
        ]

    def unfold(node: int, room: float) -> list[int]:
        shown = _branches(current_tree, node, way, room)
        cards.update({card.node: card for card in shown})
        branches[node] = [card.node for card in shown]
        return openable(branches[node])

    waiting, optional = openable([0]), []
    for node in waiting:  # the list grows during the loop
        if len(cards) < MOST_CARDS and (request.everything or node in request.opened):
            waiting += unfold(node, np.inf)
        elif node in way:
            waiting += unfold(node, width)
        else:
            optional.append(node)
    widest, depth = max(width, outlines.span()), current_tree.tree.nodes.depth
    deepest = max((height - TALL - 2 * GAP) // PITCH, depth[list(cards)].max())
    for node in islice(optional, MOST_TRIES):
        rooms = (width, width * 0.7, 0) if len(current_tree.tree.children(node)) > FEW else (width,)
        for room in rooms if depth[node] < deepest else ():
            children = unfold(node, room)
            changed = [*current_tree.way(node), *branches[node]]
            outlines.forget(changed)
            if outlines.span() <= widest:
                optional += children
                break
            del branches[node]
            outlines.forget(changed)
    return outlines.plan()


@lru_cache(2)
def _cards_of(tree: Tree) -> dict[tuple[int, bool], Card]:
    """One tree lasts for a whole level of steps, and a card changes only as its node is split."""
    return {}


def _card(current_tree: CurrentTree, node: int) -> Card:
    made = _cards_of(current_tree.tree)
    key = node, bool(current_tree.forks[node])
    if key not in made:
        made[key] = _write_card(current_tree, node)
    return made[key]


def _write_card(current_tree: CurrentTree, node: int) -> Card:
    counts = current_tree.tree.nodes.trained[node]
    label = answer(current_tree, node) if node else ""
    if current_tree.forks[node]:
        title, note = column_name(current_tree, node) + "?", ""
    else:
        title = shortened(current_tree.prediction(node), 16)
        right = counts.max()
        rows = counts.sum()
        note = f"{rows:,}" if right == rows else f"{right:,}/{rows:,}"
    width = max(64, LETTER * len(title) + 26, LETTER * len(note) + 8)
    return Card(node, title, note, label, width)


def _branches(
    current_tree: CurrentTree, node: int, way: Collection[int], room: float
) -> list[Card]:
    """If not all fit, it keeps any on the path and the largest, and adds one card for the rest."""
    children = current_tree.tree.children(node)
    if len(children) <= FEW:
        return [_card(current_tree, child) for child in children]
    sizes = current_tree.tree.nodes.trained[children].sum(axis=1)
    largest = (children.start + np.argsort(-sizes, kind="stable")[: MOST_CHILDREN + 1]).tolist()
    ranked = list(dict.fromkeys([*(child for child in way if child in children), *largest]))
    cards = [_card(current_tree, child) for child in ranked[:MOST_CHILDREN]]
    widths = np.cumsum([card.span + GAP for card in cards])
    if len(cards) == len(children) and widths[-1] <= room:
        return sorted(cards)
    shown = cards[: max(2, int((widths <= room - MORE - 2 * GAP).sum()))]
    hidden = len(children) - len(shown)
    return [*sorted(shown), Card(ranked[len(shown)], f"{hidden:,}", "more", "", MORE, hidden)]


class Outlines:
    """The shapes of subtrees. Each is cached until a node in it is opened or folded."""

    def __init__(self, cards: dict[int, Card], branches: dict[int, list[int]]) -> None:
        self._cards = cards
        self._branches = branches
        self._known: dict[int, list[tuple[float, float]]] = {}
        self._shifts: dict[int, float] = {}  # of each card, from its parent

    def forget(self, nodes: Iterable[int]) -> None:
        for node in nodes:
            self._known.pop(node, None)

    def of(self, node: int) -> list[tuple[float, float]]:
        """The left and right edge of each level of a subtree, from the middle of its top card.

        Each child's subtree is pushed up against those to its left (Reingold and Tilford).
        """
        if node in self._known:
            return self._known[node]
        levels: list[tuple[float, float]] = []
        children = self._branches.get(node, [])
        for child in children:
            own = self.of(child)
            overlaps = (a[1] - b[0] + GAP for a, b in zip(levels, own, strict=False))
            shift = self._shifts[child] = max(overlaps, default=0.0)
            moved = [(left + shift, right + shift) for left, right in own]
            levels = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(levels, moved)]
        middle = self._shifts[children[-1]] / 2 if children else 0
        for child in children:
            self._shifts[child] -= middle
        half = self._cards[node].span / 2
        below = [(left - middle, right - middle) for left, right in levels]
        self._known[node] = [(-half, half), *below]
        return self._known[node]

    def span(self) -> float:
        lefts, rights = zip(*self.of(0), strict=True)
        return float(max(rights) - min(lefts) + 2 * GAP)

    def plan(self) -> TreeLayout:
        self.of(0)
        boxes = {0: Box.centred((0, 0), self._cards[0].width, TALL)}
        for node, children in self._branches.items():
            x, y = boxes[node].centre
            for child in children:
                centre = x + self._shifts[child], y - PITCH
                boxes[child] = Box.centred(centre, self._cards[child].width, TALL)
        return TreeLayout({node: self._cards[node] for node in boxes}, boxes)
