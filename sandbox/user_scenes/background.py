"""Keeps the window from waiting for a user's picture: until it comes, the last one is shown."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any

from sandbox.core.tasks import Task

WAIT = 0.010  # seconds; most pictures take less, and are painted in the frame that asks for them
FIRST_WAIT = 0.3  # where there is no earlier picture to show
KEPT = 16  # results

_in_background = ContextVar("in_background", default=False)


@contextmanager
def pictures_in_background(wanted: bool = True) -> Iterator[None]:
    token = _in_background.set(wanted)
    try:
        yield
    finally:
        _in_background.reset(token)


class BackgroundResults:
    """A slot is a place on screen. A key holds all that the result for it depends on."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._known: dict[Hashable, Future[Any]] = {}  # by key
        self._latest: dict[Hashable, Future[Any]] = {}  # by slot
        self._wanted: dict[Hashable, tuple[Hashable, Callable[[], Any]]] = {}  # by slot
        self._task: Task[None] | None = None

    @property
    def revision(self) -> object:
        return self._task if self._task and self._task.wait() else None

    def get(self, slot: Hashable, key: Hashable, compute: Callable[[], Any]) -> Any:
        """In the background, it may be an earlier result for the slot, or None."""
        result = self._known.get(key)
        if not (result or _in_background.get()):
            result = self._compute(slot, key, compute)
        elif not result:
            with self._lock:
                self._wanted[slot] = key, compute
            if self._task is None or self._task.wait():
                self._task = Task(self._work)
                self._task.wait(WAIT if slot in self._latest else FIRST_WAIT)
            result = self._known.get(key) or self._latest.get(slot)
        if result and (error := result.exception()):
            raise error.with_traceback(None)
        return result.result() if result else None

    def _work(self) -> None:
        while self._wanted:
            with self._lock:
                slot = next(iter(self._wanted))
                key, compute = self._wanted.pop(slot)
            if key not in self._known:
                self._compute(slot, key, compute)

    def _compute(self, slot: Hashable, key: Hashable, compute: Callable[[], Any]) -> Future[Any]:
        result: Future[Any] = Future()
        try:
            result.set_result(compute())
        except Exception as error:
            result.set_exception(error)
        with self._lock:
            for table, index in (self._known, key), (self._latest, slot):
                table[index] = result
                if len(table) > KEPT:
                    del table[next(iter(table))]
        return result
