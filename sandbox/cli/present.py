"""Give a lecture, from a file or by its built-in name. PageDown goes on and PageUp back."""

import re
import sys
from argparse import Namespace
from pathlib import Path
from unicodedata import normalize

from sandbox.capture.recorder import FPS
from sandbox.capture.studio import Studio
from sandbox.cli.options import Parser, add_force, within
from sandbox.cli.output import filmed, progress
from sandbox.cli.windowed import add_window, open_app
from sandbox.core.errors import InputError
from sandbox.core.scene import Registry
from sandbox.formats.files import check_free, writing
from sandbox.formats.lectures import MOST_CUES, Cue, Lecture, built_in, find_lecture, read_lecture
from sandbox.player.frame import Look
from sandbox.player.presenter import Presenter
from sandbox.player.session import Session

LONGEST_CLIP = 120  # seconds


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("present", __doc__)
    parser.usage = "%(prog)s LECTURE [options]"
    parser.add_argument("lecture", nargs="?", help="a .toml file, or " + " or ".join(built_in()))
    parser.add_argument(
        "--cue", type=within(int, 1, MOST_CUES), default=1, metavar="N", help="start here"
    )
    parser.add_argument("--export", type=Path, metavar="DIR", help="render every cue instead")
    add_window(parser)
    add_force(parser)
    args = parser.read(words)
    if not args.lecture:
        raise InputError(f"Name a lecture: a .toml file, or {' or '.join(built_in())}.")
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
        presenter = Presenter(lecture, lambda cue: Session(cue.recipe, paused=True), index)
        look = Look(args.theme, args.text_size, clean=presenter.cue.view == "clean")
        studio = Studio(presenter.session, look, size, presenter.slide(presenter.session))
        _export_cue(presenter, studio, args.export / stem, args.force)
        problems += [
            f"cue {index + 1}: {text}" for text in (*studio.faults, *studio.session.messages)
        ]
    print(f"Wrote {len(stems)} cues to {args.export}", *problems, sep="\n", file=sys.stderr)
    return int(bool(problems))


def _export_cue(presenter: Presenter, studio: Studio, stem: Path, force: bool) -> None:
    session = studio.session
    presenter.tick()
    if presenter.running:
        with writing(stem.with_suffix(".mp4"), force, stream=True) as draft:
            studio.clip(draft, filmed(studio.film(FPS, LONGEST_CLIP), FPS, LONGEST_CLIP), FPS)
        presenter.finish()
    session.playback.pause()
    with writing(stem.with_suffix(".png"), force) as draft:
        studio.still(draft)
    for stage in range(
        presenter.cue.stage, len(session.stages()) if presenter.cue.view == "explain" else 0
    ):
        session.explain(stage)
        (folder := stem.parent / "stages").mkdir(exist_ok=True)
        with writing(folder / f"{stem.name}-{stage + 1}.png", force) as draft:
            studio.still(draft)


def _stem(index: int, cue: Cue, cues: int) -> str:
    title, system = normalize("NFC", cue.title.lower()), sys.getfilesystemencoding()
    title = title.encode(system, "ignore").decode(system)
    words = "-".join(re.findall(r"\w+", title))[:48].strip("-") or cue.recipe.scene.name
    return f"{index + 1:0{max(2, len(str(cues)))}}-{words}"
