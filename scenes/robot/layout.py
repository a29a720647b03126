"""Where a tree's nodes go: a row for each level, unfolded as far as there is room."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

from sandbox.core.geometry import Box, Point
from sandbox.kernels.robot.forest import plant
from sandbox.kernels.robot.programs import Program, branches

ROUNDS = 3  # of drawing parents and children toward one another


@dataclass(frozen=True)
class Layout:
    places: dict[int, Point]  # of the nodes that are shown
    parents: dict[int, int]
    folded: dict[int, int]  # the size of each subtree that is shown as a single node


def lay_out(
    program: Program,
    box: Box,
    wishes: Iterable[int],
    width: Callable[[int, bool], float],
    pitch: tuple[float, float],
) -> Layout:
    """Unfold the wished-for nodes in turn, each if its children fit.

    `width` is of a node, folded or not. Rows are from `pitch[0]` to `pitch[1]` apart.
    """
    children, forest = branches(program), plant([program])
    depth, most = forest.depths().tolist(), max(1, int(box.height / pitch[0]))
    widths, used = {0: width(0, bool(children[0]))}, [0.0] * (max(depth) + 2)
    used[0], parents = widths[0], dict[int, int]()
    for node in wishes:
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
    """As near as may be to where they want to be, in order and apart: pool adjacent violators."""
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
