"""A process that runs a user's file: how it takes a request, and how it ends."""

import faulthandler
import io
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from threading import Lock, RLock
from time import monotonic
from typing import IO, Any

import psutil

from sandbox.core.source import Source
from sandbox.core.tasks import check_cancelled, inline_tasks, main_hidden
from sandbox.formats.files import PACKAGE
from sandbox.process_start import PRELOADED, start_environment, start_method
from sandbox.user_scenes import reaper
from sandbox.user_scenes.limits import TIMER, Limits
from sandbox.user_scenes.script import StoppedError

MEMORY_LIMIT = min(4 << 30, psutil.virtual_memory().total // 2)  # bytes
POLL = 0.05  # seconds between looks at a process that is working
GRACE = 0.5  # seconds in which a cancelled request may finish, so that its process need not die
FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')
ESCAPE = re.compile(r"\\x[0-9a-f]{2}|\\u[0-9a-f]{4}")

Ask = Callable[[bytes], bytes]
Respond = Callable[[bytes, Limits, Ask], bytes]

_starting = RLock()


class _EndedError(Exception):
    """The process has ended by itself."""


class Process:
    def __init__(self, source: Source, respond: Respond) -> None:
        """In it, `respond` replies to each request. It may ask us questions meanwhile."""
        self.source = source
        context: Any = multiprocessing.get_context(start_method())
        self._connection, theirs = context.Pipe()
        self._report, report = context.Pipe(duplex=False)
        with _starting:
            args = theirs, report, respond
            self._process = context.Process(target=_serve, args=args, daemon=True)
            with start_environment(), main_hidden():
                self._process.start()
        _tell_reaper(self._process.pid)
        theirs.close()
        report.close()

    def request(self, request: bytes, limits: Limits, answer: Ask) -> bytes:
        """The reply. After any error here, such as a cancellation, the process is dead."""
        try:
            return self._exchange(request, limits, answer)
        except _EndedError:
            message = self._cause_of_end(limits)
            self.kill()
            raise StoppedError(message) from None
        except BaseException:
            self.kill()
            raise

    def _exchange(self, request: bytes, limits: Limits, answer: Ask) -> bytes:
        began = checked = monotonic()
        self._send((request, limits))
        while True:
            match self._receive():
                case "reply", bytes(reply):
                    return reply
                case "question", question:
                    self._send(answer(question))
                case stream, printed:
                    print(printed.decode(errors="replace"), end="", file=getattr(sys, stream))
            if monotonic() - checked >= POLL:
                checked = monotonic()
                self._check(checked - began)

    def _send(self, message: object) -> None:
        try:
            self._connection.send(message)
        except OSError as error:
            raise _EndedError from error

    def _receive(self) -> Any:
        """None if nothing has come yet."""
        try:
            return self._connection.recv() if self._connection.poll(POLL) else None
        except (EOFError, OSError) as error:
            raise _EndedError from error

    @property
    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def kill(self) -> None:
        if not self._connection.closed:
            reaper.kill(self._process.pid)
            self._process.kill()
            self._process.join()
            self._connection.close()
            self._report.close()
            _tell_reaper(-self._process.pid)

    def _check(self, seconds: float) -> None:
        if seconds > GRACE:
            check_cancelled()
        if not self.is_alive:  # a process that it started may still hold the pipe
            raise _EndedError
        with suppress(psutil.Error):
            if psutil.Process(self._process.pid).memory_info().rss > MEMORY_LIMIT:
                limit = f"{MEMORY_LIMIT / 2**30:.2g} GB"
                raise StoppedError(f"{self.source.name}: It used more than {limit} of memory.")

    def _cause_of_end(self, limits: Limits) -> str:
        """Why it has ended, and at which of the user's lines."""
        self._process.join(1)
        report = ""
        with suppress(OSError):
            if self._report.poll():
                report = _read_report(self._report).decode(errors="replace")
        frames = _own_frames(report, self.source)
        place = f"{frames[0][0]}, line {frames[0][1]}" if frames else self.source.name
        name = frames[-1][2] if frames and frames[-1][2].isidentifier() else "It"
        if report.startswith("Timeout"):
            stopped = f"was stopped by the time limit of {limits.seconds:g} s"
            return f"{place}: {name} {stopped}. Does it have an endless loop?"
        return f"{place}: {name} crashed or exited, with status {self._process.exitcode}."


def _read_report(pipe: Any) -> bytes:
    """`faulthandler` writes plain text, which on Windows comes as many small messages."""
    if sys.platform != "win32":
        return os.read(pipe.fileno(), 1 << 16)
    pieces = []
    with suppress(OSError, EOFError):
        while pipe.poll():
            pieces.append(pipe.recv_bytes())
    return b"".join(pieces)


def _own_frames(report: str, source: Source) -> list[tuple[str, str, str]]:
    """The file, line and function of each of the user's frames, the innermost first."""
    folder = source.path.parent if source.path else Path()
    start = str(folder).encode("ascii", "backslashreplace").decode()
    others = str(PACKAGE), str(PACKAGE.with_name("scenes")), sys.prefix, sys.base_prefix
    frames = [
        (path.removeprefix(start).rpartition(os.sep)[2], line, function)
        for path, line, function in FRAME.findall(report.replace("\r", ""))
        if path.startswith(start) and (start.startswith(others) or not path.startswith(others))
    ]
    return [(_unescaped(file), line, _unescaped(function)) for file, line, function in frames]


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda found: chr(int(found[0][2:], 16)), text)


@cache
def _reaper() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I", "-S", reaper.__file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _tell_reaper(number: int) -> None:
    with _starting, suppress(OSError):
        pipe: IO[bytes] | None = _reaper().stdin
        assert pipe
        pipe.write(b"%d\n" % number)


# The rest runs in the new process.


class _Output(io.RawIOBase):
    """Sends on what the file prints, so that it reaches a notebook too."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._send(bytes(data))
        return len(data)


def _serve(connection: Any, report: Any, respond: Respond) -> None:
    _detach()
    for module in PRELOADED:  # now, so that no time limit counts it
        import_module(module)
    TIMER.descriptor = _descriptor(report)
    faulthandler.enable(TIMER.descriptor, all_threads=False)
    sending = Lock()  # the user's threads may print
    limits = Limits()

    def send(kind: str, content: bytes) -> None:
        if kind in ("reply", "question") or not limits.marking:
            with sending:
                connection.send((kind, content))

    def ask(question: bytes) -> bytes:
        send("question", question)
        return bytes(connection.recv())

    outputs = sys.stdout, sys.stderr = [
        io.TextIOWrapper(
            io.BufferedWriter(_Output(partial(send, name))), "utf-8", "replace", "\n", True
        )
        for name in ("stdout", "stderr")
    ]
    with suppress(EOFError, OSError), inline_tasks():
        while True:
            request, limits = connection.recv()
            reply = respond(request, limits, ask)
            for output in outputs:
                output.flush()
            send("reply", reply)


def _detach() -> None:
    """It gets no input and no Ctrl+C."""
    multiprocessing.current_process().daemon = False  # so that the file may start processes
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1, 2:
        os.dup2(nowhere, descriptor)


def _descriptor(pipe: Any) -> int:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.open_osfhandle(pipe.fileno(), 0)
    return int(pipe.fileno())
