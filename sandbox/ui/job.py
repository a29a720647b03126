"""Work done off the drawing thread."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """A daemon thread, unlike an executor's, does not hold up quitting."""
    future: Future[T] = Future()

    def carry_out() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=carry_out, daemon=True).start()
    return future
