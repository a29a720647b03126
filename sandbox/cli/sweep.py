"""Run every combination of the varied parameters for many seeds, and write a row for each run."""

import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import product
from pathlib import Path

from sandbox.batch.pool import cores
from sandbox.batch.trial import Curve, Outcome, Trial, band
from sandbox.batch.workers import executor, outcomes
from sandbox.cli.options import (
    STEPS,
    Parser,
    Subject,
    add_force,
    add_subject,
    note_idle,
    read_subject,
    within,
)
from sandbox.cli.output import Row, plain, progress, table
from sandbox.cli.simulate import DEFAULT_STEPS
from sandbox.core.errors import InputError, describe, unknown
from sandbox.core.params import Parameters
from sandbox.core.scene import AnyScene, Registry
from sandbox.core.spec import Spec, Value
from sandbox.core.timeline import Timeline
from sandbox.core.words import count
from sandbox.formats.files import check_free, typed_value, writing

MOST_RUNS = 1_000_000
MOST_SETTINGS = 10_000
FIGURES = (".png", ".svg", ".pdf")
Setting = tuple[Value, ...]


def run(words: list[str], scenes: Registry) -> int:
    parser = _parser()
    args, subject = read_subject(parser, words, add_subject(parser, words, scenes), scenes)
    base = subject.recipe.runs[0]
    varied = _varied(base.scene, args.vary)
    _check(args, varied)
    settings = _settings(subject, varied)
    note_idle({**subject.given, **varied}, settings)
    first = Timeline(replace(base, params=base.scene.prepare(settings[0])), budget=0).seek(0)
    chart, metrics = base.scene.chart(first), list(first.metrics)
    follow = (args.plot_metric or chart.lines[0].metric) if args.plot else None
    if follow and follow not in metrics:
        raise unknown("metric", follow, metrics)
    seeds = range(args.seed or 0, (args.seed or 0) + args.seeds)
    trials = (
        Trial(base.scene, params.values(), base.log, seed, args.steps, follow)
        for params, seed in product(settings, seeds)
    )
    sweep = _Sweep(list(varied), metrics, len(settings) * len(seeds))
    with writing(args.plot, args.force, stream=True) if args.plot else nullcontext() as figure:
        try:
            sweep.carry_out(trials, args)
        finally:  # after Ctrl+C too, for the runs that were finished
            if figure and follow and sweep.curves:
                log = chart.log and follow in [line.metric for line in chart.lines]
                sweep.draw(figure, base.scene, follow, log)
        if figure and not sweep.curves:
            raise InputError(f"No run was finished, so there is nothing to draw in {args.plot}.")
    written = " and ".join(str(path) for path in (args.csv, args.plot) if path)
    failed = f"; {sweep.failures} failed" if sweep.failures else ""
    print(f"{count(sweep.total - sweep.failures, 'run')} in {written}{failed}", file=sys.stderr)
    return int(sweep.failures > 0)


@dataclass
class _Sweep:
    varied: list[str]
    metrics: list[str]
    total: int
    failures: int = 0
    curves: dict[Setting, list[Curve]] = field(default_factory=dict)

    def carry_out(self, trials: Iterator[Trial], args: Namespace) -> None:
        with ExitStack() as stack:
            pool = stack.enter_context(executor(args.scheduler, min(args.jobs, self.total)))
            row = stack.enter_context(table(args.csv, args.force)) if args.csv else lambda _: None
            names = (f"param_{name}" if name in self.metrics else name for name in self.varied)
            row(["seed", *names, "steps", "done", *self.metrics])
            finished = stack.enter_context(closing(outcomes(pool, trials)))
            for trial, outcome in progress(finished, self.total, "runs"):
                self._take(trial, outcome, row)

    def _take(self, trial: Trial, outcome: Outcome | BaseException, row: Row) -> None:
        setting = tuple(plain(trial.values[name]) for name in self.varied)
        if isinstance(outcome, BaseException):
            self.failures += 1
            which = "".join(f", {name}={plain(trial.values[name])}" for name in self.varied)
            print(f"seed {trial.seed}{which} failed: {describe(outcome)}", file=sys.stderr)
            return
        row([trial.seed, *setting, outcome.steps, outcome.done, *outcome.metrics.values()])
        if outcome.curve:
            self.curves.setdefault(setting, []).append(outcome.curve)

    def draw(self, path: Path, scene: AnyScene, metric: str, log: bool) -> None:
        from sandbox.capture.figure import write_figure

        sizes = {len(group) for group in self.curves.values()}
        seeds = "up to " * (len(sizes) > 1) + count(max(sizes), "seed")
        title = f"{scene.title}: mean of {seeds}, with its 95% interval"
        bands = {setting: band(group) for setting, group in self.curves.items()}
        write_figure(path, title, scene.unit, metric, self.varied, bands, log)


