"""How the process of a user's file is started. This needs no numpy, so it can be done first."""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
HASH_SEED = "6640"  # it fixes the order of a set of text; Dask's workers have this one too
PRELOADED = ["sandbox.user_scenes.host", "sandbox.user_scenes.problem_scene"]
FOR_PICTURES = "sandbox.devices.lettering"
ROOT = Path(__file__).resolve().parents[1]

_first_pid = os.getpid()


def start_method() -> str:
    """A forked copy of this process cannot use its server."""
    return START_METHOD if os.getpid() == _first_pid else "spawn"


def start_server() -> None:
    """Before it is needed, so that it imports its modules while we import ours."""
    if start_method() == "forkserver":
        from multiprocessing import forkserver

        with start_environment():
            forkserver.ensure_running()


@contextmanager
def start_environment() -> Iterator[None]:
    """A new Python finds the modules that we find, and none in the current folder."""
    if start_method() == "forkserver":
        pictures = [FOR_PICTURES] if FOR_PICTURES in sys.modules else []
        multiprocessing.set_forkserver_preload([*PRELOADED, *pictures])
    search = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    ours = {
        "PYTHONHASHSEED": HASH_SEED,
        "PYTHONSAFEPATH": "1",
        "PYTHONPATH": os.pathsep.join(search),
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    before = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        yield
    finally:
        for name in ours:
            del os.environ[name]
        os.environ.update(before)
