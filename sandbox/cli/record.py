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
    read_subject,
    within,
)
from sandbox.cli.output import filmed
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
    step, messages, bugs = render(recipe, args.out, options, filmed)
    where = f"seed {recipe.runs[0].seed}, {recipe.scene.unit} {step:,}"
    print(f"Wrote {args.out} ({where})", *messages, *bugs, sep="\n", file=sys.stderr)
    return int(bool(bugs))


def _parser() -> Parser:
    parser = Parser("record", __doc__)
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE", help=" ".join(KINDS))
    add(
        "--seconds",
        type=within(float, 0.01, 36_000),
        default=Options.seconds,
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
    add("--clean", action="store_true", help="the stage alone, with no buttons")
    add("--view", choices=VIEWS, help="what fills the stage")
    add("--stage", metavar="NAME", help="of the explanation, by name or number")
    add("--compare", action="append", default=[], metavar="NAME=VALUE", help="beside such a twin")
    add("--control", action="store_true", help="beside the run with its mechanism off")
    add_look(parser, Options.size)
    add_force(parser)
    return parser


def _setting(text: str, scene: AnyScene) -> tuple[str, Value]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--compare needs NAME=VALUE, not {text!r:.40}.")
    spec = scene.params.spec(name.replace("-", "_"))
    return spec.name, typed_value(spec, value)
