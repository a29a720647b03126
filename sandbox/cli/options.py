"""The options that commands share, and the scene or file that a command is about."""

import os
import re
import sys
from argparse import (
    SUPPRESS,
    Action,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from sandbox.api import find
from sandbox.core.errors import InputError, unknown
from sandbox.core.params import Parameters
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.run import AnyRun, begin
from sandbox.core.scene import AnyScene
from sandbox.core.seeds import HIGHEST_SEED, fresh_seed
from sandbox.core.source import Source
from sandbox.core.spec import Value
from sandbox.formats.fields import LAST_STEP
from sandbox.formats.files import check_file, typed_value
from sandbox.formats.recipes import MissingInputError, SceneFileError
from sandbox.formats.stored import open_stored
from sandbox.paint.theme import THEMES
from sandbox.user_scenes import is_scene_file

N = TypeVar("N", int, float)
OUTPUTS = ("csv", "save", "plot", "out")
PARAM = "param:"  # keeps parameters' names apart from the command's options


class Parser(ArgumentParser):
    def __init__(self, command: str, description: str | None) -> None:
        program = "python run.py" if Path(sys.argv[0]).name == "run.py" else "paperbag"
        super().__init__(
            f"{program} {command}".strip(),
            usage=f"%(prog)s {'' if command in ('list', 'doctor') else 'SCENE|FILE '}[options]",
            description=description,
            allow_abbrev=False,
            add_help=False,
            conflict_handler="resolve",  # a scene's own parameter may be called debug
            formatter_class=RawDescriptionHelpFormatter,
        )
        self._out = sys.stdout  # even while a scene's own prints are sent elsewhere
        self._takes_value: dict[str, bool] = {}  # by flag
        self.add_argument("-h", "--help", action="store_true", help="show this help")

    def add_argument(self, *names: str, **facts: Any) -> Action:
        return self.note_flag(super().add_argument(*names, **facts))

    def note_flag(self, action: Action) -> Action:
        """Record whether a flag takes a value. Flags of a group must be passed here too."""
        self._takes_value |= dict.fromkeys(action.option_strings, action.nargs is None)
        return action

    def error(self, message: str) -> NoReturn:
        raise InputError(message.removeprefix("argument ").rstrip(".") + ".")

    def read(self, words: list[str]) -> Namespace:
        flags = self._takes_value
        args, extra = self.parse_known_args(self.joined(words))
        if args.help:
            self.print_help(self._out)
            self.exit()
        if extra and extra[0].startswith("-"):
            raise unknown(
                "option", extra[0].split("=")[0], [f for f in flags if f.startswith("--")]
            )
        if extra:
            raise InputError(f"Did not expect {extra[0]!r} here.")
        return args

    def joined(self, words: list[str], others: Collection[str] = ()) -> list[str]:
        """Join each value to its flag, or argparse would read `--formula -x` as two flags."""
        flags = self._takes_value
        joined: list[str] = []
        valued = {flag for flag in flags if flags[flag]} | set(others)
        for word in words:
            if joined and joined[-1] in valued and word not in flags:
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        return joined


def number_in_range(kind: type[N], low: float, high: float) -> Callable[[str], N]:
    def convert(text: str) -> N:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise ArgumentTypeError(f"must be {what} from {low:,} to {high:,}, not {text!r:.40}")

    return convert


STEPS = number_in_range(int, 0, LAST_STEP)


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[x×X](\d{1,5})", text)
    if not (match and 160 <= int(match[1]) <= 7680 and 120 <= int(match[2]) <= 4320):
        raise ArgumentTypeError(f"must be WIDTHxHEIGHT from 160x120 to 7680x4320, not {text!r:.40}")
    return int(match[1]), int(match[2])


def add_force(parser: Parser) -> None:
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def add_look(parser: Parser, default_size: tuple[int, int] | None) -> None:
    parser.add_argument(
        "--size",
        type=size,
        default=default_size,
        metavar="WxH",
        help="the width and height, in pixels",
    )
    parser.add_argument(
        "--theme", choices=tuple(THEMES), default="light", help="the colours to use"
    )
    parser.add_argument(
        "--text-size",
        type=number_in_range(float, 0.8, 1.5),
        default=1.0,
        metavar="X",
        help="the size of the text, from 0.8 to 1.5 times the usual",
    )


@dataclass(frozen=True)
class SceneArgument:
    """What a command was asked to run."""

    recipe: Recipe
    given: Mapping[str, Value] = field(default_factory=dict)  # by flags

    @property
    def stored(self) -> bool:
        return self.recipe.stored


def add_subject(parser: Parser, words: list[str], scenes: Registry) -> str | None:
    """Find the scene or file among the words, before its own flags can be known."""
    parser.add_argument("subject", nargs="?", help=SUPPRESS)
    parser.add_argument(
        "--seed",
        type=number_in_range(int, 0, HIGHEST_SEED),
        metavar="N",
        help="the same seed always gives the same run",
    )
    parser.add_argument("--preset", metavar="NAME", help="a named set of parameters")
    parser.add_argument("--scene", metavar="FILE", help="allow a stored run to run this scene file")
    if words and not words[0].startswith("-"):
        return words[0]  # the usual case, which loads no other scene
    specs = (spec for scene in scenes.values() for spec in scene.params.specs().values())
    valued = [spec.flag for spec in specs if spec.kind != "bool"]
    args, unknown_words = parser.parse_known_args(parser.joined(words, valued))
    # The value of a scene file's own flag looks like a subject too.
    files = (word for word in unknown_words if is_scene_file(Path(word)) and word[0] != "-")
    return next(files, args.subject)


def read_subject(
    parser: Parser, words: list[str], name: str | None, scenes: Registry
) -> tuple[Namespace, SceneArgument]:
    if name is None:
        parser.read(words)
        raise InputError(f"Name a scene or a file. The scenes are {', '.join(scenes)}.")
    if not (found := find(name, scenes)):
        return _read_stored(parser, words, Path(name), scenes)
    scene, values = found
    _add_params(parser, scene)
    args = parser.read(words)
    for key, given in vars(args).items():
        if key.startswith(PARAM):
            spec = scene.params.spec(key.removeprefix(PARAM))
            values[spec.name] = given if spec.kind == "bool" else typed_value(spec, given)
    seed, preset = fresh_seed() if args.seed is None else args.seed, args.preset or "default"
    run = begin(scene, seed, preset, values)
    _check_outputs(args, [run])
    if not getattr(args, "vary", None):
        warn_of_unused_parameters(values, [run.params])
    for remark in scene.remarks(run.params):
        print(remark, file=sys.stderr)
    return args, SceneArgument(Recipe((run,)), values)


def _check_outputs(args: Namespace, runs: Sequence[AnyRun]) -> None:
    """Even with --force, an output may not replace an input or another output."""
    sources = (value for run in runs for value in (run.scene.source, *run.params.values().values()))
    taken = {os.path.realpath(s.path) for s in sources if isinstance(s, Source) and s.path}
    for path in filter(None, (getattr(args, name, None) for name in OUTPUTS)):
        if os.path.realpath(path) in taken:
            raise InputError(f"{path} is named twice. Give each output a file of its own.")
        taken.add(os.path.realpath(path))


def warn_of_unused_parameters(names: Iterable[str], settings: list[Parameters]) -> None:
    used = {spec.name for params in settings for spec in params.relevant()}
    for flag in (settings[0].spec(name).flag for name in names if name not in used):
        print(f"{flag} has no effect with these settings.", file=sys.stderr)


def _read_stored(
    parser: Parser, words: list[str], path: Path, scenes: Registry
) -> tuple[Namespace, SceneArgument]:
    parser.add_argument(
        "--file",
        type=Path,
        action="append",
        default=[],
        help="the input file that a stored run needs",
    )
    args = parser.read(words)
    if args.seed is not None or args.preset:
        raise InputError(
            f"{path.name} has its own seed and parameters, so leave out --seed and --preset."
        )
    for offered in args.file:
        check_file(offered)
    try:
        recipe = open_stored(path, scenes, args.file)
    except MissingInputError as error:
        error.add_note("Put it there, or point to it with --file.")
        raise
    except SceneFileError as error:
        error.add_note(f"If you trust it, add --scene {error.path}")
        raise
    _check_outputs(args, recipe.runs)
    return args, SceneArgument(recipe)


def _add_params(parser: Parser, scene: AnyScene) -> None:
    group = parser.add_argument_group(
        f"{scene.title}: {scene.idea}".rstrip(": ").replace("%(", "%%(")
    )
    for spec in scene.params.specs().values():
        help = f"{spec.help}: {spec.allowed} (default {spec.show(spec.default)})".replace("%", "%%")
        options: dict[str, Any] = {"metavar": spec.kind.upper()}
        if spec.kind == "bool":
            options = {"action": BooleanOptionalAction}
        dest = PARAM + spec.name
        parser.note_flag(
            group.add_argument(spec.flag, dest=dest, default=SUPPRESS, help=help, **options)
        )
    presets = (f"  {name:<22}{preset.help}" for name, preset in scene.all_presets().items())
    parser.epilog = "\n".join(["presets:", *presets]).replace("%(", "%%(")
