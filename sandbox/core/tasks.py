"""All work that is done in the background. No other module starts a thread.

A task that is cancelled stops at its next `check_cancelled`, which a run calls between steps.
A user's code may never get that far, so inside `interruptible` it is stopped by an exception.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from threading import Event, Lock, Thread, get_ident
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_current: ContextVar["Task[Any] | None"] = ContextVar("current", default=None)
_inline = ContextVar("inline", default=False)
_renewal: ContextVar[Event | None] = ContextVar("renewal", default=None)


class Cancelled(BaseException):
    """It is not an Exception, so that the `except` in a user's loop does not catch it."""


class TimedOut(BaseException):
    """The limit of `time_limit` was passed."""


class Task(Generic[T]):
    """It starts at once, on a daemon thread, which unlike an executor's never delays quitting."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.progress: float | None = None  # the share that is done, if the work reports it
        self._future: Future[T] = Future()
        self._lock = Lock()
        self._cancelled = False
        self._user_thread: int | None = None  # while it is in a user's code
        if _inline.get():
            copy_context().run(self._run, work)
        else:
            Thread(target=self._run, args=[work], daemon=True).start()

    def wait(self, seconds: float | None = 0) -> bool:
        """Whether it is done, after waiting so long at most. None waits for as long as it takes."""
        return self._future.done() or bool(wait([self._future], seconds).done)

    def result(self) -> T:
        return self._future.result()

    def cancel(self) -> None:
        """It will never be done, unless it is already."""
        with self._lock:
            if self._user_thread and not self._cancelled:
                _raise_in(self._user_thread, Cancelled)
            self._cancelled = True

    def _run(self, work: Callable[[], T]) -> None:
        _current.set(self)
        with suppress(Cancelled):
            try:
                self._future.set_result(work())
            except Exception as error:
                self._future.set_exception(error)
            except SystemExit:
                self._future.set_exception(RuntimeError("It called sys.exit."))


@contextmanager
def inline_tasks() -> Iterator[None]:
    """Each task that is started meanwhile runs to its end at once. A browser has no threads."""
    token = _inline.set(True)
    try:
        yield
    finally:
        _inline.reset(token)


def is_inline() -> bool:
    return _inline.get()


def check_cancelled() -> None:
    if (task := _current.get()) and task._cancelled:
        raise Cancelled


def reporting(items: Sequence[T]) -> Iterator[T]:
    """The items, while the task's progress is kept up to date. It may stop between two."""
    for done, item in enumerate(items):
        check_cancelled()
        if task := _current.get():
            task.progress = done / len(items)
        yield item


@contextmanager
def interruptible() -> Iterator[None]:
    task = _current.get()
    if task is None or task._user_thread:
        yield
        return
    try:
        with task._lock:
            task._user_thread = get_ident()
        check_cancelled()
        yield
    finally:
        with task._lock:
            task._user_thread = None


@contextmanager
def time_limit(seconds: float, renewable: bool = False) -> Iterator[None]:
    """For a user's code that nobody can cancel. With inline tasks, there is no limit.

    If it is `renewable`, it starts again whenever `renew_time_limit` was called in that time.
    """
    thread = get_ident()
    finished = Event()
    renewed = Event()
    over = Lock()  # taken by whichever comes first, the end or the alarm

    def alarm() -> None:
        while not finished.wait(seconds) and renewed.is_set():
            renewed.clear()
        if over.acquire(blocking=False):
            _raise_in(thread, TimedOut)

    if not _inline.get():
        Task(alarm)
    token = _renewal.set(renewed if renewable else None)
    try:
        yield
    finally:
        over.acquire(blocking=False)
        finished.set()
        _renewal.reset(token)


def renew_time_limit() -> None:
    """The work is slow, but it is not stuck."""
    if renewed := _renewal.get():
        renewed.set()


def _raise_in(thread: int, error: type[BaseException]) -> None:
    """At that thread's next bytecode, as Ctrl+C would in the main one."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
