"""What the user is told: passing messages on screen, and a record in the terminal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sandbox.core.errors import InputError, describe
from sandbox.own import MistakeError

log = logging.getLogger("paperbag")


class Notices:
    def __init__(self) -> None:
        self.latest = ""
        self.faults: set[str] = set()  # errors that are ours, not the user's
        self._mistakes: set[str] = set()  # the lines of users' files that have been logged
        self._seconds_left = 0.0
        self._is_hint = False

    @property
    def shown(self) -> str:
        return self.latest if self._seconds_left > 0 and not self._is_hint else ""

    @property
    def hint(self) -> str:
        return self.latest if self._seconds_left > 0 and self._is_hint else ""

    def tick(self, seconds: float) -> None:
        self._seconds_left -= seconds

    def say(self, message: str, *, hint: bool = False) -> None:
        """A `hint` is one short line, which is shown where it covers nothing."""
        self.latest = message
        self._is_hint = hint
        self._seconds_left = 2 + len(message) / 18

    def report(self, message: str, *, hint: bool = False) -> None:
        """Say something that is worth finding in the terminal afterwards."""
        log.info(message)
        self.say(message, hint=hint)

    def note(self, error: Exception) -> None:
        """Log it, once: the traceback of our fault, or the line of a mistake in a user's file."""
        if isinstance(error, MistakeError):
            place = str(error).partition(": ")[0]  # what follows may differ from frame to frame
            if place not in self._mistakes:
                self._mistakes.add(place)
                log.info(str(error))
        elif not isinstance(error, InputError | OSError) and describe(error) not in self.faults:
            self.faults.add(describe(error))
            log.error("This is a fault in Paper Bag:", exc_info=error)

    def forget_mistakes(self) -> None:
        self._mistakes.clear()

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """Whatever goes wrong, the program lives on and says so."""
        try:
            yield
        except Exception as error:
            self.say(describe(error))
            self.note(error)
