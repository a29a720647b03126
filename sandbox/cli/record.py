"""Render a scene without a window, to a clip (.mp4, .gif) or a still (.png, .svg, .pdf)."""

import sys
from dataclasses import fields
from pathlib import Path

from sandbox.capture.render import CLIPS, KINDS, VIEWS, Options, render
from sandbox.cli.options import (
    STEPS,
    Parser,
    add_force,
    add_look,
    add_subject,
    number_in_range,
    read_subject,
)
from sandbox.cli.output import with_frame_progress
from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.spec import Value
from sandbox.formats.files import typed_value


def run(words: list[str], scenes: Registry) -> int:
    parser = _parser()
    args, subject = read_subject(parser, words, add_subject(parser, words, scenes), scenes)
    kind = args.out.suffix.lower() if args.out else ""
    if kind not in KINDS:
        raise InputError(f"--out needs a file name that ends in {', '.join(KINDS)}.")
    recipe = subject.recipe
    if args.steps is None and subject.stored and kind not in CLIPS:
        args.steps = recipe.step
    args.compare = dict(_setting(text, recipe.scene) for text in args.compare)
    options = Options(**{option.name: getattr(args, option.name) for option in fields(Options)})
    step, messages, bugs = render(recipe, args.out, options, with_frame_progress)
    where = f"seed {recipe.runs[0].seed}, {recipe.scene.unit} {step:,}"
    print(f"Wrote {args.out} ({where})", *messages, *bugs, sep="\n", file=sys.stderr)
    return int(bool(bugs))


def _parser() -> Parser:
    parser = Parser("record", __doc__)
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE", help="the file to write: " + " ".join(KINDS))
    add(
        "--seconds",
        type=number_in_range(float, 0.01, 36_000),
        default=Options.seconds,
        metavar="S",
        help=f"the longest that a clip may be (default: {Options.seconds:g})",
    )
    add(
        "--steps",
        type=STEPS,
        metavar="N",
        help="the step at which a clip ends, or a picture is taken",
    )
    add(
        "--fps",
        type=number_in_range(int, 1, 120),
        metavar="N",
        help="frames a second (default: 30, or 25 for a GIF)",
    )
    add(
        "--speed",
        type=number_in_range(float, 0.01, 10_000),
        default=1.0,
        metavar="X",
        help="play this many times faster than usual",
    )
    add("--clean", action="store_true", help="show only the scene, with no buttons")
    add("--view", choices=VIEWS, help="which view of the scene to show")
    add("--stage", metavar="NAME", help="the stage of the explanation, by name or number")
    add(
        "--compare",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="also show a second run with this parameter changed",
    )
    add(
        "--control",
        action="store_true",
        help="also show the control: the same run with its mechanism switched off",
    )
    add("--hide-answers", action="store_true", help="show ? for what the stage calculates")
    add_look(parser, Options.size)
    add_force(parser)
    return parser


def _setting(text: str, scene: AnyScene) -> tuple[str, Value]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--compare needs NAME=VALUE, not {text!r:.40}.")
    spec = scene.params.spec(name.replace("-", "_"))
    return spec.name, typed_value(spec, value)
