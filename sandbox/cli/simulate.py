"""Run a scene without a window, until it is done or for so many steps."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from sandbox.cli.options import STEPS, Parser, add_force, add_subject, read_subject
from sandbox.cli.output import Row, plain, progress, table
from sandbox.core.errors import InputError
from sandbox.core.moment import Snapshot
from sandbox.core.run import Run
from sandbox.core.scene import Registry
from sandbox.core.words import count, number
from sandbox.formats.files import check_free, writing
from sandbox.formats.recipes import write_recipe

DEFAULT_STEPS = 1000


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("simulate", __doc__)
    parser.add_argument(
        "--steps", type=STEPS, metavar="N", help="1,000, or a stored run's own length"
    )
    parser.add_argument("--json", action="store_true", help="print the outcome as one JSON object")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write every step's metrics")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write a saved run (.json)")
    add_force(parser)
    args, subject = read_subject(parser, words, add_subject(parser, words, scenes), scenes)
    recipe = subject.recipe
    steps = (
        args.steps if args.steps is not None else recipe.step if subject.stored else DEFAULT_STEPS
    )
    if args.save:
        check_free(args.save, args.force)
        if args.save.suffix.lower() != ".json":
            raise InputError(f"--save needs a name that ends in .json, not {args.save.name}.")

    with ExitStack() as outputs:
        draft = outputs.enter_context(writing(args.save, args.force)) if args.save else None
        row = outputs.enter_context(table(args.csv, args.force)) if args.csv else None
        played = [_play(recipe.runs[0], steps, row)]
        played += [_play(twin, steps, None) for twin in recipe.runs[1:]]
        reached = recipe.ending_in([last for last, _ in played])
        if draft:
            draft.write_text(write_recipe(reached, args.save.resolve().parent), "utf-8")
    if subject.stored and steps == recipe.step and reached.digests != recipe.digests:
        print("This replay differs from the run that was stored.", file=sys.stderr)
    ends = list(zip(recipe.runs, played, reached.digests, strict=True))
    if args.json:
        first, *twin = (_as_json(run, *end, digest) for run, end, digest in ends)
        print(json.dumps(first | {"twin": twin[0] if twin else None}, default=np.generic.item))
    else:
        print("\nIts twin: ".join(_as_text(run, *end) for run, end, _ in ends))
    return 0


def _play(run: Run[Any, Any], steps: int, row: Row | None) -> tuple[Snapshot[Any, Any], float]:
    """The last snapshot, and the time spent stepping."""
    seconds, resumed = 0.0, 0.0
    for now in progress(run.play(steps), steps + 1, "steps"):
        seconds += perf_counter() - resumed if now.step else 0
        if row and now.step == 0:
            row(["step", *now.metrics])
        if row:
            row([now.step, *now.metrics.values()])
        resumed = perf_counter()
    return now, seconds


def _as_json(
    run: Run[Any, Any], last: Snapshot[Any, Any], seconds: float, digest: str
) -> dict[str, object]:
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


def _as_text(run: Run[Any, Any], last: Snapshot[Any, Any], seconds: float) -> str:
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
