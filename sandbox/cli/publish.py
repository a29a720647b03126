"""Write a lecture's handout, backup slides and web site into one folder."""

import os
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from sandbox.capture.proofread import proofread
from sandbox.capture.publish import HANDOUT, SITE, SLIDES, write_documents
from sandbox.cli.options import Parser, add_force
from sandbox.cli.output import progress
from sandbox.cli.present import add_lecture_options
from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.lectures import find_lecture, read_lecture
from sandbox.web.preview import serve
from sandbox.web.site import write_site

T = TypeVar("T")

NICENESS = 19
DOCUMENTS_PERCENT = 90  # of the work; the site is the rest


def run(words: list[str], scenes: Registry) -> int:
    args = _parser().read(words)
    if bool(args.out) == bool(args.site):
        raise InputError("Give --out DIR for everything, or --site DIR for the web site alone.")
    if args.out and not args.lecture:
        raise InputError("Name the lecture to publish: a .toml or .pdf file.")
    if args.no_site and (args.site or args.preview):
        raise InputError("--no-site cannot be given with --site or --preview.")
    if args.percent and hasattr(os, "nice"):
        os.nice(NICENESS)  # the window that started it comes first
    lecture = None
    remarks = []
    if args.lecture:
        lecture = read_lecture(find_lecture(args.lecture), scenes, notes_side=args.notes or "")
        remarks += [*lecture.warnings, *proofread(lecture)]
    problems = _write_documents(lecture, args) if lecture and args.out else []
    site = args.site or args.out / SITE
    try:
        if not args.no_site:
            summary, *about_site = write_site(lecture, scenes, site, partial(_tell_progress, args))
            _tell_progress(args, summary)
            remarks[:0] = about_site
    except InputError as error:
        if args.site:
            raise
        problems.append(f"The handout and slides are written, but the site is not. {error}")
    for remark in remarks:  # the window takes all of standard error for problems
        print(remark, file=sys.stdout if args.percent else sys.stderr)
    for problem in problems:
        print(problem, file=sys.stderr)
    if args.preview and not problems:
        serve(site)
    return int(bool(problems))


def _tell_progress(args: Namespace, line: str) -> None:
    if not args.percent:
        print(line, file=sys.stderr)


def _parser() -> Parser:
    parser = Parser("publish", __doc__)
    add_lecture_options(parser)
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="write everything into this folder")
    add("--site", type=Path, metavar="DIR", help="write only the web site, into this folder")
    add("--no-site", action="store_true", help="write only the handout and the backup slides")
    add("--preview", action="store_true", help="then open the site in your browser")
    add(
        "--captures",
        type=Path,
        default=Path("captures"),
        metavar="DIR",
        help="the folder that has your ink",
    )
    add("--percent", action="store_true", help=SUPPRESS)  # progress, for the window to read
    add_force(parser)
    return parser


def _write_documents(lecture: Lecture, args: Namespace) -> list[str]:
    total = len(lecture.printed_cues(0)) + len(lecture.cues)
    done = 0

    def percent(cues: int) -> int:
        return DOCUMENTS_PERCENT * cues // total

    def watch(cues: Iterable[T], count: int) -> Iterator[T]:
        nonlocal done
        for cue in cues if args.percent else progress(cues, count, "cues"):
            yield cue
            done += 1
            if args.percent:
                print("\n" * (percent(done) - percent(done - 1)), end="", flush=True)

    ink_folder = args.captures if args.with_ink else None
    problems = write_documents(
        lecture, args.out, watch, jobs=args.jobs, ink_folder=ink_folder, force=args.force
    )
    _tell_progress(args, f"Wrote {args.out / HANDOUT} and {args.out / SLIDES}")
    return problems
