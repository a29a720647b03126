"""Work done off the drawing thread."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Lock, Thread
from typing import Generic, TypeVar

from sandbox.core import progress
from sandbox.core.threads import raise_in

T = TypeVar("T")


class Job(Generic[T]):
    """On a daemon thread, which unlike an executor's does not hold up quitting."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.share: float | None = None  # that is done, if the work reports it
        self._future: Future[T] = Future()
        self._lock = Lock()
        self._working = True
        self._thread = Thread(target=self._carry_out, args=[work], daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = 0) -> bool:
        """Whether it is done, after waiting so long at most. None waits for as long as it takes."""
        return self._future.done() or bool(wait([self._future], seconds).done)

    def result(self) -> T:
        return self._future.result()

    def abandon(self) -> None:
        """Interrupt it as Ctrl+C would, so that even an endless loop frees its core."""
        with self._lock:
            if self._working:
                self._working = False
                raise_in(self._thread.ident or 0, SystemExit)

    def _carry_out(self, work: Callable[[], T]) -> None:
        progress.listener.set(self._report)
        with suppress(SystemExit):  # it was abandoned
            try:
                self._future.set_result(work())
            except (Exception, SystemExit) as error:
                if self._working:
                    self._future.set_exception(_as_error(error))
            finally:
                with self._lock:  # its thread's number may go to another
                    self._working = False

    def _report(self, share: float) -> None:
        self.share = share


def _as_error(error: BaseException) -> Exception:
    return error if isinstance(error, Exception) else RuntimeError("It called sys.exit.")
