"""Run a scene without a window, until it is done or for so many steps."""

import json
import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from time import perf_counter

import numpy as np

from sandbox.cli.options import STEPS, Parser, add_force, add_subject, read_subject
from sandbox.cli.output import check_writable, csv_writer, progress
from sandbox.core.errors import InputError
from sandbox.core.moment import AnySnapshot
from sandbox.core.registry import Registry
from sandbox.core.run import LONGEST, AnyRun
from sandbox.core.source import plain
from sandbox.core.tasks import inline_tasks
from sandbox.core.words import count, number
from sandbox.formats.files import writing
from sandbox.formats.recipes import write_recipe
from sandbox.user_scenes import UserCodeError

UNKNOWN = "Too little was stored of this run to tell whether its replay is the same."


def run(words: list[str], scenes: Registry) -> int:
    parser = _parser()
    # What a scene prints must not spoil the JSON. pdb needs the file to run in this process.
    with redirect_stdout(sys.stderr), inline_tasks() if "--debug" in words else nullcontext():
        try:
            outcome, status = _simulate(parser, words, scenes)
        except UserCodeError as error:
            if "--debug" in words and error.traceback:
                import pdb

                print(error)
                pdb.post_mortem(error.traceback)
            raise
    print(outcome)
    return status


def _parser() -> Parser:
    parser = Parser("simulate", __doc__)
    add = parser.add_argument
    add(
        "--steps",
        type=STEPS,
        metavar="N",
        help="the most steps to run (default: to the end, or 1,000 for an endless scene)",
    )
    add("--json", action="store_true", help="print the outcome as one JSON object")
    add("--csv", type=Path, metavar="FILE", help="write every step's metrics")
    add("--save", type=Path, metavar="FILE", help="write a saved run (.json)")
    add("--debug", action="store_true", help="open pdb where a scene file raises an error")
    add_force(parser)
    return parser


def _simulate(parser: Parser, words: list[str], scenes: Registry) -> tuple[str, int]:
    args, subject = read_subject(parser, words, add_subject(parser, words, scenes), scenes)
    recipe = subject.recipe
    steps = recipe.limit if args.steps is None else args.steps
    if args.save:
        if args.save.suffix.lower() != ".json":
            raise InputError(f"--save needs a name that ends in .json, not {args.save.name}.")
        check_writable(args.save, args.force)

    played = [_play(recipe.runs[0], steps, args.csv, args.force)]
    played += [_play(twin, steps) for twin in recipe.runs[1:]]
    lasts = [last for last, _ in played]
    reached = recipe.ending_in(lasts)
    if args.save:
        with writing(args.save, args.force) as temporary:
            temporary.write_text(write_recipe(reached, args.save.resolve().parent), "utf-8")

    replay = recipe.replay(lasts) if subject.stored and steps == recipe.step else None
    if replay in ("differs", "unknown"):
        print(recipe.discrepancy(lasts) or UNKNOWN, file=sys.stderr)
    if args.steps is None and (warning := recipe.limit_warning(lasts[0])):
        print(warning, "Give --steps to go further.", file=sys.stderr)

    ends = list(zip(recipe.runs, played, reached.digests, strict=True))
    if args.json:
        first, *twin = (_as_json(run, *end, digest) for run, end, digest in ends)
        whole = first | {"replay": replay, "twin": twin[0] if twin else None}
        outcome = json.dumps(whole, default=np.generic.item)
    else:
        outcome = "\nIts twin: ".join(_as_text(run, *end) for run, end, _ in ends)
    return outcome, int(replay == "differs")


def _play(
    run: AnyRun, steps: int, csv: Path | None = None, force: bool = False
) -> tuple[AnySnapshot, float]:
    """The last snapshot, and the time spent stepping."""
    measure = bool(csv) or run.scene.has_users_metrics
    snapshots = run.play(steps, measure=measure, one_pass=True)
    now = next(snapshots)
    seconds = 0.0
    expected = min(steps, run.scene.length(run.params) or steps)
    with csv_writer(csv, force, now.metrics) as write:
        write(["step", *now.metrics])
        write([0, *now.metrics.values()])
        resumed = perf_counter()
        for now in progress(snapshots, None if expected == LONGEST else expected, "steps"):
            seconds += perf_counter() - resumed
            write([now.step, *now.metrics.values()])
            resumed = perf_counter()
    return now, seconds


def _as_json(run: AnyRun, last: AnySnapshot, seconds: float, digest: str) -> dict[str, object]:
    return {
        "scene": run.scene.name,
        "seed": run.seed,
        "params": {name: plain(value) for name, value in last.params.values().items()},
        "steps": last.step,
        "done": last.done,
        "seconds": round(seconds, 6),
        "digest": digest,
        "metrics": dict(last.metrics),
        "result": dict(run.scene.kernel.result(last.state, last.params)),
    }


def _as_text(run: AnyRun, last: AnySnapshot, seconds: float) -> str:
    ending = "done" if last.done else "stopped"
    steps = count(last.step, run.scene.unit)
    head = f"{run.scene.name}, seed {run.seed}: {ending} after {steps} ({seconds:.3f} s)"
    shown = {
        name: "none yet" if value is None else number(value, 6)
        for name, value in last.metrics.items()
    }
    return "\n".join(
        [head, *(f"  {name:16}{value.replace('−', '-')}" for name, value in shown.items())]
    )
