"""The rows as points, over the regions that the tree gives to each class."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from math import isnan

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.axes import TICK, tick_label, ticks
from sandbox.core.canvas import SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels import tree
from sandbox.kernels.tree import State
from sandbox.kernels.tree.reading import Reading
from sandbox.kernels.tree.table import MISSING, Column, Table
from sandbox.kernels.turtle import EDGE
from scenes.common.bag import draw_bag
from scenes.tree.look import Now, Pane, brief, changed_node, chosen_row, colour, shape, way_of

MOST_POINTS, MOST_REGIONS, MOST_NAMES = 1500, 800, 12
FAR = 1e100  # larger numbers are drawn as if they were this


@dataclass(frozen=True, eq=False)
class Map:
    axes: tuple[int, int]  # the columns across and up
    box: Box
    places: Floats  # of every row; NaN where it lacks either value
    shown: Ints


def map_of(state: State, view: View) -> Map:
    """Unless the user chooses: the two columns of most gain at the root, numbers first."""
    columns, gains = state.table.columns, state.tree.splits.gains[:1].sum(axis=0)
    best = sorted(range(len(columns)), key=lambda at: (not columns[at].numeric, -gains[at]))
    across, up = sorted((best * 2)[:2])
    across += Pane.of(view).across
    up += Pane.of(view).up
    return _map(state.table, (across % len(columns), up % len(columns)))


@lru_cache(4)
def _map(table: Table, axes: tuple[int, int]) -> Map:
    rng, pair = np.random.default_rng(0), [table.columns[axis] for axis in axes]
    (left, right), (bottom, top) = map(_range, pair)
    spread = [
        _places(c)[c.codes] + rng.uniform(-0.36, 0.36, table.rows) * (not c.numeric) for c in pair
    ]
    places = np.where([c.codes == MISSING for c in pair], np.nan, spread).T
    shown = rng.permutation(np.flatnonzero(~np.isnan(places).any(axis=1)))[:MOST_POINTS]
    return Map(axes, Box(left, bottom, right, top), places, shown)


def _places(column: Column) -> Floats:
    return (
        column.values.clip(-FAR, FAR)
        if column.numeric
        else np.arange(len(column.values), dtype=float)
    )


def _range(column: Column) -> tuple[float, float]:
    low, high = _places(column)[[0, -1]].tolist()
    margin = max((high - low) * 0.08, abs(high) * 1e-9) if high > low else max(0.5, abs(high) / 2)
    return (low - margin, high + margin) if column.numeric else (-0.5, high + 0.5)


def regions(reading: Reading, chart: Map, box: Box, way: list[int]) -> Iterator[tuple[int, Box]]:
    """Each node's part of the map, parents first. A question about a column that is not on the
    map follows the `way` where it can, and otherwise its largest branch."""
    waiting, nodes = deque([(0, box)]), reading.tree.nodes
    for _ in range(MOST_REGIONS):
        if not waiting:
            return
        node, part = waiting.popleft()
        yield node, part
        if not reading.forks[node]:
            continue
        (index, threshold), children = reading.tree.question(node), reading.tree.children(node)
        if index not in chart.axes:
            largest = children[int(nodes.trained[children].sum(axis=1).argmax())]
            waiting.append((next((child for child in way if child in children), largest), part))
            continue
        axis, column = chart.axes.index(index), reading.table.columns[index]
        spans = _spans(column, threshold, nodes.branch[children], box[axis + 2] - box[axis])
        for child, (low, high) in zip(children[:MOST_REGIONS], spans, strict=False):
            edges = list(part)
            edges[axis], edges[axis + 2] = max(low, part[axis]), min(high, part[axis + 2])
            if edges[axis] < edges[axis + 2]:
                waiting.append((child, Box(*edges)))


def _spans(column: Column, threshold: float, branches: Ints, width: float) -> list[list[float]]:
    if not isnan(threshold):
        return [[-np.inf, threshold], [threshold, np.inf]]
    half = width * max(0.003, 0.15 / len(column.values)) if column.numeric else 0.5
    spans: list[list[float]] = (_places(column)[branches, None] + (-half, half)).tolist()
    return spans


def draw_map(canvas: Canvas, moment: Now, view: View) -> None:
    state, params = moment.state, moment.params
    chart, row = map_of(state, view), chosen_row(state, view)
    across, up = (state.table.columns[axis] for axis in chart.axes)
    bag = not (params.table or params.tiny)
    reach = max(EDGE + 8, *map(abs, chart.box))
    box = Box(-reach, -reach, reach, reach) if bag else chart.box
    names = _ticks(up, box.bottom, box.top)
    margin = max([24, *(canvas.measure(words, TICK) for _, words in names)]) + 10
    area = canvas.box.trim(margin, 62, 14, 36)
    if bag:
        area = Box.centred(area.centre, *[min(area.width, area.height)] * 2)
    world = canvas.world(box, area, stretch=True)
    for y, words in names:
        world.text(words, (box.left, y), TICK, "muted", anchor="right", offset=(-8, 0))
    names = _ticks(across, box.left, box.right)
    for x, words in names:
        room = area.width / len(names) - 4
        world.text(words, (x, box.bottom), TICK, "muted", anchor="top", offset=(0, -6), fit=room)
    _draw_titles(canvas, area, (across.name, up.name), choice=len(state.table.columns) > 2)
    inside = world.clipped()
    inside.zone("map")
    inside.backdrop((state.reading, chart, row), partial(_draw_still, inside, moment, chart, row))
    if bag and state.splits and (found := tree.found_bag(state, params)):
        inside.line([*found.corners, found.corners[0]], "ink", 3, dash=10)
    if row is not None:
        world.marks(chart.places[row], "ink", 40, "ring")


def _ticks(column: Column, low: float, high: float) -> list[tuple[float, str]]:
    if column.numeric:
        return [(at, tick_label(at)) for at in ticks(low, high, 5)]
    few = column.values if len(column.values) <= MOST_NAMES else ()
    return [(at, brief(value, 10)) for at, value in enumerate(few)]


def _draw_titles(canvas: Canvas, area: Box, names: tuple[str, str], choice: bool) -> None:
    """With more than two columns, each title is a button that steps through them."""
    below = Box(area.left, area.bottom - 62, area.right, area.bottom - 32)
    above = Box(0, area.top + 4, area.right, area.top + 36)
    for index, (name, box, arrow) in enumerate(zip(names, (below, above), "→↑", strict=True)):
        words = f"{arrow} {brief(name, 26)}" + "  ›" * choice
        at = box.at(1 - index, 0.5)
        tone: Colour = "blue" if choice else "muted"
        canvas.text(words, at, SMALL, tone, anchor="left" if index else "right", bold=choice)
        if choice:
            canvas.zone("axis", box, index)


def _draw_still(world: Canvas, moment: Now, chart: Map, row: int | None) -> None:
    state, reading = moment.state, moment.state.reading
    parts = dict(regions(reading, chart, world.box, way_of(state, row)))
    whole = len(parts) < MOST_REGIONS
    for node, part in parts.items():
        if reading.forks[node] and not isnan(state.tree.question(node)[1]) and whole:
            continue  # its two halves cover it; under categories, unseen values show through
        share = 0.08 if reading.forks[node] else 0.26
        world.rect(part, Tint(colour(state.tree.majority(node)), share, "card"))
        if min(part.width / world.point[0], part.height / world.point[1]) > 12:
            world.rect(part, None, outline="card", width=1.5)
    if not (moment.params.table or moment.params.tiny):
        draw_bag(world, Box(-EDGE, -EDGE, EDGE, EDGE), filled=False)
    size = 34 if len(chart.shown) < 30 else 17 if len(chart.shown) < 250 else 12
    labels, held_out = state.table.target.codes[chart.shown], state.tree.held_out[chart.shown]
    for label in np.unique(labels).tolist():
        places = chart.places[chart.shown[labels == label]]
        world.marks(places, colour(label), size, shape(label))
        world.marks(places[held_out[labels == label]], "card", size * 0.52, shape(label))
    if not moment.done and (changed := parts.get(changed_node(state) or -1)):
        world.rect(changed, None, outline="ink", width=3)


def nearest_row(chart: Map, x: float, y: float) -> int | None:
    apart = (chart.places[chart.shown] - (x, y)) / (chart.box.width, chart.box.height)
    return int(chart.shown[np.hypot(*apart.T).argmin()]) if len(chart.shown) else None
