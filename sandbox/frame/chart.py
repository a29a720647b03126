"""The live chart."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.axes import TICK, multiples, plot, power_label, tick_label, tick_step, ticks
from sandbox.core.canvas import BODY, Canvas
from sandbox.core.chart import Chart, Evaluations
from sandbox.core.geometry import Box
from sandbox.frame.layout import card
from sandbox.frame.traces import Plotted, Trace
from sandbox.player.frame import Bands, ShownScene

LABEL_HEIGHT = 24


def draw_chart(canvas: Canvas, box: Box, showing: ShownScene, bands: Bands | None) -> None:
    plotted = Plotted.of(showing, bands)
    head, area = card(canvas, box).cut_top(40, gap=2)
    title = plotted.chart.title
    canvas.text(title, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    draw_plot(canvas, area, plotted)


def draw_plot(canvas: Canvas, area: Box, plotted: Plotted, widest_label: float = 150) -> Canvas:
    """Returns the axes, whose heights on a logarithmic chart are powers of ten."""
    chart = plotted.chart
    start = plotted.start
    horizon = plotted.horizon
    span = np.array([start, horizon], float)
    traces = plotted.traces + [
        Trace(span, np.full(2, level.value), "muted", level.label, 2, True)
        for level in chart.levels
    ]
    shades = plotted.shades
    if chart.log:
        traces = [replace(trace, values=_log(trace.values)) for trace in traces]
        shades = [replace(shade, low=_log(shade.low), high=_log(shade.high)) for shade in shades]
    seen = [trace.values for trace in traces] + [s.low for s in shades] + [s.high for s in shades]
    most = max(2, min(int((area.height - 76) / 48), 8))
    low, high, y_ticks = _range(chart, np.concatenate(seen), most)
    room = min(widest_label, max(canvas.measure(trace.label, TICK, bold=True) for trace in traces))
    counts = chart.evaluations or Evaluations(0, 1)
    first, last = counts.at(start), counts.at(horizon)
    across = int((area.width - room - 70) / (canvas.measure(tick_label(last), TICK) + 24))
    marks = ticks(first, last, max(2, min(across, 6)), whole=True)
    axes = plot(
        canvas,
        area.trim(right=max(0, room - 22)),
        Box(start, low, horizon, high),
        x_ticks=[counts.step_at(mark) for mark in marks],
        x_text=lambda step: tick_label(round(counts.at(step)), last),
        y_ticks=y_ticks,
        y_text=power_label if chart.log else None,
        x_label=" ",
    )
    canvas.text(plotted.unit, area.at(0.5, 0), TICK + 1, "muted", anchor="bottom", fit=area.width)
    for shade in shades:
        steps = np.append(shade.steps, shade.steps[::-1])
        edges = np.append(shade.low, shade.high[::-1])
        axes.polygon(np.column_stack([steps, np.clip(edges, low, high)]), shade.colour, alpha=0.22)
    for trace in reversed(traces):
        points = np.column_stack([trace.steps, np.clip(trace.values, low, high)])
        axes.line(points, trace.colour, trace.width, dash=8 * trace.dashed)
    # A level's name, at the far end, need not make way for lines that are still short of it.
    lines = len(traces) - len(chart.levels)
    apart = all(t.steps[-1] < horizon - (room + 14) * axes.point[0] for t in traces[:lines])
    for named in (traces[:lines], traces[lines:]) if apart else (traces,):
        _label(axes, named, room)
    return axes


def _log(values: Floats) -> Floats:
    """Zero lies on the floor of the chart, wherever that comes to be."""
    with np.errstate(divide="ignore"):
        return np.log10(np.maximum(values, 0))


def _range(chart: Chart, values: Floats, most: int) -> tuple[float, float, list[float]]:
    """Bounds that hold the data and end on ticks, and those ticks."""
    fixed = [
        bound if bound is None or not chart.log else math.log10(bound)
        for bound in (chart.low, chart.high)
    ]
    known = np.clip(values[np.isfinite(values)], -1e300, 1e300).tolist() or [0.0]
    low = min(known) if fixed[0] is None else fixed[0]
    high = max(known) if fixed[1] is None else fixed[1]
    if high - low <= 1e-9 * abs(low) + 1e-200:
        high = low + max(1, abs(low) / 2)
    step = tick_step(high - low, most, whole=chart.log)
    if fixed[0] is None:
        low = math.floor(low / step + 1e-9) * step
    if fixed[1] is None:
        high = math.ceil(high / step - 1e-9) * step
    if chart.log:
        low, high = max(low, -300), min(max(high, -299), 300)
    return low, high, multiples(step, low, high)


def _label(axes: Canvas, traces: Sequence[Trace], room: float) -> None:
    """Name each line at its head, pushing the names apart where heads crowd."""
    box, gap = axes.box, LABEL_HEIGHT * axes.point[1]
    heads = []
    for trace in traces:
        known = np.flatnonzero(~np.isnan(trace.values))
        if trace.label and len(known):
            y = min(max(float(trace.values[known[-1]]), box.bottom), box.top)
            heads.append((y, float(trace.steps[known[-1]]), trace))
    heads.sort(key=lambda head: head[0])
    rows = np.arange(len(heads)) * gap
    lowest = np.maximum([y for y, _, _ in heads], box.bottom + gap / 8)
    heights = np.maximum.accumulate(lowest - rows) + rows
    heights = np.minimum(heights, box.top + gap / 8 - rows[::-1])
    for (y, x, trace), height in zip(heads, heights, strict=True):
        if trace.width > 2:
            axes.marks([(x, y)], trace.colour, 12)
        axes.text(
            trace.label, (x, height), TICK, trace.colour, anchor="left", bold=trace.width > 2,
            offset=(14, 0), fit=room + 1, backing="card",
        )  # fmt: skip
