"""Finds the command, and turns whatever goes wrong into a line and an exit status."""

import io
import os
import signal
import sys
from importlib import import_module

from sandbox import __version__
from sandbox.core.errors import InputError, describe
from sandbox.core.scene import Registry

COMMANDS = ("list", "simulate", "sweep", "record", "present", "doctor")
WRITERS = ("simulate", "sweep", "record")  # told to end, they tidy up as after Ctrl+C
BAD_INPUT, INTERRUPTED = 2, 130


def dispatch(words: list[str], scenes: Registry) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks × still gets the message
    command, rest = (words[0], words[1:]) if words and words[0] in COMMANDS else ("show", words)
    if command in WRITERS:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = 0
        if words == ["--version"]:
            print(f"Paper Bag {__version__}")
        else:
            status = import_module(f"sandbox.cli.{command}").run(rest, scenes)
        sys.stdout.flush()
    except BrokenPipeError as error:  # the reader has all it wants, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if lost := getattr(error, "__notes__", []):
            print("The pipe was closed.", *lost, file=sys.stderr)
        return int(bool(lost))
    except (InputError, OSError, KeyboardInterrupt) as error:
        stopped = isinstance(error, KeyboardInterrupt)
        notes = getattr(error, "__notes__", [])
        print("Interrupted." if stopped else describe(error), *notes, file=sys.stderr)
        return INTERRUPTED if stopped else BAD_INPUT
    return status
