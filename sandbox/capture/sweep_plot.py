"""The figure of a sweep: a metric's mean and band over time, and where each setting ended."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from sandbox.batch.sweep import Setting, Sweep
from sandbox.batch.trial import Band, band, geometric_band
from sandbox.capture import sweep_words
from sandbox.core.arrays import Floats

OKABE_ITO = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
DASHES = ["-", "--", "-.", ":"]
MOST_NAMED = 14  # lines in a legend
MOST_TICKS = 25  # on a colour bar
STYLE = {
    "font.size": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "svg.fonttype": "none",
    "text.parse_math": False,  # a $ in a formula or a rule stays a $
}
WIDE = 100  # a ratio of largest to smallest that a linear axis cannot show
INK, MUTED, RED = "#21242A", "#5F636B", "#B3261E"


def plot_sweep(sweep: Sweep, kind: str) -> bytes:
    """The bytes of a PNG, SVG or PDF, from the curves that the sweep has followed."""
    bands = {setting: band(curves) for setting, curves in sweep.curves.items()}
    geometric = _needs_geometric_mean(sweep, bands)
    if geometric:
        bands = {setting: geometric_band(curves) for setting, curves in sweep.curves.items()}
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(12.8, 7.2), dpi=150, layout="constrained")
        above, below = figure.subfigures(2, height_ratios=(9, 1), squeeze=False).flat
        above.suptitle(sweep_words.title(sweep, geometric), fontweight="bold")
        panels = above.subplots(1, 1 + bool(sweep.varied), squeeze=False)[0]
        _draw_curves(panels[0], sweep, bands)
        if sweep.varied:
            _draw_endings(panels[1], sweep, bands)
        for panel, drawn in zip(panels, (np.s_[:], np.s_[-1:]), strict=False):
            if geometric or _is_logarithmic(sweep, [each.mean[drawn] for each in bands.values()]):
                _make_logarithmic(panel)
            panel.set_ylabel(sweep_words.metric_name(sweep))
            panel.grid(axis="y", color="#DED8CC")
            if 0 < len(panel.get_legend_handles_labels()[0]) <= MOST_NAMED:
                panel.legend(frameon=False, fontsize=12)
        below.text(0.01, 0.95, sweep_words.warning(sweep), va="top", color=RED, fontsize=12)
        below.text(0.01, 0.05, sweep_words.provenance(sweep), va="bottom", color=MUTED, fontsize=10)
        picture = BytesIO()
        figure.savefig(picture, format=kind)
    return picture.getvalue()


def _needs_geometric_mean(sweep: Sweep, bands: Mapping[Setting, Band]) -> bool:
    """A logarithmic axis cannot show an interval that goes below zero."""
    curves = [curve for setting in sweep.curves.values() for curve in setting]
    return (
        _is_logarithmic(sweep, [curve.mean for curve in bands.values()])
        and any((curve.low <= 0).any() for curve in bands.values())
        and not any((curve.values <= 0).any() for curve in curves)
    )


def _draw_curves(panel: Axes, sweep: Sweep, bands: Mapping[Setting, Band]) -> None:
    if len(bands) > MOST_NAMED:
        _draw_on_a_scale(panel, sweep.varied, bands)
    else:
        for index, (setting, curve) in enumerate(bands.items()):
            _draw(panel, curve, _colour(index), _dash(index), _name(sweep.varied, setting))
    panel.set_xlabel((sweep.against or sweep.base.scene.unit).capitalize())
    panel.xaxis.set_major_locator(MaxNLocator("auto", integer=True))


def _is_logarithmic(sweep: Sweep, means: Sequence[Floats]) -> bool:
    """It is where the scene's chart is, or where one setting would flatten the rest."""
    drawn = _finite(np.concatenate(means))
    if not (len(drawn) and drawn.min() > 0):
        return False
    ends = _finite(np.array([mean[-1] for mean in means]))
    as_charted = (
        sweep.chart.log and sweep_words.charted_line(sweep) and drawn.max() > 10 * drawn.min()
    )
    return bool(as_charted or (len(ends) and ends.max() / WIDE > ends.min()))


