"""Paper Bag: evolution, swarms, diffusion and cellular automata, live.

With no arguments, opens the gallery. A SCENE opens that scene; a FILE (pattern, table, TSPLIB
instance, saved run, capture or lecture) opens in the scene it belongs to.

commands, each with its own --help:
  list       the scenes
  simulate   run a scene without a window
  sweep      run many seeds and settings, on all cores
  record     render a clip or a still without a window
  present    give a lecture, or export it
  doctor     check this machine, the night before
"""

import logging
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from sandbox.cli.main import COMMANDS
from sandbox.cli.options import Parser, add_look, add_subject, read_subject, within
from sandbox.core.errors import InputError, unknown
from sandbox.core.scene import Registry
from sandbox.ui.app import App
from sandbox.ui.opening import is_lecture
from sandbox.ui.screen import Screen
from sandbox.ui.window import main_loop, open_window


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("", __doc__)
    add_window(parser)
    parser.add_argument("--paused", action="store_true", help="start scenes paused")
    name = add_subject(parser, words, scenes)
    if name is None:
        args = parser.read(words)
        if args.seed is not None or args.preset:
            raise InputError("--seed and --preset go with a scene's name.")
        return open_app(args, scenes, lambda app: setattr(app, "start_paused", args.paused))
    if is_lecture(Path(name)):
        from sandbox.cli import present

        return present.run(words, scenes)
    if name not in scenes and not (Path(name).suffix or Path(name).is_file()):
        raise unknown("scene or command", name, [*scenes, *COMMANDS])
    args, subject = read_subject(parser, words, name, scenes)

    def start(app: App) -> None:
        app.start_paused = args.paused
        app.show(subject.recipe, args.paused or subject.stored).timeline.seek(0)

    return open_app(args, scenes, start)


def add_window(parser: Parser) -> None:
    add = parser.add_argument
    add("--fullscreen", action="store_true")
    add("--display", type=within(int, 0, 15), default=0, metavar="N", help="counting from 0")
    add("--captures", type=Path, default=Path("captures"), metavar="DIR", help="where captures go")
    add_look(parser, None)


def open_app(args: Namespace, scenes: Registry, start: Callable[[App], object]) -> int:
    log = logging.getLogger("paperbag")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    app = App(scenes, Screen(theme=args.theme, text_size=args.text_size), args.captures)
    app.fullscreen = args.fullscreen
    start(app)
    main_loop(app, open_window(app.title, args.size, args.display))
    return 0
