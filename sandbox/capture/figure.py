"""The figure of a sweep: a metric's mean and band over time, and where each setting ended."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from sandbox.batch.trial import Band
from sandbox.core.spec import Value

OKABE_ITO = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
DASHES = ["-", "--", "-.", ":"]
MOST_NAMED = 14  # lines in a legend
MOST_TICKS = 25  # on a colour bar
STYLE = {
    "font.size": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.fonttype": "none",
    "text.parse_math": False,  # a $ in a formula or a rule stays a $
}
Setting = tuple[Value, ...]  # a value for each varied parameter


def write_figure(
    path: Path,
    title: str,
    unit: str,
    metric: str,
    varied: Sequence[str],
    bands: Mapping[Setting, Band],
    log: bool,
) -> None:
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(12.8, 7.2), dpi=150, layout="constrained")
        figure.suptitle(title, fontweight="bold")
        panels = figure.subplots(1, 1 + bool(varied), squeeze=False, sharey=True)[0]
        if len(bands) > MOST_NAMED:
            _draw_on_a_scale(figure, panels[0], varied, bands)
        else:
            for index, (setting, band) in enumerate(bands.items()):
                _draw(panels[0], band, _colour(index), _dash(index), _name(varied, setting))
        panels[0].set(xlabel=unit, ylabel=metric)
        panels[0].xaxis.set_major_locator(MaxNLocator(integer=True))
        if log and all((band.mean > 0).all() for band in bands.values()):
            panels[0].set_yscale("log")
            panels[0].yaxis.set_major_formatter("{x:g}")
            panels[0].yaxis.set_minor_formatter("")
        if varied:
            _draw_endings(panels[1], varied, bands)
        for panel in panels:
            panel.grid(axis="y", color="#DED8CC")
            if 0 < len(panel.get_legend_handles_labels()[0]) <= MOST_NAMED:
                panel.legend(frameon=False, fontsize=12)
        figure.savefig(path, format=path.suffix[1:].lower())


def _draw_on_a_scale(
    figure: Figure, panel: Axes, varied: Sequence[str], bands: Mapping[Setting, Band]
) -> None:
    """Too many for a legend: the settings run along a colour bar, and their bands are fainter."""
    colours = ListedColormap(matplotlib.colormaps["viridis"](np.linspace(0, 0.85, len(bands))))
    for index, band in enumerate(bands.values()):
        _draw(panel, band, colours(index), opacity=max(0.01, 0.8 / len(bands)))
    bar = figure.colorbar(ScalarMappable(Normalize(-0.5, len(bands) - 0.5), colours), ax=panel)
    names = [", ".join(map(str, setting)) for setting in bands]
    stride = 1 + len(names) // MOST_TICKS
    bar.set_ticks(range(0, len(names), stride), labels=names[::stride], fontsize=12)
    bar.ax.set_title(", ".join(varied), loc="left", fontsize=12)


def _draw_endings(panel: Axes, varied: Sequence[str], bands: Mapping[Setting, Band]) -> None:
    """The final value against the first varied parameter, a line for each setting of the rest."""
    firsts = list(dict.fromkeys(setting[0] for setting in bands))
    rests = list(dict.fromkeys(setting[1:] for setting in bands))
    numeric = all(type(value) in (int, float) for value in firsts)
    for index, rest in enumerate(rests):
        ends = {setting[0]: band for setting, band in bands.items() if setting[1:] == rest}
        aside = 0.6 * ((index + 0.5) / len(rests) - 0.5)  # so that a category's bars stand apart
        across = np.array(list(ends) if numeric else [firsts.index(v) + aside for v in ends])
        mean, high = np.array([(band.mean[-1], band.high[-1]) for band in ends.values()]).T
        order = np.argsort(across)
        panel.errorbar(
            across[order], mean[order], (high - mean)[order], marker="o", capsize=5, linewidth=2.5,
            linestyle=_dash(index) if numeric else "none",
            color=_colour(index) if rest else "#21242A",
            label=_name(varied[1:], rest),
        )  # fmt: skip
    if not numeric:
        panel.set_xticks(range(len(firsts)), labels=[str(value) for value in firsts])
    panel.set(xlabel=varied[0], title="At the end")
    panel.tick_params(labelleft=True)  # or a colour bar's numbers would pass for its own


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


def _colour(index: int) -> str:
    return OKABE_ITO[index % len(OKABE_ITO)]


def _dash(index: int) -> str:
    return DASHES[index % len(DASHES)]


def _name(varied: Sequence[str], setting: Setting) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zip(varied, setting, strict=True))
