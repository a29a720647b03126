"""A step that never ends can be called off, but a picture is drawn on the window's own thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Timer, get_ident

from sandbox.core.threads import raise_in

LIMIT = 5.0  # seconds


class Overdue(BaseException):
    """Not an Exception, so that the loop's own `except` does not catch it."""


@contextmanager
def watched(seconds: float | None = None) -> Iterator[None]:
    thread = get_ident()
    over = Lock()  # taken by whichever comes first, the end or the alarm

    def interrupt() -> None:
        if over.acquire(blocking=False):
            raise_in(thread, Overdue)

    alarm = Timer(seconds or LIMIT, interrupt)
    alarm.daemon = True
    alarm.start()
    try:
        yield
    finally:
        over.acquire(blocking=False)
        alarm.cancel()


def verdict(name: str) -> str:
    return f"{name} was stopped after {LIMIT:g} s. Does it loop for ever?"
