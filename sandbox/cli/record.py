"""Render a scene without a window, to a clip (.mp4, .gif) or a still (.png)."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from sandbox.capture.recorder import FPS
from sandbox.capture.studio import Studio
from sandbox.cli.options import (
    STEPS,
    Parser,
    Subject,
    add_force,
    add_look,
    add_subject,
    read_subject,
    within,
)
from sandbox.cli.output import filmed
from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.core.scene import Registry
from sandbox.formats.files import writing
from sandbox.player.frame import Look
from sandbox.player.session import Session

KINDS = (".mp4", ".gif", ".png")
SECONDS = 20


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("record", __doc__)
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE", help=" ".join(KINDS))
    add(
        "--seconds",
        type=within(float, 0.01, 36_000),
        default=SECONDS,
        metavar="S",
        help="at most (20)",
    )
    add("--steps", type=STEPS, metavar="N", help="a clip ends here; a still is taken here")
    add("--fps", type=within(int, 1, 120), metavar="N", help="30, or 25 for a GIF")
    add(
        "--speed",
        type=within(float, 0.01, 10_000),
        default=1.0,
        metavar="X",
        help="times the usual pace",
    )
    add("--clean", action="store_true", help="the stage alone")
    add_look(parser, (1920, 1080))
    add_force(parser)
    args, subject = read_subject(parser, words, add_subject(parser, words, scenes), scenes)
    kind = args.out.suffix.lower() if args.out else ""
    if kind not in KINDS:
        raise InputError(f"--out needs a file name that ends in {', '.join(KINDS)}.")
    if kind == ".mp4" and (args.size[0] % 2 or args.size[1] % 2):
        raise InputError("--size must be even both ways for H.264.")
    if kind == ".gif" and args.fps and (args.fps > 50 or 100 % args.fps):
        raise InputError(
            "--fps must be 1, 2, 4, 5, 10, 20, 25 or 50 for a GIF, which counts in 1/100 s."
        )

    with writing(args.out, args.force, stream=kind != ".png") as draft:
        if kind == ".png":
            studio = _studio(args, subject, still=True)
            studio.still(draft)
        elif kind == ".mp4":
            studio = _studio(args, subject)
            fps = args.fps or FPS
            studio.clip(draft, _filmed(studio, fps, args.seconds), fps)
        else:
            studio = _write_gif(draft, lambda: _studio(args, subject), args.fps, args.seconds)
    session = studio.session
    where = f"seed {session.timeline.run.seed}, {session.scene.unit} {session.step:,}"
    print(
        f"Wrote {args.out} ({where})", *session.messages, *studio.faults, sep="\n", file=sys.stderr
    )
    return int(bool(studio.faults))


def _studio(args: Namespace, subject: Subject, still: bool = False) -> Studio:
    """A still shows where the clip would end. A stored run's clip replays it from the start."""
    recipe, last = subject.recipe, args.steps
    if last is None and subject.stored and (still or recipe.step):
        last = recipe.step
    if still and last is None:
        last = _studio(args, subject).rehearse(args.fps or FPS, args.seconds)
    start = last if still else 0
    if start != recipe.step:
        view = recipe.view if still else replace(recipe.view, stage=None, moves=None)
        recipe = replace(recipe, step=start, view=view, digests=())
    session = Session(recipe, paused=still)
    session.playback.clock.speed = args.speed
    if not still:
        session.playback.play(until=last)
    session.timeline.seek(0)  # so that input which cannot start is refused, not filmed
    return Studio(session, Look(args.theme, args.text_size, args.clean), args.size)


def _filmed(studio: Studio, fps: int, seconds: float) -> Iterable[Array]:
    return filmed(studio.film(fps, seconds), fps, seconds)


def _write_gif(path: Path, take: Callable[[], Studio], fps: int | None, seconds: float) -> Studio:
    from sandbox.capture import gif

    rehearsal, studio, fps = take(), take(), fps or gif.FPS
    palette = gif.choose_palette(_filmed(rehearsal, gif.SAMPLE, seconds), studio.size)
    gif.write_gif(path, _filmed(studio, fps, seconds), studio.size, fps, palette)
    return studio
