"""Give a lecture, from a file or by its built-in name. PageDown goes on and PageUp back."""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from unicodedata import category, normalize

from sandbox.capture.rehearsal import Rehearsal
from sandbox.cli.options import Parser, add_force, within
from sandbox.cli.output import progress
from sandbox.cli.windowed import add_window, open_app
from sandbox.core.errors import InputError
from sandbox.core.scene import Registry
from sandbox.formats.cues import Cue, Lecture
from sandbox.formats.files import check_free, writing
from sandbox.formats.lectures import MOST_CUES, built_in, find_lecture, read_lecture
from sandbox.frame.proofs import proofread
from sandbox.player.frame import Look

LONGEST_NAME = 48  # characters


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("present", __doc__)
    parser.usage = "%(prog)s LECTURE [options]"
    parser.add_argument(
        "lecture", nargs="?", help="a .toml or .pdf file, or " + " or ".join(built_in())
    )
    parser.add_argument(
        "--cue", type=within(int, 1, MOST_CUES), default=1, metavar="N", help="start here"
    )
    parser.add_argument("--export", type=Path, metavar="DIR", help="render every cue instead")
    add_window(parser)
    add_force(parser)
    args = parser.read(words)
    if not args.lecture:
        raise InputError(f"Name a lecture: a .toml or .pdf file, or {' or '.join(built_in())}.")
    lecture = read_lecture(find_lecture(args.lecture), scenes)
    if args.cue > len(lecture.cues):
        raise InputError(f"--cue must be from 1 to {len(lecture.cues)} in this lecture.")
    if args.export:
        return _export(lecture, args)
    return open_app(args, scenes, lambda player: player.present(lecture, args.cue - 1))


def _export(lecture: Lecture, args: Namespace) -> int:
    """A numbered still of each cue, a clip of each that runs, and every stage under stages/."""
    size = args.size or (1920, 1080)
    if size[0] % 2 or size[1] % 2:
        raise InputError("--size must be even both ways for H.264.")
    remarks = proofread(lecture)
    stems = {
        i: _stem(i, cue, len(lecture.cues))
        for i, cue in enumerate(lecture.cues)
        if i >= args.cue - 1
    }
    for stem in stems.values():
        for pattern in f"{stem}.png", f"{stem}.mp4", f"stages/{stem}-*.png":
            for path in args.export.glob(pattern):
                check_free(path, args.force)
    args.export.mkdir(parents=True, exist_ok=True)
    problems = []
    for index, stem in progress(stems.items(), len(stems), "cues"):
        look = Look(args.theme, args.text_size)
        with closing(Rehearsal(lecture, index, look, size)) as rehearsal:
            _export_cue(rehearsal, args.export / stem, args.force)
        problems += [f"cue {index + 1}: {text}" for text in sorted(rehearsal.problems)]
    summary = f"Wrote {len(stems)} cues to {args.export}"
    print(summary, *remarks, *problems, sep="\n", file=sys.stderr)
    return int(bool(problems))


def _export_cue(rehearsal: Rehearsal, stem: Path, force: bool) -> None:
    if rehearsal.runs:
        with writing(stem.with_suffix(".mp4"), force, stream=True) as draft:
            rehearsal.clip(draft)
    with writing(stem.with_suffix(".png"), force) as draft:
        rehearsal.still(draft, rehearsal.result())
    for number, frame in rehearsal.stages():
        (folder := stem.parent / "stages").mkdir(exist_ok=True)
        with writing(folder / f"{stem.name}-{number}.png", force) as draft:
            rehearsal.still(draft, frame)


def _stem(index: int, cue: Cue, cues: int) -> str:
    system = sys.getfilesystemencoding()
    title = normalize("NFC", cue.title.lower()).encode(system, "ignore").decode(system)
    # Marks count as letters, since Hindi and Thai write their vowels with them.
    words = "".join(c if category(c)[0] in "LMN" or c == "_" else " " for c in title).split()
    untitled = cue.recipe.scene.name if cue.recipe else "slide"
    name = "-".join(words)[:LONGEST_NAME].strip("-") or untitled
    return f"{index + 1:0{max(2, len(str(cues)))}}-{name}"
