"""The title and labels of a sweep's figure."""

from textwrap import fill, shorten

import numpy as np

from sandbox.batch.sweep import Sweep
from sandbox.core.chart import Line
from sandbox.core.source import plain
from sandbox.core.version import VERSION
from sandbox.core.words import count


def title(sweep: Sweep, geometric: bool) -> str:
    sizes = {sum(np.isfinite(c.values[-1]) for c in curves) for curves in sweep.curves.values()}
    seeds = count(max(sizes), "seed")
    if len(sizes) > 1:
        seeds = f"{min(sizes):,} to {seeds}"
    interval = ", with its 95% interval" if max(sizes) > 1 else ""
    mean = "geometric mean" if geometric else "mean"
    return f"{sweep.base.scene.title}: {mean} of {seeds}{interval}"


def charted_line(sweep: Sweep) -> Line | None:
    return next((line for line in sweep.chart.lines if line.metric == sweep.followed), None)


def metric_name(sweep: Sweep) -> str:
    """The metric as the scene's own chart names it."""
    name = str(sweep.followed).replace("_", " ")
    if not (line := charted_line(sweep)):
        return name.capitalize()
    if len(sweep.chart.lines) == 1 or (line.label or name) in sweep.chart.title.lower().split():
        return sweep.chart.title
    return f"{sweep.chart.title}: {line.label or name}"


def warning(sweep: Sweep) -> str:
    said = sweep.warnings([str(sweep.followed)])
    if missing := sweep.total - sweep.finished:
        said.append(f"{missing:,} of {count(sweep.total, 'run')} failed or never ran.")
    return " ".join(said)


def provenance(sweep: Sweep) -> str:
    """What made the figure, so that it can be made again."""
    run = sweep.runs[0]
    usual = run.scene.params().values()
    facts = [run.scene.source.name if run.scene.source else run.scene.name]
    for name, value in run.params.values().items():
        if name not in sweep.varied and value != usual[name]:
            facts.append(f"{name} = {shorten(str(plain(value)), 40, placeholder='…')}")
    if actions := sum(map(len, run.log.values())):
        facts.append(count(actions, "edit"))
    facts.append(f"seeds {sweep.seeds[0]} to {sweep.seeds[-1]}")
    if sweep.steps is not None:
        facts.append(f"at most {count(sweep.steps, 'step')}")
    return fill(f"Paper Bag {VERSION}: {', '.join(facts)}", 160, max_lines=2)


def ending(sweep: Sweep) -> str:
    if sweep.cut_short:
        return "At the last step (hollow: stopped by the limit)"
    if all(run.scene.ends(run.params) for run in sweep.runs):
        return "At the end"
    return "At the last step"
