"""The paths and their quantiles, and on the right the histogram of their current values."""

import math

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.axes import plot
from sandbox.core.canvas import SMALL, Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels import stocks
from sandbox.kernels.stocks import QUANTILES, Params, State
from scenes.common.bag import draw_bag
from scenes.common.histogram import bin_counts, draw_bars
from scenes.common.motion import interpolate
from scenes.stocks.scale import Scale, can_cross, scale_for
from scenes.stocks.theory import share_below

Now = Moment[Params, State]
OUTER, INNER = Tint("sky", 0.3), Tint("sky", 0.55)
CORNERS = 40  # the corners of each thin path, over the whole run
PATHS = 1 + len(QUANTILES)  # the first column of the past that is a path


def followed(state: State, view: View) -> int:
    shown = state.past.shape[1] - PATHS
    return view.selected if view.selected is not None and 0 <= view.selected < shown else 0


def draw_market(canvas: Canvas, moment: Now, view: View) -> None:
    params, scale = moment.params, scale_for(moment.params, view.second)
    area, side = (canvas.box, None) if view.compact else canvas.box.columns(4, 1)
    what = "price" + ", log scale" * scale.log if params.model == "gbm" else "interest rate (%)"
    data = Box(0, scale.low, params.time, scale.high)
    axes = plot(canvas, area, data, "years", what, y_ticks=scale.ticks(), y_text=scale.label)
    axes.zone("paths")
    rim, floor = float(scale.height(params.rim)), scale.low if scale.log else 0
    if params.model == "gbm":
        draw_bag(axes, Box(0, floor, params.time, rim))
    _draw_paths(axes, moment, view, scale)
    axes.line([(0, rim), (params.time, rim)], "kraft", 3, dash=10)
    name = "rim" if params.model == "gbm" else "level b"
    words = f"{name} = {number(params.rim)}"
    axes.text(
        words,
        (0, rim),
        SMALL,
        "kraft",
        anchor="bottom left",
        offset=(16, 8),
        bold=True,
        backing="paper",
    )
    if params.model == "gbm":
        grip = 14 * axes.point[1]
        axes.zone("rim", Box(0, rim - grip, params.time, rim + grip))
    if side:
        _draw_histogram(canvas, side, moment, scale)


def _draw_paths(axes: Canvas, moment: Now, view: View, scale: Scale) -> None:
    params, past = moment.params, moment.state.past
    if len(past) > 1:
        past = np.vstack([past[:-1], interpolate(moment.before.past[-1], past[-1], view.fraction)])
    margin = 20 * axes.point[1]  # a path that leaves the plot is drawn just out of sight
    heights = np.clip(scale.height(past[:, 1:]), scale.low - margin, scale.high + margin)
    curves = np.stack(np.broadcast_arrays(past[:, :1], heights), axis=2).swapaxes(0, 1)
    thin = _thinned(curves, CORNERS, params)
    inside = axes.clipped(axes.box.inset(-12 * axes.point[0], 0))
    for lower, upper, colour in (0, 4, OUTER), (1, 3, INNER):
        inside.polygon(np.vstack([thin[lower], thin[upper, ::-1]]), colour)
    paths, values = thin[len(QUANTILES) :], past[:, PATHS:]
    inside.lines(paths, "blue", 3 if params.steps <= 20 else 1.4)
    below = (values[-1] < 0) & (params.model == "gbm")
    if can_cross(params) and not scale.log:
        cellar = inside.clipped(inside.box._replace(top=0))
        cellar.lines(paths[(values < 0).any(axis=0)], "red", 5)
        axes.line([(0, 0), (params.time, 0)], "kraft", 6)
        words = "No real price goes below the floor"
        axes.text(
            words,
            (0, scale.low),
            SMALL,
            "red",
            anchor="bottom left",
            offset=(8, 8),
            backing="paper",
        )
    times = np.linspace(0, params.time, 40)
    mean = scale.height([stocks.expected_value(time, params) for time in times])
    inside.line(np.column_stack([times, mean]), "ink", 4, dash=12)
    own = _thinned(curves[len(QUANTILES) + followed(moment.state, view)], 4 * CORNERS, params)
    inside.line(own, "purple", 5)
    above = values[-1] > params.rim
    inside.marks(paths[~above & ~below, -1], "blue", 11, halo="paper")
    inside.marks(paths[above, -1], "green", 13, "triangle", halo="paper")
    inside.marks(paths[below, -1], "red", 18, "cross", halo="paper")
    inside.marks(own[-1], "purple", 20, halo="paper")


def _thinned(curves: Floats, corners: int, params: Params) -> Floats:
    """Keep every n-th point. n is fixed for the run, so that the lines do not flicker."""
    stride = math.ceil(min(params.steps, stocks.ROWS) / corners)
    last = curves.shape[-2] - 1
    return curves.take(np.append(np.arange(0, last, stride), last), axis=-2)


def _draw_histogram(canvas: Canvas, box: Box, moment: Now, scale: Scale) -> None:
    state, params = moment.state, moment.params
    edges = _edges(scale, params)
    counts = bin_counts(scale.height(state.values), edges)
    # Theory's count for a bar of that width, wherever it is centred.
    heights, half = np.linspace(scale.low, scale.high, 121), (edges[1] - edges[0]) / 2
    upper, lower = (
        share_below(scale.value(heights + shift), state.time, params) for shift in (half, -half)
    )
    curve = (upper - lower) * params.paths
    longest = max(1.15 * curve.max() + 2 * math.sqrt(curve.max()), counts.max(), 1)
    level = box.trim(bottom=62, top=44)  # level with the plot, inside its labels
    bars = canvas.world(Box(0, scale.low, longest, scale.high), level, stretch=True).clipped()
    split = int(np.searchsorted(edges + half, scale.height(params.rim)))
    draw_bars(bars, edges[: split + 1], counts[:split], Tint("blue", 0.7), sideways=True)
    draw_bars(bars, edges[split:], counts[split:], Tint("green", 0.8), sideways=True)
    if state.step:
        bars.line(np.column_stack([curve, heights]), "ink", 4)
    canvas.text("Paths now", box.at(0, 1), SMALL, "muted", anchor="top left", fit=box.width)
    if lost := params.paths - int(counts.sum()):
        words = f"{lost:,} off scale"
        canvas.text(words, box.at(0, 0), SMALL, "muted", anchor="bottom left", fit=box.width)


def _edges(scale: Scale, params: Params) -> Floats:
    """The bins' edges. One lies on the rim, so that no bar is partly above it."""
    width = (scale.high - scale.low) / min(70, 12 + 4 * params.paths ** (1 / 3))
    rim = float(scale.height(params.rim))
    first = math.floor((scale.low - rim) / width)
    last = math.ceil((scale.high - rim) / width)
    return rim + width * np.arange(first, last + 1)
