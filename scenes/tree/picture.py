"""How the stage is shared out."""

from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels.tree import Forest
from sandbox.kernels.tree.table import Table
from scenes.common.widgets import button, heading
from scenes.tree.controls import PANES, pane
from scenes.tree.diagram import draw_tree
from scenes.tree.forest import draw_forest
from scenes.tree.lists import LINE, ROWS_SHOWN, draw_gains, draw_rows, draw_rules
from scenes.tree.look import Now, brief, changed_node
from scenes.tree.map import draw_map

MOST_REMARKS = 3


def draw_stage(canvas: Canvas, moment: Now, view: View) -> None:
    state, room = moment.state, _draw_remarks(canvas, moment.state.table)
    if isinstance(state, Forest):
        draw_forest(canvas, room, moment, state, view)
        return
    if pane(view) == "Points":
        chart, gains, room = _share_out(room, len(state.table.columns))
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


def _share_out(room: Box, columns: int) -> tuple[Box, Box, Box]:
    """For the map, the gains and the tree: side by side or, on a narrow stage, stacked. A table's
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
    words = f"Predicting {brief(target)}" if moment.params.table else "In or out?"
    canvas.text(words, title.at(0, 0.5), anchor="left", bold=True, fit=title.width)
    return rest


def _draw_remarks(canvas: Canvas, table: Table) -> Box:
    """What the reader left out stays in sight. Returns the room above it."""
    room, remarks = canvas.box, list(table.remarks)
    if len(remarks) > MOST_REMARKS:
        more = len(remarks) - MOST_REMARKS + 1
        remarks[MOST_REMARKS - 1 :] = [f"There are {more} more remarks: simulate prints them all."]
    for remark in reversed(remarks):
        line, room = room.cut_bottom(28)
        canvas.text(remark, line.at(0, 0.5), SMALL, "red", anchor="left", fit=line.width)
    return room
