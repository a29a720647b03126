"""Finds the command, and turns any error into a message and an exit status."""

import errno
import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from importlib import import_module

from sandbox.api import with_scene_files
from sandbox.core.errors import InputError, describe
from sandbox.core.registry import Registry
from sandbox.core.version import VERSION

COMMANDS = ("list", "simulate", "sweep", "record", "present", "publish", "new", "doctor")
WRITERS = ("simulate", "sweep", "record", "publish")  # on SIGTERM, these clean up as after Ctrl+C
BATCH = ("simulate", "sweep")
BATCH_GC_THRESHOLD = 20_000  # with the usual 700, a twentieth of the time may find no garbage
BAD_INPUT = 2
INTERRUPTED = 130
WINDOWS = os.name == "nt"


def dispatch(words: list[str], scenes: Registry) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A file gets UTF-8. A console replaces the characters that it lacks.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    command, rest = (words[0], words[1:]) if words and words[0] in COMMANDS else ("show", words)
    if command in WRITERS:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if command in BATCH:
        gc.set_threshold(BATCH_GC_THRESHOLD)
    try:
        status = 0
        if words == ["--version"]:
            print(f"Paper Bag {VERSION}")
        else:
            rest, scenes = _with_scene_files(rest, scenes)
            status = import_module(f"sandbox.cli.{command}").run(rest, scenes)
        sys.stdout.flush()
    except (InputError, OSError, KeyboardInterrupt) as error:
        notes = getattr(error, "__notes__", [])
        if _pipe_closed(error):  # the reader has stopped reading, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if notes:
                print("The pipe was closed.", *notes, file=sys.stderr)
            return int(bool(notes))
        stopped = isinstance(error, KeyboardInterrupt)
        print("Interrupted." if stopped else describe(error), *notes, file=sys.stderr)
        return INTERRUPTED if stopped else BAD_INPUT
    return status


def _with_scene_files(words: list[str], scenes: Registry) -> tuple[list[str], Registry]:
    """Any command takes `--scene FILE`, and then knows that scene as it does the others."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--scene", action="append", nargs="?", default=[])
    args, rest = parser.parse_known_args(words)
    if not all(args.scene):
        raise InputError("--scene needs the name of a scene file.")
    with redirect_stdout(sys.stderr):
        return rest, with_scene_files(scenes, args.scene)


def _pipe_closed(error: BaseException) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (invalid and WINDOWS)
