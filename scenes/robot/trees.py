"""Programs drawn as trees. Boxes are in points."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate

import numpy as np

from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box, Point
from sandbox.kernels.robot.forest import pack_programs
from sandbox.kernels.robot.programs import (
    IF,
    MOVED,
    NAMES,
    NORTH,
    TRUE,
    Program,
    children_by_node,
    run,
)
from sandbox.kernels.robot.rooms import Room
from scenes.robot.room import ARROWS

ROUNDS = 3  # rounds of moving parents and children toward one another
LABELS = (*NAMES[:NORTH], *ARROWS, *NAMES[IF:])
WIDTHS = (*(34 if len(name) == 1 else 48 for name in NAMES[:NORTH]), *[36] * 4, 40, 66, 50, 66)
TALL, FOLD, DOT, GAP = 30, 54, 18, 5  # a node's height; widths of a fold, a dot and a gap
ROOMY = 48  # points for each node of the fullest row, in a tree that is not crowded
ZOOMS = 1.6, 1.4, 1.2, 1.0  # a small tree is drawn at the largest zoom that fits


@dataclass(frozen=True)
class Layout:
    places: dict[int, Point]  # of the nodes that are shown
    parents: dict[int, int]
    folded: dict[int, int]  # the size of each subtree that is shown as a single node


def lay_out(
    program: Program,
    box: Box,
    wanted: Iterable[int],
    width: Callable[[int, bool], float],
    pitch: tuple[float, float],
) -> Layout:
    """Unfold the wanted nodes in turn, each if its children fit.

    `width` gives a node's width, folded or not. Rows are from `pitch[0]` to `pitch[1]` apart.
    """
    children, forest = children_by_node(program), pack_programs([program])
    depth, most = forest.depths().tolist(), max(1, int(box.height / pitch[0]))
    widths, used = {0: width(0, bool(children[0]))}, [0.0] * (max(depth) + 2)
    used[0], parents = widths[0], dict[int, int]()
    for node in wanted:
        if node not in widths or not children[node] or children[node][0] in widths:
            continue
        more = {child: width(child, bool(children[child])) for child in children[node]}
        level, change = depth[node], width(node, False) - widths[node]
        widest = max(used[level] + change, used[level + 1] + sum(more.values()))
        if level + 1 < most and widest <= box.width:
            used[level], used[level + 1] = (
                used[level] + change,
                used[level + 1] + sum(more.values()),
            )
            widths |= more | {node: width(node, False)}
            parents |= dict.fromkeys(more, node)

    rows = [[n for n in sorted(widths) if depth[n] == d] for d, full in enumerate(used) if full]
    roomy = min(1.8, box.width / max(used))
    across = _arrange(rows, parents, {n: w * roomy for n, w in widths.items()}, box)
    drop = min(pitch[1], box.height / len(rows))
    top = box.centre[1] + drop * (len(rows) - 1) / 2
    folded = [node for node in widths if children[node] and children[node][0] not in widths]
    return Layout(
        {node: (x, top - drop * depth[node]) for node, x in across.items()},
        parents,
        {node: int(forest.ends[node]) - node for node in folded},
    )


def _arrange(
    rows: list[list[int]], parents: dict[int, int], widths: dict[int, float], box: Box
) -> dict[int, float]:
    """Children go under their parent, and then parents over their children."""
    families: dict[int, list[int]] = {}
    for child, parent in parents.items():
        families.setdefault(parent, []).append(child)
    x = {0: box.centre[0]}
    for _ in range(ROUNDS):
        for row in rows[1:]:
            x |= _spread({node: x[parents[node]] for node in row}, widths, box)
        for row in rows[-2::-1]:
            below = {node: families.get(node, [node]) for node in row}
            over = {node: (x[kin[0]] + x[kin[-1]]) / 2 for node, kin in below.items()}
            x |= _spread(over, widths, box)
    left = min(x[node] - widths[node] / 2 for node in x)
    right = max(x[node] + widths[node] / 2 for node in x)
    return {node: at + box.centre[0] - (left + right) / 2 for node, at in x.items()}


def _spread(wanted: dict[int, float], widths: dict[int, float], box: Box) -> dict[int, float]:
    """The nearest positions to the wanted ones that keep the nodes in order and apart.

    This is the algorithm called pool adjacent violators.
    """
    edges = list(accumulate((widths[node] for node in wanted), initial=0.0))
    packed = {node: edge + widths[node] / 2 for node, edge in zip(wanted, edges, strict=False)}
    pools: list[tuple[float, int]] = []  # the shift of a run of touching nodes, and their number
    for node, x in wanted.items():
        shift, size = x - packed[node], 1
        while pools and pools[-1][0] > shift:
            other, more = pools.pop()
            shift, size = (shift * size + other * more) / (size + more), size + more
        pools.append((shift, size))
    shifts = [shift for shift, size in pools for _ in range(size)]
    return {
        node: packed[node] + max(box.left, min(shift, box.right - edges[-1]))
        for node, shift in zip(wanted, shifts, strict=True)
    }


@dataclass(frozen=True)
class Tree:
    """A program that has been laid out."""

    program: Program
    layout: Layout
    zoom: float = 1

    def draw_edges(self, canvas: Canvas, nodes: list[int], colour: Colour, width: float) -> None:
        """The line from each of these nodes up to its parent."""
        places, parents = self.layout.places, self.layout.parents
        edges = [(places[node], places[parents[node]]) for node in nodes if node in parents]
        canvas.lines(edges, colour, width * self.zoom)

    def draw_node(
        self, canvas: Canvas, node: int, fill: Colour, outline: Colour | None, *, bold: bool
    ) -> None:
        """Draw its name or, for a folded subtree, the number of its nodes."""
        at, code, zoom = self.layout.places[node], self.program[node], self.zoom
        if node in self.layout.folded:
            stump = Box.centred(at, FOLD, TALL)
            corners = [*stump.corners[:2], stump.at(0.8, 1), stump.at(0.2, 1)]
            canvas.polygon(corners, fill)
            canvas.line([*corners, corners[0]], outline or fill, 2)
            canvas.text(str(self.layout.folded[node]), at, SMALL, on=fill, fit=FOLD - 10)
            return
        move, pill = NORTH <= code < IF, Box.centred(at, WIDTHS[code] * zoom, TALL * zoom)
        canvas.rect(pill, fill, outline=outline, radius=(TALL / 2 if move else 7) * zoom)
        canvas.text(LABELS[code], at, (SMALL + 5 * move) * zoom, bold=bold, on=fill)

    def draw_dot(self, canvas: Canvas, node: int, colour: Colour) -> None:
        if node in self.layout.folded:
            canvas.marks(self.layout.places[node], colour, DOT + 3, "triangle")
        else:
            canvas.marks(self.layout.places[node], colour, DOT - 5)


@lru_cache(128)
def unfolded(
    program: Program, box: Box, wanted: tuple[int, ...], dots: frozenset[int] = frozenset()
) -> Tree:
    """A layout with room for every node's name, except those that are drawn as dots."""

    def width(node: int, folded: bool) -> float:
        return GAP + (DOT if node in dots else FOLD if folded else WIDTHS[program[node]])

    return Tree(program, lay_out(program, box, wanted, width, (TALL + 3, 92)))


