"""The processes that run one version of a user's file.

They keep nothing that is needed, so any of them can serve a request, and any can be killed.
A request that finds them all busy gets a new one, so a slow step does not hold up a picture.
"""

import atexit
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Condition
from time import monotonic

from sandbox.core.source import Source
from sandbox.user_scenes.host import respond
from sandbox.user_scenes.process import Process

MOST_IDLE = 6 + (os.cpu_count() or 1)  # for all files together
LONGEST_IDLE = 180  # seconds, once another process has been used; each takes at least 15 MB
WAIT = 0.03  # seconds for a busy process, before another is started
UNLOADED = -1

_changed = Condition()
_idle: dict[Process, int] = {}  # with the version that each has run; the longest unused is first
_last_used: dict[Process, float] = {}
_busy: Counter[int] = Counter()
_versions = count()


@dataclass
class Loan:
    process: Process
    is_loaded: bool  # whether it has run this version of the file


class Pool:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._version = next(_versions)

    @contextmanager
    def borrowed(self) -> Iterator[Loan]:
        loan = self._take()
        try:
            yield loan
        finally:
            with _changed:
                _busy[self._version] -= 1
                _idle[loan.process] = self._version if loan.is_loaded else UNLOADED
                _last_used[loan.process] = monotonic()
                _remove([one for one in _idle if monotonic() - _last_used[one] > LONGEST_IDLE])
                _remove(list(_idle)[:-MOST_IDLE])
                _changed.notify_all()

    def _take(self) -> Loan:
        """The process of an earlier version will do. It has imported the file's libraries."""
        version = self._version
        with _changed:
            _changed.wait_for(lambda: version in _idle.values() or not _busy[version], WAIT)
            _remove([one for one in _idle if not one.is_alive])
            same_file = [one for one in _idle if one.source.path == self._source.path]
            fitting = [one for one in same_file if _idle[one] <= version]
            process = max(fitting, key=_idle.__getitem__, default=None)
            is_loaded = process is not None and _idle.pop(process) == version
            _busy[version] += 1
        return Loan(process or Process(self._source, respond), is_loaded)


def stop_processes(path: Path | None = None) -> None:
    """The idle ones of that file, or of every file."""
    with _changed:
        _remove([one for one in _idle if path is None or one.source.path == path.resolve()])


def _remove(processes: list[Process]) -> None:
    for process in processes:
        del _idle[process], _last_used[process]
        process.kill()


atexit.register(stop_processes)
if hasattr(os, "register_at_fork"):  # a forked copy of this process must start its own
    os.register_at_fork(after_in_child=_idle.clear)
