"""Write a lecture's handout, backup slides and web site into one folder."""

import os
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from sandbox.capture.proofread import proofread
from sandbox.capture.publish import HANDOUT, SLIDES, write_documents
from sandbox.cli.options import Parser, add_force
from sandbox.cli.output import progress
from sandbox.cli.present import add_lecture_options
from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.lectures import find_lecture, read_lecture

T = TypeVar("T")

NICENESS = 15


def run(words: list[str], scenes: Registry) -> int:
    args = _parser().read(words)
    if not (args.lecture and args.out):
        raise InputError("Name a lecture, and give --out DIR for the folder to write.")
    if args.percent and hasattr(os, "nice"):
        os.nice(NICENESS)  # the window that started it comes first
    lecture = read_lecture(find_lecture(args.lecture), scenes, notes_side=args.notes or "")
    problems = _write_documents(lecture, args)
    remarks = [*lecture.warnings, *proofread(lecture)]
    if not args.percent:
        print(f"Wrote {args.out / HANDOUT} and {args.out / SLIDES}", file=sys.stderr)
    for line in *problems, *remarks:
        print(line, file=sys.stderr)
    return int(bool(problems))


def _parser() -> Parser:
    parser = Parser("publish", __doc__)
    add_lecture_options(parser)
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="the folder to write")
    add("--captures", type=Path, default=Path("captures"), metavar="DIR", help="where your ink is")
    add("--percent", action="store_true", help=SUPPRESS)  # progress, for the window to read
    add_force(parser)
    return parser


def _write_documents(lecture: Lecture, args: Namespace) -> list[str]:
    total = len(lecture.printed_cues(0)) + len(lecture.cues)
    done = 0

    def watch(cues: Iterable[T], count: int) -> Iterator[T]:
        nonlocal done
        for cue in cues if args.percent else progress(cues, count, "cues"):
            yield cue
            done += 1
            if args.percent:
                print("\n" * (90 * done // total - 90 * (done - 1) // total), end="", flush=True)

    ink_folder = args.captures if args.with_ink else None
    return write_documents(
        lecture, args.out, watch, jobs=args.jobs, ink_folder=ink_folder, force=args.force
    )
