"""Loads something again, in the background, whenever one of its files is saved."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from sandbox.core.tasks import Task

T = TypeVar("T")
Stamp = tuple[int, int] | None

EVERY = 0.12  # seconds between looks at the files


class Reloader(Generic[T]):
    def __init__(self, files: Sequence[Path], plan: Callable[[], Callable[[], T] | None]) -> None:
        """At each save, `plan` gives the work that loads it, or None if nothing has changed."""
        self._plan = plan
        self._task: Task[T] | None = None
        self._seconds = 0.0
        self._seen = {path: _stamp(path) for path in files}
        self._loaded = self._seen

    @property
    def busy(self) -> bool:
        return self._task is not None

    def poll(self, seconds: float, timeout: float | None) -> T | None:
        """The new version, if one is ready. An error in it is raised, once."""
        if self._was_saved(seconds):
            self.reload()
        task = self._task
        if not (task and task.wait(None if timeout is None else 0)):
            return None
        self._task = None
        return task.result()

    def invalidate(self) -> None:
        """Treat the files as if they had just been saved."""
        self._loaded = {}

    def reload(self) -> None:
        self.cancel()
        work = self._plan()
        self._task = Task(work) if work else None

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def watch(self, files: Sequence[Path]) -> None:
        """These files, from now on."""
        self._seen = self._loaded = {path: self._loaded.get(path) or _stamp(path) for path in files}

    def ignore_save(self, path: Path) -> None:
        """This program has just saved that file. Any reading in progress starts again."""
        self._seen = self._loaded = self._loaded | {path: _stamp(path)}
        if self.busy:
            self.reload()

    def _was_saved(self, seconds: float) -> bool:
        """A file that has changed since the last look may be half written, so it waits."""
        self._seconds += seconds
        if self._seconds < EVERY:
            return False
        self._seconds = 0
        before = self._seen
        self._seen = {path: _stamp(path) for path in before}
        if before == self._seen != self._loaded:
            self._loaded = self._seen
            return True
        return False


def _stamp(path: Path) -> Stamp:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size
