"""The layout of the tree's viewport."""

import numpy as np

from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels.tree import Forest, State
from sandbox.kernels.tree.reading import CurrentTree
from sandbox.kernels.tree.table import Table
from scenes.common.motion import eased, interpolate, progress_within
from scenes.common.widgets import button, heading
from scenes.tree.forest import draw_forest
from scenes.tree.interaction import PANES, pane
from scenes.tree.layout import GAP, LABEL, LETTER, TALL, Card, LayoutRequest, TreeLayout, arrange
from scenes.tree.lists import LINE, ROWS_SHOWN, draw_gains, draw_rows, draw_rules
from scenes.tree.map import draw_map
from scenes.tree.style import (
    Folds,
    Now,
    changed_node,
    chosen_row,
    colour,
    draw_mix,
    path_of,
    shortened,
)

MOST_REMARKS = 3
LEAST_ZOOM, MOST_ZOOM = 0.9, 1.7  # unless the user asks
LEGIBLE = 0.4  # below this zoom, cards are blank
FAST_SPLITS = 1000  # more are too fast to follow, so the top of the tree is shown


def draw_viewport(canvas: Canvas, moment: Now, view: View) -> None:
    state, room = moment.state, _draw_remarks(canvas, moment.state.table)
    if isinstance(state, Forest):
        draw_forest(canvas, room, moment, state, view)
        return
    if pane(view) == "Points" and view.compact:
        draw_tree(canvas.region(room), moment, view)
        return
    if pane(view) == "Points":
        chart, gains, room = _layout(room, len(state.table.columns))
        draw_map(canvas.region(chart), moment, view)
        if len(state.tree.splits.node):
            which = "pruned" if state.pruned else "last" if state.splits else "first"
            gains = heading(canvas, gains, f"Gains for the {which} split, in bits")
            draw_gains(canvas, gains, state, changed_node(state) or 0)
    room = _draw_tabs(canvas, room, moment, view)
    if pane(view) == "Rules":
        draw_rules(canvas, room, state, view)
        return
    if pane(view) == "Rows":
        rows, room = room.cut_bottom(LINE * (ROWS_SHOWN + 1) + 8, gap=8)
        draw_rows(canvas, rows, state, view)
    draw_tree(canvas.region(room), moment, view)


def _layout(room: Box, columns: int) -> tuple[Box, Box, Box]:
    """For the map, the gains and the tree: side by side or, if it is narrow, stacked. A table's
    tree has longer names than x and y, and is stacked sooner."""
    if room.width < room.height * (1.05 if columns <= 2 else 1.3):
        top, rest = room.cut_top(room.height * 0.42, gap=8)
        chart, gains = top.cut_left(top.height + 30, gap=30)
        return chart, gains.cut_top(min(gains.height, 42 + 2 * LINE * columns))[0], rest
    tall = 42 + LINE * min(columns, 4)
    side, rest = room.cut_left(min(room.width * 0.45, room.height - tall - 20), gap=24)
    gains, chart = side.cut_bottom(tall, gap=4)
    return chart, gains, rest


def _draw_tabs(canvas: Canvas, room: Box, moment: Now, view: View) -> Box:
    head, rest = room.cut_top(42, gap=8)
    tabs, title = head.cut_right(330, gap=12)
    for index, (name, box) in enumerate(zip(PANES, tabs.columns(1, 1, 1, gap=8), strict=True)):
        button(canvas, box, name, "pane", index, lit=name == pane(view))
    target = moment.state.table.target.name
    words = f"Predicting {shortened(target)}" if moment.params.table else "In or out?"
    canvas.text(words, title.at(0, 0.5), anchor="left", bold=True, fit=title.width)
    return rest


def _draw_remarks(canvas: Canvas, table: Table) -> Box:
    """Show what the reader left out of the table. Returns the room above it."""
    room, remarks = canvas.box, list(table.remarks)
    if len(remarks) > MOST_REMARKS:
        more = len(remarks) - MOST_REMARKS + 1
        remarks[MOST_REMARKS - 1 :] = [f"There are {more} more remarks: simulate prints them all."]
    for remark in reversed(remarks):
        line, room = room.cut_bottom(28)
        canvas.text(remark, line.at(0, 0.5), SMALL, "red", anchor="left", fit=line.width)
    return room


def draw_tree(canvas: Canvas, moment: Now, view: View) -> None:
    state, share = moment.state, eased(progress_within(view.fraction, 0, 0.45))
    rushing = state.splits >= FAST_SPLITS and not state.pruned and view.fraction < 1
    finished = moment.done and view.fraction >= 1
    # A compact picture enlarges small type, so the cards must grow as much.
    growth = 5 * canvas.measure("0" * 20, SMALL) / canvas.measure("0" * 20, 5 * SMALL)
    shrink = 1 / growth if view.compact else 1
    room = Box(0, 0, canvas.box.width * shrink, canvas.box.height * shrink)
    plan, seen = _framed(room, state, view, resting=finished or rushing)
    boxes = plan.boxes
    if share < 1 and not rushing:
        old, was_seen = _framed(room, moment.before, view, resting=False)
        seen = _towards(was_seen, seen, share)
        boxes = _moving(old, plan, state.current_tree, share)
    world = canvas.world(seen)
    world.zone("tree")
    way, changed = path_of(state, chosen_row(state, view)), changed_node(state)
    _draw_edges(world, state.current_tree, boxes, way)
    parents = set(state.tree.nodes.parent[list(boxes)].tolist())
    for node, box in boxes.items():
        if not _overlaps(box.inset(-LABEL), world.box):
            continue
        lit = node in way if way else node == changed and not finished
        folded = bool(state.current_tree.forks[node]) and node not in parents
        _draw_card(world, box, plan.cards[node], state.current_tree, lit=lit, folded=folded)


