"""Write a scene file to start from, which works as it is."""

import re
import shlex
import sys
from pathlib import Path

from sandbox.cli.options import Parser, add_force
from sandbox.core.errors import InputError, unknown
from sandbox.core.registry import Registry
from sandbox.formats.files import asset, writing
from sandbox.user_scenes.variants import kernel_text


def run(words: list[str], scenes: Registry) -> int:
    examples = {path.stem: path for path in sorted(asset("examples").glob("*.py"))}
    built_in = [name for name in scenes if name not in {scene.name for scene in scenes.own()}]
    parser = Parser("new", __doc__)
    parser.usage = "%(prog)s NAME [options]"
    parser.add_argument(
        "name",
        nargs="?",
        help="the file to write is NAME.py; the name of an example copies that example",
    )
    parser.add_argument(
        "--genetic", action="store_true", help="start from a genome and a fitness function"
    )
    parser.add_argument(
        "--from",
        dest="example",
        metavar="EXAMPLE",
        help=f"{', '.join(examples)}, or a built-in scene, to change its kernel",
    )
    add_force(parser)
    args = parser.read(words)
    if not args.name or not Path(args.name).name:
        raise InputError("Give the new scene a name.")
    if args.genetic and args.example:
        raise InputError("Give --genetic or --from, not both.")
    path = Path(args.name.removesuffix(".py") + ".py")
    if path.stem in {*sys.stdlib_module_names, "numpy", "sandbox", "scenes"}:
        raise InputError(f"{path.name} would hide the Python module of that name. Choose another.")
    named = path.stem if path.stem in examples else None
    if args.genetic and named and "genome =" not in examples[named].read_text("utf-8"):
        named = None
    example = args.example or named or ("knapsack" if args.genetic else "forest")
    if example in examples:
        text = examples[example].read_text("utf-8")
        if example != path.stem:
            title = re.sub(r"[\W_]+", " ", path.stem).strip().capitalize() or "Mine"
            text = f'"""{title}:{text.partition(":")[2]}'
    elif example in built_in:
        text = kernel_text(example)
    else:
        raise unknown("example", example, [*examples, *built_in])
    with writing(path, args.force) as temporary:
        temporary.write_text(text, "utf-8")
    print(
        f"Wrote {path}. Open it with: {parser.prog.removesuffix(' new')} {shlex.quote(str(path))}"
    )
    return 0
