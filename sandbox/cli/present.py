"""Give a lecture, from a file or by its built-in name. PageDown goes on and PageUp back."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sandbox.batch.pool import MOST_JOBS, cores
from sandbox.capture.cue_pool import RenderedCue
from sandbox.capture.proofread import proofread
from sandbox.capture.publish import problems_of, write_handout
from sandbox.cli.options import Parser, add_force, number_in_range
from sandbox.cli.output import check_writable, progress
from sandbox.cli.windowed import add_window_options, open_app
from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.core.words import count
from sandbox.formats.cues import Lecture
from sandbox.formats.decks import NOTES_SIDES, NotesSideError
from sandbox.formats.lectures import MOST_CUES, built_in, find_lecture, read_lecture
from sandbox.player.frame import Appearance


def run(words: list[str], scenes: Registry) -> int:
    args = _parser().read(words)
    if not args.lecture:
        raise InputError(f"Name a lecture: a .toml or .pdf file, or {' or '.join(built_in())}.")
    if (args.with_notes or args.with_ink) and not args.handout:
        raise InputError("--with-notes and --with-ink go with --handout.")
    if args.export and args.handout:
        raise InputError("Give --export or --handout, one at a time.")
    path = find_lecture(args.lecture)
    in_window = not (args.export or args.handout)
    try:
        lecture = read_lecture(path, scenes, args.cue, args.notes or "", quick=in_window)
    except NotesSideError:
        if not in_window:
            raise
        return open_app(args, scenes, lambda player: player.opener.ask_notes_side(path, args.cue))
    if args.cue > len(lecture.cues):
        raise InputError(f"--cue must be from 1 to {len(lecture.cues)} in this lecture.")
    if in_window:
        return open_app(args, scenes, lambda player: player.present(lecture, args.cue - 1))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl+C
    remarks = [lecture.summary(), *lecture.warnings, *proofread(lecture)]
    indices: Sequence[int] = range(args.cue - 1, len(lecture.cues))
    if args.handout:
        indices = lecture.printed_cues(args.cue - 1)
    problems = (_export if args.export else _handout)(lecture, indices, args)
    summary = f"Wrote {count(len(indices), 'cue')} to {args.export or args.handout}"
    print(summary, *filter(None, remarks), *problems, sep="\n", file=sys.stderr)
    return int(bool(problems))


def add_lecture_options(parser: Parser) -> None:
    """Those that `publish` has too."""
    parser.usage = "%(prog)s LECTURE [options]"
    add = parser.add_argument
    add("lecture", nargs="?", help="a .toml or .pdf file, or " + " or ".join(built_in()))
    add("--notes", choices=NOTES_SIDES, help="the half of a double-width page that is private")
    add("--with-ink", action="store_true", help="put your ink in the handout")
    add(
        "--jobs",
        type=number_in_range(int, 1, MOST_JOBS),
        default=min(cores(), MOST_JOBS),
        metavar="N",
        help="the number of processes to use",
    )


def _parser() -> Parser:
    parser = Parser("present", __doc__)
    add_lecture_options(parser)
    add = parser.add_argument
    add(
        "--cue",
        type=number_in_range(int, 1, MOST_CUES),
        default=1,
        metavar="N",
        help="start at this cue",
    )
    add(
        "--export",
        type=Path,
        metavar="DIR",
        help="save a picture of every cue in this folder, with no window",
    )
    add("--handout", type=Path, metavar="FILE", help="write a PDF for students, with no window")
    add("--with-notes", action="store_true", help="put the speaker's notes in the handout")
    add_window_options(parser)
    add_force(parser)
    return parser


def _export(lecture: Lecture, indices: Sequence[int], args: Namespace) -> list[str]:
    from sandbox.capture.export import export

    size = args.size or (1920, 1080)
    if size[0] % 2 or size[1] % 2:
        raise InputError("For H.264, the width and height in --size must be even numbers.")
    look = Appearance(args.theme, args.text_size)
    work = export(lecture, indices, args.export, look, size, jobs=args.jobs, force=args.force)
    with closing(work):
        return problems_of(_watch(work, len(indices)))


def _handout(lecture: Lecture, indices: Sequence[int], args: Namespace) -> list[str]:
    path = args.handout
    if path.suffix.lower() != ".pdf":
        raise InputError("--handout needs a file name that ends in .pdf.")
    if path.exists() and any(file.exists() and path.samefile(file) for file in lecture.files):
        raise InputError(f"{path} is the lecture's own deck. Give the handout another name.")
    check_writable(path, args.force)
    look = Appearance("dark" if args.theme == "dark" else "print", args.text_size)
    return write_handout(
        lecture,
        indices,
        path,
        _watch,
        look=look,
        size=args.size,
        jobs=args.jobs,
        notes=args.with_notes,
        ink_folder=args.captures if args.with_ink else None,
        force=args.force,
    )


def _watch(cues: Iterable[RenderedCue[Any]], total: int) -> Iterable[RenderedCue[Any]]:
    return progress(cues, total, "cues")