def _framed(room: Box, state: State, view: View, resting: bool) -> tuple[TreeLayout, Box]:
    """The plan, and the part to show. That is all of it if it is legible, or else the focus."""
    nodes = range(len(state.current_tree.forks))
    folds = Folds.of(view)
    opened = tuple(node for node in folds.opened if node in nodes)
    row = chosen_row(state, view)
    latest = opened[-1] if opened else None if resting else changed_node(state)
    focus = latest if row is None else path_of(state, row)[-1]
    request = LayoutRequest(focus, opened, folds.folded, folds.unfolded)
    plan = arrange(state.current_tree, request, room.width, room.height)
    bounds = plan.bounds
    zoom = min(MOST_ZOOM, room.width / bounds.width, room.height / bounds.height)
    zoom = zoom if request.everything else max(zoom, LEAST_ZOOM)
    width, height = room.width / zoom, room.height / zoom
    x, y = plan.boxes.get(focus or 0, plan.boxes[0]).centre
    slack = np.maximum(0, (bounds.width - width, bounds.height - height)) / 2
    x, y = np.clip((x, y), bounds.centre - slack, bounds.centre + slack).tolist()
    return plan, view.camera or Box.centred((x, y), width, height)


def _towards(start: Box, end: Box, share: float) -> Box:
    return Box(*interpolate(np.array(start), np.array(end), share).tolist())


def _moving(
    old: TreeLayout, new: TreeLayout, current_tree: CurrentTree, share: float
) -> dict[int, Box]:
    """Cards slide to their new places, and new ones come out of their parents."""
    starts: dict[int, Box] = {}
    for node in new.boxes:
        parent = int(current_tree.tree.nodes.parent[node])
        starts[node] = old.boxes.get(node) or Box.centred(starts[parent].at(0.5, 0), 0, 0)
    return {node: _towards(starts[node], box, share) for node, box in new.boxes.items()}


def _draw_edges(
    world: Canvas, current_tree: CurrentTree, boxes: dict[int, Box], way: list[int]
) -> None:
    """Edges have right angles, so that none crosses a neighbour's label."""
    edges = {}
    for node, box in list(boxes.items())[1:]:
        parent = boxes[int(current_tree.tree.nodes.parent[node])]
        (x, y), (to_x, to_y) = parent.at(0.5, 0), box.at(0.5, 1)
        turn = max(to_y, y - GAP)
        edges[node] = [(x, y), (x, turn), (to_x, turn), (to_x, min(turn, to_y + LABEL + 2))]
    world.lines(list(edges.values()), "muted", 3 if 1 / world.point[0] > LEGIBLE else 1)
    world.lines([edges[node] for node in way if node in edges], "ink", 7)


def _draw_card(
    world: Canvas, box: Box, card: Card, current_tree: CurrentTree, *, lit: bool, folded: bool
) -> None:
    zoom, node = min(1 / world.point[0], 4), card.node
    fork, label = bool(current_tree.forks[node]), current_tree.tree.majority(node)
    fill: Colour = "paper" if card.hidden else "card" if fork else Tint(colour(label), 0.3, "card")
    edge: Colour = "ink" if lit else "ghost" if fork or card.hidden else colour(label)
    for drop in (12, 6) if folded and not card.hidden else ():
        behind = box.trim(drop, -drop, drop, drop)
        world.rect(behind, "card", outline="muted", width=1.5, radius=10 * zoom)
    world.rect(box, fill, outline=edge, width=5 if lit else 2, radius=10 * zoom)
    if card.hidden:
        world.zone("folded", box, int(current_tree.tree.nodes.parent[node]))
    elif fork:
        world.zone("folded" if folded else "fork", box, node)
        bar = Box(*box.at(0.14, 0.17), *box.at(0.86, 0.33))
        draw_mix(world, bar, current_tree.tree.nodes.trained[node])
    if zoom < LEGIBLE or box.height < 0.95 * TALL:
        return
    size, room = SMALL * zoom, (box.width - 8) * zoom
    above = Box.centred((box.centre[0], box.top + LABEL / 2), LETTER * len(card.answer), LABEL)
    if _in_view(world, above):
        world.text(card.answer, above.centre, size, bold=lit)
    if _in_view(world, box):
        world.text(card.title, box.at(0.5, 0.68), size, bold=True, fit=room, on=fill)
        world.text(card.note, box.at(0.5, 0.27), size, "muted", fit=room, on=fill)


def _overlaps(box: Box, other: Box) -> bool:
    across = box.left < other.right and other.left < box.right
    return across and box.bottom < other.top and other.bottom < box.top


def _in_view(world: Canvas, box: Box) -> bool:
    return world.box.contains(box.left, box.bottom) and world.box.contains(box.right, box.top)