@lru_cache(64)
def in_full(program: Program, box: Box, zooms: tuple[float, ...] = ZOOMS) -> Tree | None:
    """A layout with every node named, or None if that would be crowded."""
    for zoom in zooms:

        def width(node: int, folded: bool, zoom: float = zoom) -> float:
            return (WIDTHS[program[node]] + GAP) * zoom

        pitch = (TALL + 30 * zoom - 18) * zoom, 92 * zoom
        if not (layout := lay_out(program, box, range(len(program)), width, pitch)).folded:
            return Tree(program, layout, zoom)
    return None


@lru_cache(32)
def usage(program: Program, room: Room) -> Counter[int]:
    """For how many of the room's readings each node is reached. Other nodes are unused."""
    return Counter(node for walls in room.patterns.tolist() for node in run(program, walls))


@lru_cache(32)
def _used_parts(program: Program, room: Room, box: Box) -> Tree | None:
    """A layout with only the unused parts folded, or None if that would be crowded."""
    reached = usage(program, room)
    tree = _reached(program, box, tuple(sorted(reached)))
    rows = Counter(y for _, y in tree.layout.places.values())
    roomy = len(rows) * (TALL + 8) <= box.height and max(rows.values()) * ROOMY <= box.width
    return tree if roomy and reached.keys().isdisjoint(tree.layout.folded) else None


def _reached(program: Program, box: Box, nodes: tuple[int, ...]) -> Tree:
    return unfolded(program, box, nodes, frozenset(range(len(program))).difference(nodes))


def draw_running(
    canvas: Canvas, box: Box, program: Program, room: Room, walls: list[bool], few: int
) -> None:
    """The nodes that these readings reach are lit and, if there are more than a `few`, the rest
    are folded away. Where there is room, the tree keeps one shape as the robot walks."""
    outcomes = run(program, walls)
    spine_first = tuple(sorted(outcomes, key=lambda node: (outcomes[node] < MOVED, node)))
    whole = in_full(program, box) if len(program) <= few else None
    tree = whole or _used_parts(program, room, box) or _reached(program, box, spine_first)
    part = canvas.clipped(box.inset(-6))
    key = program, tuple(outcomes.items()), tuple(tree.layout.places), few
    part.backdrop(key, partial(_draw_lit, part, tree, outcomes, whole is not None))


def _draw_lit(canvas: Canvas, tree: Tree, outcomes: Mapping[int, int], named: bool) -> None:
    nodes = list(tree.layout.places)
    lit = [node for node in nodes if node in outcomes]
    tree.draw_edges(canvas, nodes, "rule", 3)
    tree.draw_edges(canvas, lit, "ink", 3)
    tree.draw_edges(canvas, [node for node in lit if outcomes[node] >= MOVED], "blue", 7)
    for node in nodes:
        if node not in outcomes and named:
            tree.draw_node(canvas, node, Tint("rule", 0.7), None, bold=False)
        elif node not in outcomes:
            tree.draw_dot(canvas, node, "ghost")
        elif outcomes[node] >= MOVED:
            tree.draw_node(canvas, node, "blue", None, bold=True)
        else:
            true = outcomes[node] == TRUE
            tree.draw_node(canvas, node, "orange" if true else "card", "ink", bold=true)


def draw_silhouette(canvas: Canvas, box: Box, program: Program, room: Room) -> None:
    """The whole tree at any size, with a dot for each node and its unused parts in grey."""
    depths = pack_programs([program]).depths()
    crowd = int(np.bincount(depths).max())
    space = min(26, box.width / (crowd + 1), 1.2 * box.height / (depths.max() + 1))
    layout = lay_out(program, box, range(len(program)), lambda node, folded: space, (1, 70))
    tree = Tree(program, layout)
    reached = usage(program, room)
    dot = max(5, 0.6 * space)
    dead = [node for node in layout.places if node not in reached]
    groups: dict[Colour, list[int]] = {"ghost": dead, "green": list(reached)}
    for colour, nodes in groups.items():
        tree.draw_edges(canvas, nodes, colour, dot / 5)
        canvas.marks([layout.places[node] for node in nodes], colour, dot)
