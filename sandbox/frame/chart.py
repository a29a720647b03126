"""The live chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.axes import TICK, multiples, plot, power_label, tick_label, tick_step, ticks
from sandbox.core.canvas import BODY, Canvas, Colour, Tint
from sandbox.core.chart import Chart
from sandbox.core.geometry import Box
from sandbox.core.moment import AnyMoment
from sandbox.frame.layout import card
from sandbox.player.frame import Bands, Showing

TWINS: tuple[tuple[str, Colour], ...] = (("A", "blue"), ("B", "red"))
MOST_POINTS = 160
LABEL_HEIGHT = 24


@dataclass(frozen=True)
class Trace:
    steps: Floats
    values: Floats
    colour: Colour
    label: str = ""
    width: float = 4
    dashed: bool = False


@dataclass(frozen=True)
class Shade:
    steps: Floats
    low: Floats
    high: Floats
    colour: Colour


def draw_chart(canvas: Canvas, box: Box, showing: Showing, bands: Bands | None) -> None:
    moments = showing.moments
    horizon = showing.horizon
    unit = showing.scene.unit
    charts = [showing.scene.chart(moment) for moment in moments]
    chart = charts[showing.selected]
    head, area = card(canvas, box).cut_top(40, gap=2)
    canvas.text(chart.title, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    traces, shades = _contents(charts, moments, bands)
    if bands:
        horizon = max([horizon, *(int(band.steps[-1]) for band in bands.bands)])
        unit += f" · {bands.seeds} seeds, 95% band"
    span = np.array([0.0, horizon])
    traces += [
        Trace(span, np.full(2, level.value), "muted", level.label, 2, True)
        for level in chart.levels
    ]
    if chart.log:
        traces = [replace(trace, values=_log(trace.values)) for trace in traces]
        shades = [replace(shade, low=_log(shade.low), high=_log(shade.high)) for shade in shades]
    seen = [trace.values for trace in traces] + [s.low for s in shades] + [s.high for s in shades]
    most = max(2, int((area.height - 76) / 48))
    low, high, y_ticks = _range(chart, np.concatenate(seen), most)
    room = min(150, max(canvas.measure(trace.label, TICK, bold=True) for trace in traces))
    across = int((area.width - room - 70) / (canvas.measure(tick_label(horizon), TICK) + 24))
    axes = plot(
        canvas,
        area.trim(right=max(0, room - 22)),
        Box(0, low, horizon, high),
        x_ticks=ticks(0, horizon, max(2, min(across, 6)), whole=True),
        y_ticks=y_ticks,
        y_text=power_label if chart.log else None,
        x_label=" ",
    )
    canvas.text(unit, area.at(0.5, 0), TICK + 1, "muted", anchor="bottom", fit=area.width)
    for shade in shades:
        steps, edges = (
            np.append(shade.steps, shade.steps[::-1]),
            np.append(shade.low, shade.high[::-1]),
        )
        axes.polygon(np.column_stack([steps, np.clip(edges, low, high)]), shade.colour, alpha=0.22)
    for trace in reversed(traces):
        points = np.column_stack([trace.steps, np.clip(trace.values, low, high)])
        axes.line(points, trace.colour, trace.width, dash=8 * trace.dashed)
    # A level's name, at the far end, need not make way for lines that are still short of it.
    lines = len(traces) - len(chart.levels)
    apart = all(t.steps[-1] < horizon - (room + 14) * axes.point[0] for t in traces[:lines])
    for named in (traces[:lines], traces[lines:]) if apart else (traces,):
        _label(axes, named, room)


def _contents(
    charts: Sequence[Chart], moments: Sequence[AnyMoment], bands: Bands | None
) -> tuple[list[Trace], list[Shade]]:
    leads, shades = [chart.lines[0] for chart in charts], []
    if len(moments) == 1 and not bands:
        [moment], [chart] = moments, charts
        if chart.band:
            (steps, low), (_, high) = (_series(moment, metric) for metric in chart.band)
            shades.append(Shade(steps, low, high, leads[0].colour))
        return [
            Trace(
                *_series(moment, line.metric),
                line.colour,
                line.label or line.metric,
                3 if line.dashed else 4,
                line.dashed,
            )
            for line in chart.lines
        ], shades
    looks = [(lead.label or lead.metric, lead.colour) for lead in leads]
    if moments[1:]:
        pairs = zip(TWINS, looks, strict=True)
        looks = [(f"{letter} {name}", colour) for (letter, colour), (name, _) in pairs]
    traces = [
        Trace(*_series(moments[twin], leads[twin].metric), colour, label, 4, dashed=twin == 1)
        for twin, (label, colour) in enumerate(looks)
    ][::-1]
    if bands and bands.bands:
        traces = [replace(t, colour=Tint(t.colour, 0.5, "card"), label="", width=2) for t in traces]
        for band, (label, colour) in zip(bands.bands, looks, strict=False):
            shades.append(Shade(band.steps, band.low, band.high, colour))
            traces.insert(0, Trace(band.steps, band.mean, colour, label))
    return traces, shades


def _series(moment: AnyMoment, metric: str) -> tuple[Floats, Floats]:
    """Thinned at a fixed stride, so that the line does not shimmer as it grows."""
    steps, values = moment.series(metric)
    stride = 1 << max(0, math.ceil(math.log2(len(steps) / MOST_POINTS)))
    kept = np.append(np.arange(0, len(steps) - 1, stride), len(steps) - 1)
    return steps[kept], values[kept]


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
