"""Run every combination of the varied parameters for many seeds, and write a row for each run.

To mark homework, name several scene files, and give --time-limit SECONDS for each run.
Add --goal NUMBER, with --minimise or --no-minimise, to judge them all by one goal.
"""

import sys
from argparse import Namespace
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path

from sandbox.batch.marking import LONGEST_LIMIT, TIME_LIMIT
from sandbox.batch.pool import MOST_JOBS, cores
from sandbox.batch.summary import Summary
from sandbox.batch.sweep import MOST_RUNS, MOST_SETTINGS, Sweep
from sandbox.batch.workers import executor
from sandbox.cli.marking import is_marking, mark_files, read_marking
from sandbox.cli.options import (
    STEPS,
    Parser,
    add_force,
    add_subject,
    number_in_range,
    read_subject,
    warn_of_unused_parameters,
)
from sandbox.cli.output import check_writable, csv_writer, progress
from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.spec import Value
from sandbox.core.words import count
from sandbox.formats.files import typed_value, writing

FIGURES = (".png", ".svg", ".pdf")


def run(words: list[str], scenes: Registry) -> int:
    marking = is_marking(words)
    parser = _parser(marking)
    if marking:
        args, given = read_marking(parser, words)
        return mark_files(args, given, _varied_texts(args.vary))
    args, subject = read_subject(parser, words, add_subject(parser, words, scenes), scenes)
    base = subject.recipe.runs[0]
    varied = _varied(base.scene, args.vary)
    _check(args)
    seeds = range(args.seed or 0, (args.seed or 0) + args.seeds)
    sweep = Sweep(base, None if subject.stored else subject.given, varied, seeds, args.steps)
    warn_of_unused_parameters({**subject.given, **varied}, [run.params for run in sweep.runs])
    if args.plot:
        sweep.follow(args.plot_metric, args.plot_against)
    keys = sweep.columns[1 : 1 + len(varied)]
    summary = Summary(keys, sweep.followed or sweep.chart.lines[0].metric)
    try:
        _carry_out(sweep, args, summary)
    finally:  # after Ctrl+C too, for the runs that were finished
        if text := summary.text():
            print(text, file=sys.stderr)
        for warning in sweep.warnings(sweep.metrics):
            print(warning, file=sys.stderr)
        if sweep.curves:
            _plot(sweep, args.plot, args.force)
    if args.plot and not sweep.curves:
        raise InputError(f"No run was finished, so there is nothing to draw in {args.plot}.")
    written = " and ".join(str(path) for path in (args.csv, args.plot) if path)
    failed = f"; {sweep.failures} failed" if sweep.failures else ""
    print(f"{count(sweep.finished, 'run')} in {written}{failed}", file=sys.stderr)
    return int(sweep.failures > 0)


def _carry_out(sweep: Sweep, args: Namespace, summary: Summary) -> None:
    with ExitStack() as stack:
        workers = stack.enter_context(executor(args.scheduler, min(args.jobs, sweep.total)))
        texts = [*sweep.columns, *map(sweep.setting, sweep.runs)]
        write = stack.enter_context(csv_writer(args.csv, args.force, texts))
        write(sweep.columns)
        rows = sweep.rows(workers)
        stack.callback(rows.close)
        for row in progress(rows, sweep.total, "runs"):
            if isinstance(row, InputError):
                print(row, file=sys.stderr)
            else:
                write(row.values())
                summary.add(row)


def _plot(sweep: Sweep, path: Path, force: bool) -> None:
    from sandbox.capture.sweep_plot import plot_sweep

    picture = plot_sweep(sweep, path.suffix[1:].lower())
    with writing(path, force) as temporary:
        temporary.write_bytes(picture)


def _parser(marking: bool) -> Parser:
    parser = Parser("sweep", __doc__)
    add = parser.add_argument
    add(
        "--seeds",
        type=number_in_range(int, 1, MOST_RUNS),
        default=10,
        metavar="N",
        help="the number of seeds (default: 10); they count up from --seed, or from 0",
    )
    add(
        "--vary",
        action="append",
        default=[],
        metavar="NAME=a,b,c",
        help="try each of these values of a parameter; a range is NAME=low:high:step",
    )
    add(
        "--steps",
        type=STEPS,
        metavar="N",
        help="the most steps to run (default: to the end, or 1,000 for an endless scene)",
    )
    add("--csv", type=Path, metavar="FILE", help="write a table with a row for each run")
    add(
        "--plot",
        type=Path,
        metavar="FILE",
        help="draw the means and their confidence intervals: " + " ".join(FIGURES),
    )
    add(
        "--plot-metric",
        metavar="NAME",
        help="the metric to draw (default: the first on the scene's chart)",
    )
    add(
        "--plot-against",
        choices=["evaluations"],
        help="what to draw it against, in place of the step",
    )
    jobs = min(cores(), MOST_JOBS)
    add(
        "--jobs",
        type=number_in_range(int, 1, MOST_JOBS),
        default=jobs,
        metavar="N",
        help="the number of processes to use",
    )
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    if marking:  # otherwise a scene may have a parameter of this name
        add(
            "--time-limit",
            type=number_in_range(float, 0.1, LONGEST_LIMIT),
            metavar="SECONDS",
            help=f"the longest that each run may take (default: {TIME_LIMIT:g})",
        )
    add_force(parser)
    return parser


def _check(args: Namespace) -> None:
    if not (args.csv or args.plot):
        raise InputError("Give --csv FILE for the rows, --plot FILE for a figure, or both.")
    if args.plot and args.plot.suffix.lower() not in FIGURES:
        raise InputError(f"--plot needs a name that ends in {', '.join(FIGURES)}.")
    for path in filter(None, (args.csv, args.plot)):
        check_writable(path, args.force)


def _varied(scene: AnyScene, options: list[str]) -> dict[str, list[Value]]:
    varied = {}
    for name, text in _named(options).items():
        spec = scene.params.spec(name)
        items = _span(name, text) if spec.numeric and ":" in text else _listed(text)
        varied[name] = list(dict.fromkeys(typed_value(spec, item) for item in items))
    return varied


def _varied_texts(options: list[str]) -> dict[str, list[str]]:
    """For scenes that are not loaded yet."""
    return {
        name: _span(name, text) if ":" in text else _listed(text)
        for name, text in _named(options).items()
    }


def _named(options: list[str]) -> dict[str, str]:
    texts = {}
    for option in options:
        written, equals, text = option.partition("=")
        if not (equals and text):
            raise InputError(f"--vary takes NAME=a,b,c or NAME=low:high:step, not {option!r:.60}.")
        name = written.strip().replace("-", "_")
        if name in texts:
            raise InputError(f"{name} is varied twice.")
        texts[name] = text
    return texts


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(item.strip() for item in text.split(",")))


def _span(name: str, text: str) -> list[str]:
    """Both ends included. Decimals, so that 0.1 + 0.2 is 0.3."""
    try:
        low, high, step = map(Decimal, text.split(":"))
        if step > 0 and 0 <= (steps := (high - low) / step) < MOST_SETTINGS:
            return [str(low + index * step) for index in range(int(steps) + 1)]
    except (ValueError, ArithmeticError):
        pass
    raise InputError(
        f"--vary {name} needs low:high:step, not {text!r:.40}. The values must rise, "
        f"and there may be at most {MOST_SETTINGS:,} of them."
    )