def _make_logarithmic(panel: Axes) -> None:
    panel.set_yscale("log")
    panel.yaxis.set_major_formatter("{x:g}")
    panel.yaxis.set_minor_formatter("")


def _draw_on_a_scale(panel: Axes, varied: Sequence[str], bands: Mapping[Setting, Band]) -> None:
    """With too many settings for a legend, a colour bar shows them."""
    colours = ListedColormap(matplotlib.colormaps["viridis"](np.linspace(0, 0.85, len(bands))))
    for index, curve in enumerate(bands.values()):
        _draw(panel, curve, colours(index), opacity=max(0.01, 0.8 / len(bands)))
    scale = ScalarMappable(Normalize(-0.5, len(bands) - 0.5), colours)
    bar = panel.figure.colorbar(scale, ax=panel)
    names = [", ".join(map(str, setting)) for setting in bands]
    stride = 1 + len(names) // MOST_TICKS
    bar.set_ticks(range(0, len(names), stride), labels=names[::stride], fontsize=12)
    bar.ax.set_title(", ".join(varied), loc="left", fontsize=12)


def _draw_endings(panel: Axes, sweep: Sweep, bands: Mapping[Setting, Band]) -> None:
    """The final value against the first varied parameter, a line for each setting of the rest."""
    firsts: list[Any] = list(dict.fromkeys(setting[0] for setting in bands))
    rests = list(dict.fromkeys(setting[1:] for setting in bands))
    numeric = all(type(value) in (int, float) for value in firsts)
    for index, rest in enumerate(rests):
        own = [setting for setting in bands if setting[1:] == rest]
        aside = 0.6 * ((index + 0.5) / len(rests) - 0.5)  # so that a category's bars stand apart
        across = np.array([s[0] if numeric else firsts.index(s[0]) + aside for s in own])
        mean, low, high = np.array([[line[-1] for line in bands[s][1:]] for s in own]).T
        margins = np.array([mean - low, high - mean])
        order = np.argsort(across)
        colour = _colour(index) if rest else INK
        panel.errorbar(
            across[order], mean[order], margins[:, order], marker="o", markersize=8, capsize=5,
            linewidth=2.5, linestyle=_dash(index) if numeric else "none", color=colour,
            label=_name(sweep.varied[1:], rest),
        )  # fmt: skip
        cut = np.array([setting in sweep.cut_short for setting in own])
        panel.plot(across[cut], mean[cut], "o", color=colour, mfc="white", markersize=8, zorder=3)
    if not numeric:
        panel.set_xticks(range(len(firsts)), labels=[str(value) for value in firsts])
    elif min(firsts) > 0 and max(firsts) / min(firsts) >= WIDE:
        panel.set_xscale("log")
        panel.xaxis.set_major_formatter("{x:g}")
    panel.set_xlabel(sweep.base.params.spec(sweep.varied[0]).label)
    panel.set_title(sweep_words.ending(sweep), fontsize=14)


def _draw(
    panel: Axes,
    band: Band,
    colour: ColorType,
    dash: str = "-",
    label: str = "",
    opacity: float = 0.2,
) -> None:
    marker = "o" if len(band.steps) == 1 else ""
    panel.fill_between(band.steps, band.low, band.high, color=colour, alpha=opacity, linewidth=0)
    panel.plot(
        band.steps,
        band.mean,
        color=colour,
        linestyle=dash,
        marker=marker,
        linewidth=2.5,
        label=label,
    )


def _finite(values: Floats) -> Floats:
    return values[np.isfinite(values)]


def _colour(index: int) -> str:
    return OKABE_ITO[index % len(OKABE_ITO)]


def _dash(index: int) -> str:
    return DASHES[index % len(DASHES)]


def _name(varied: Sequence[str], setting: Setting) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zip(varied, setting, strict=True))
