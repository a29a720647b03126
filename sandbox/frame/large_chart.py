"""The chart in the viewport's place, with its values in figures."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.frame.chart import draw_plot
from sandbox.frame.layout import card
from sandbox.frame.traces import TWINS, Plotted, Trace
from sandbox.frame.viewport import describe_difference
from sandbox.frame.widgets import WidgetState, WindowState, pressing
from sandbox.paint.page import Page
from sandbox.player.frame import Frame, ShownScene

ZOOM = 1.35  # over the small chart's type and lines
POINTS = 640
EARLY = 0.2  # the share of the steps so far that can be left out


def draw_large_chart(
    page: Page, box: Box, frame: Frame, showing: ShownScene, widgets: WidgetState | None
) -> None:
    plotted = Plotted.of(showing, frame.bands, POINTS, large=True)
    if frame.look.hides_first_steps:
        plotted = plotted.since(min(math.ceil(EARLY * showing.step), plotted.horizon - 1))
    head, area = card(page, box).inset(8, 4).cut_top(56)
    if widgets:
        words = "Show all steps" if frame.look.hides_first_steps else "Hide the first steps"
        button, head = head.cut_right(page.measure(words, SMALL) + 36, gap=20)
        page.rect(button.inset(0, 6), None, outline="rule", radius=12)
        page.text(words, button.centre, SMALL, "muted")
        page.widget("first steps", button, pressing("shift+x"))
    title = plotted.chart.title
    if frame.bands and frame.bands.bands:
        title += f": the mean of {frame.bands.seeds} seeds, with seed {showing.run.seed} faint"
    page.text(title, head.at(0, 0.5), 34, anchor="left", bold=True, fit=head.width)
    if showing.twins:
        key, area = area.cut_top(44)
        _draw_twins(page, key, showing)
    zoomed = replace(page, scale=page.scale * ZOOM * min(1, area.width / 1200)).region(area)
    valued = replace(plotted, traces=[_with_last_value(trace) for trace in plotted.traces])
    axes = draw_plot(zoomed, zoomed.box.trim(right=12, top=4), valued, widest_label=380)
    assert isinstance(axes, Page)
    axes.widget("chart", axes.box, partial(_on_chart, plotted.horizon))
    if widgets and widgets.reading is not None and widgets.reading >= plotted.start:
        every_step = Plotted.of(showing, frame.bands, math.inf, large=True)
        _draw_reading(axes, showing, every_step, widgets.reading)


def _draw_twins(page: Page, box: Box, showing: ShownScene) -> None:
    for twin, (letter, colour) in enumerate(TWINS):
        words = f"{letter}: {describe_difference(twin, showing)}"
        place, box = box.cut_left(min(page.measure(words, 28), box.width / (2 - twin)), gap=48)
        page.text(words, place.at(0, 0.5), 28, colour, anchor="left", fit=place.width + 1)


def _with_last_value(trace: Trace) -> Trace:
    known = np.flatnonzero(~np.isnan(trace.values))
    if not (trace.label and len(known)):
        return trace
    return replace(trace, label=f"{trace.label}: {trace.figure(known[-1])}")


def _draw_reading(axes: Canvas, showing: ShownScene, plotted: Plotted, step: int) -> None:
    """The step that is given is the one read, which a long run's history may have had to round."""
    named = [trace for trace in plotted.traces if trace.label and trace.steps[-1] >= step]
    if not named:
        return
    step = int(named[0].steps[np.abs(named[0].steps - step).argmin()])
    box = axes.box
    axes.line([(step, box.bottom), (step, box.top)], "muted", 1.5)
    counts = plotted.chart.evaluations
    place = f"{counts.at(step):,.0f} evaluations" if counts else f"{showing.scene.unit} {step:,}"
    lines: list[tuple[str, Colour]] = [(place, "ink")]
    lines += [
        (f"{trace.label}: {_read(trace, step)}", trace.colour)
        for trace in sorted(named, key=lambda trace: trace.label)
    ]
    across, up = axes.point
    width = (max(axes.measure(words, BODY) for words, _ in lines) + 28) * across
    left = step + 14 * across if step < box.centre[0] else step - 14 * across - width
    plate = Box(left, box.top - (30 * len(lines) + 20) * up, left + width, box.top)
    axes.rect(plate, "card", outline="rule", radius=10)
    for row, (words, colour) in enumerate(lines):
        offset = 14, -25 - 30 * row
        axes.text(words, plate.at(0, 1), BODY, colour, anchor="left", offset=offset, on="card")


def _read(trace: Trace, step: int) -> str:
    nearest = int(np.abs(trace.steps - step).argmin())
    elsewhere = "" if trace.steps[nearest] == step else f" at {trace.steps[nearest]:,.0f}"
    return trace.figure(nearest) + elsewhere


def _on_chart(horizon: int, ui: WindowState, pointer: Pointer) -> None:
    """A click goes to that step."""
    if pointer.kind == "press" and ui.player.session:
        ui.player.session.seek(min(round(pointer.x), horizon))
