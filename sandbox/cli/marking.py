"""Run many scene files, each in a process of its own, and write a row for each file and seed."""

import glob
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from sandbox.batch.marking import TIME_LIMIT, Marking, aligned, mark
from sandbox.batch.summary import Summary
from sandbox.batch.sweep import Row
from sandbox.cli.options import Parser, number_in_range
from sandbox.cli.output import check_writable, csv_writer, progress
from sandbox.core.errors import InputError
from sandbox.core.seeds import HIGHEST_SEED
from sandbox.core.spec import Value
from sandbox.core.words import count
from sandbox.user_scenes import is_scene_file, read_scene_file

ONE_GOAL = "To judge them all by one goal, give --goal, with --minimise or --no-minimise."


def is_marking(words: list[str]) -> bool:
    """Whether a sweep is of several scene files, or has a marker's time limit or goal."""
    files = [word for word in words if is_scene_file(Path(word)) and not word.startswith("-")]
    flags = {word.partition("=")[0] for word in words}
    has_goal = "--goal" in flags and bool(flags & {"--minimise", "--no-minimise"})
    if len(files) > 1 or any(map(_is_pattern, files)) or (files and has_goal):
        return True
    # One file may have a parameter of that name.
    limited = "--time-limit" in flags
    return limited and not any(b"time_limit" in read_scene_file(Path(f)).data for f in files)


def read_marking(parser: Parser, words: list[str]) -> tuple[Namespace, dict[str, Value]]:
    """No file is run here, so any flag that is not ours is taken for a parameter of theirs."""
    parser.add_argument("--seed", type=number_in_range(int, 0, HIGHEST_SEED), default=0)
    args, rest = parser.parse_known_args(parser.joined(words))
    if args.help:
        parser.read(["--help"])
    args.files = []
    given: dict[str, Value] = {}
    while rest:
        word = rest.pop(0)
        flag, equals, text = word.partition("=")
        name = flag.removeprefix("--").replace("-", "_")
        if not word.startswith("--"):
            args.files += _files(word)
        elif equals:
            given[name] = text
        elif rest and not (rest[0].startswith("--") or is_scene_file(Path(rest[0]))):
            given[name] = rest.pop(0)
        else:
            given[name.removeprefix("no_")] = not name.startswith("no_")
    if args.plot or args.scheduler or not args.csv:
        raise InputError("To mark files, give --csv FILE, and neither --plot nor --scheduler.")
    if is_scene_file(args.csv):
        raise InputError(f"--csv needs the name of a table, not {args.csv}.")
    check_writable(args.csv, args.force)
    return args, given


def mark_files(args: Namespace, given: dict[str, Value], varied: dict[str, list[str]]) -> int:
    seeds = range(args.seed, args.seed + args.seeds)
    marking = Marking(given, varied, seeds, args.steps, args.time_limit or TIME_LIMIT)
    rows: list[Row] = []
    try:
        with closing(mark(args.files, marking, args.jobs)) as marked:
            for own in progress(marked, len(args.files), "files"):
                rows += own
    finally:  # after Ctrl+C too, for the files that were finished
        if rows:
            _write(aligned(rows), args, ["file", *varied])
    failures = sum(bool(row["error"]) for row in rows)
    failed = f"; {failures} failed" if failures else ""
    print(f"{count(len(rows), 'run')} in {args.csv}{failed}", file=sys.stderr)
    return int(failures > 0)


def _write(rows: list[Row], args: Namespace, keys: list[str]) -> None:
    columns = list(rows[0])
    with csv_writer(args.csv, args.force, [columns, *map(str, rows)]) as write:
        write(columns)
        for row in rows:
            write(row.values())
    first_metric = columns[columns.index("done") + 1]
    if first_metric == "error":
        print(f"Every run failed. The first: {rows[0]['error']}", file=sys.stderr)
        return
    summary = Summary(keys, "best" if "best" in columns else first_metric)
    for row in rows:
        summary.add(row)
    print(summary.text(), file=sys.stderr)
    if "goal" not in keys and len({row.get("goal") for row in rows if not row["error"]}) > 1:
        print(f"The files have different goals. {ONE_GOAL}", file=sys.stderr)


def _is_pattern(word: str) -> bool:
    return "*" in word and not Path(word).exists()


def _files(word: str) -> list[str]:
    """Windows leaves a pattern for the program to expand."""
    if not is_scene_file(Path(word)):
        raise InputError(f"Only scene files can be marked or have a time limit, not {word!r:.60}.")
    files = sorted(glob.glob(word)) if _is_pattern(word) else [word]  # noqa: PTH207 (may be absolute)
    if not files:
        raise InputError(f"No file matches {word}.")
    return files
