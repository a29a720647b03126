"""The figure of a sweep: a metric's mean and band over time, and where each setting ended."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sandbox.core.params import Value
from sandbox.core.trial import Band

OKABE_ITO = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
DASHES = ["-", "--", "-.", ":"]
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
        for index, (setting, band) in enumerate(bands.items()):
            _draw(panels[0], band, index, _name(varied, setting))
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
            if 0 < len(panel.get_legend_handles_labels()[0]) <= 14:
                panel.legend(frameon=False, fontsize=12)
        figure.savefig(path, format=path.suffix[1:].lower())


def _draw_endings(panel: Axes, varied: Sequence[str], bands: Mapping[Setting, Band]) -> None:
    """The final value against the first varied parameter, a line for each setting of the rest."""
    for index, rest in enumerate(dict.fromkeys(setting[1:] for setting in bands)):
        ends = {setting[0]: band for setting, band in bands.items() if setting[1:] == rest}
        numeric = all(type(value) in (int, float) for value in ends)
        across = np.array(list(ends) if numeric else [str(value) for value in ends])
        mean, high = np.array([(band.mean[-1], band.high[-1]) for band in ends.values()]).T
        order = np.argsort(across) if numeric else np.arange(len(across))
        panel.errorbar(
            across[order], mean[order], (high - mean)[order], marker="o", capsize=5, linewidth=2.5,
            linestyle=DASHES[index % len(DASHES)] if numeric else "none",
            color=OKABE_ITO[index % len(OKABE_ITO)] if rest else "#21242A",
            label=_name(varied[1:], rest),
        )  # fmt: skip
    panel.set(xlabel=varied[0], title="At the end")


def _draw(panel: Axes, band: Band, index: int, label: str) -> None:
    colour, dash = OKABE_ITO[index % len(OKABE_ITO)], DASHES[index % len(DASHES)]
    marker = "o" if len(band.steps) == 1 else ""
    panel.fill_between(band.steps, band.low, band.high, color=colour, alpha=0.2, linewidth=0)
    panel.plot(
        band.steps,
        band.mean,
        color=colour,
        linestyle=dash,
        marker=marker,
        linewidth=2.5,
        label=label,
    )


def _name(varied: Sequence[str], setting: Setting) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zip(varied, setting, strict=True))
