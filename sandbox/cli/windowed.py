"""What the commands that open a window share."""

import logging
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Callable
from pathlib import Path

from sandbox.cli.options import Parser, add_look, number_in_range
from sandbox.core.registry import Registry
from sandbox.player.frame import Appearance
from sandbox.player.messages import log
from sandbox.player.player import Player
from sandbox.window.app import App
from sandbox.window.assignment import DisplayAssignment
from sandbox.window.commands.table import TABLE
from sandbox.window.display import open_window
from sandbox.window.loop import main_loop
from sandbox.window.state import WindowState


def add_window_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--fullscreen", action="store_true", help="fill the screen")
    add(
        "--display",
        type=number_in_range(int, 0, 15),
        metavar="N",
        help="the display that the class sees, counting from 0",
    )
    add("--console", action=BooleanOptionalAction, help="show notes and buttons in a second window")
    add(
        "--captures",
        type=Path,
        default=Path("captures"),
        metavar="DIR",
        help="the folder for pictures, videos and saved runs",
    )
    add(
        "--remote",
        choices=("arrows", "clicks"),
        help="what your clicker sends, if it does not send PageDown and PageUp",
    )
    add(
        "--microphone",
        nargs="?",
        const="",
        metavar="NAME",
        help="record your voice whenever V records a video",
    )
    add_look(parser, None)


def open_app(args: Namespace, scenes: Registry, start: Callable[[Player], object]) -> int:
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    app = App(
        scenes,
        Appearance(args.theme, args.text_size),
        args.captures,
        args.remote or "",
        args.microphone,
        DisplayAssignment(args.fullscreen, args.console, args.display),
        start_paused=getattr(args, "paused", False),
    )
    start(app.player)
    ui = WindowState(app, TABLE)
    window = open_window(ui.title, args.size, args.display or 0)
    app.offer_drafts()
    main_loop(ui, window)
    return 0