def _parser() -> Parser:
    parser = Parser("sweep", __doc__)
    add = parser.add_argument
    add(
        "--seeds",
        type=within(int, 1, MOST_RUNS),
        default=10,
        metavar="N",
        help="counting up from --seed (0)",
    )
    add("--vary", action="append", default=[], metavar="NAME=a,b,c", help="or NAME=low:high:step")
    add("--steps", type=STEPS, default=DEFAULT_STEPS, metavar="N", help="at most, in each run")
    add("--csv", type=Path, metavar="FILE", help="a row for each run")
    add("--plot", type=Path, metavar="FILE", help="means with their bands: " + " ".join(FIGURES))
    add("--plot-metric", metavar="NAME", help="the first on the scene's chart unless given")
    add("--jobs", type=within(int, 1, 61), default=min(cores(), 61), metavar="N", help="processes")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_force(parser)
    return parser


def _check(args: Namespace, varied: dict[str, list[Value]]) -> None:
    if not (args.csv or args.plot):
        raise InputError("Give --csv FILE for the rows, --plot FILE for a figure, or both.")
    if args.plot and args.plot.suffix.lower() not in FIGURES:
        raise InputError(f"--plot needs a name that ends in {', '.join(FIGURES)}.")
    for path in filter(None, (args.csv, args.plot)):
        check_free(path, args.force)
    settings = math.prod(map(len, varied.values()))
    if settings > MOST_SETTINGS or settings * args.seeds > MOST_RUNS:
        raise InputError(
            f"That is {settings:,} settings of {args.seeds:,} seeds. "
            f"The limits are {MOST_SETTINGS:,} settings and {MOST_RUNS:,} runs."
        )


def _settings(subject: Subject, varied: dict[str, list[Value]]) -> list[Parameters]:
    """Checked now, so that a bad combination is refused before any run starts."""
    base, settings = subject.recipe.runs[0], []
    fixed = {**base.params.implied(varied), **subject.given}
    for setting in product(*varied.values()):
        settings.append(base.params.changed(fixed | dict(zip(varied, setting, strict=True))))
        base.scene.prepare(settings[-1])
    return settings


def _varied(scene: AnyScene, options: list[str]) -> dict[str, list[Value]]:
    varied = {}
    for option in options:
        name, equals, text = option.partition("=")
        if not (equals and text):
            raise InputError(f"--vary takes NAME=a,b,c or NAME=low:high:step, not {option!r:.60}.")
        spec = scene.params.spec(name.strip().replace("-", "_"))
        if spec.name in varied:
            raise InputError(f"{spec.name} is varied twice.")
        items = _span(spec, text) if spec.numeric and ":" in text else text.split(",")
        varied[spec.name] = list(dict.fromkeys(typed_value(spec, item.strip()) for item in items))
        if len(set(map(plain, varied[spec.name]))) < len(varied[spec.name]):
            raise InputError("Two of those files have one name, so their rows would look alike.")
    return varied


def _span(spec: Spec, text: str) -> list[str]:
    """Both ends included. Decimals, so that 0.1 + 0.2 is 0.3."""
    try:
        low, high, step = map(Decimal, text.split(":"))
        if step > 0 and 0 <= (steps := (high - low) / step) < MOST_SETTINGS:
            return [str(low + index * step) for index in range(int(steps) + 1)]
    except (ValueError, ArithmeticError):
        pass
    raise InputError(
        f"--vary {spec.name} needs low:high:step, rising in under {MOST_SETTINGS:,} steps, "
        f"not {text!r:.40}."
    )
