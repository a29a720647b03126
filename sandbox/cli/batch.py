"""Carries out trials here, on this machine's cores, or on a Dask cluster, in their own order."""

import logging
import signal
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from threading import Event

from sandbox.core.errors import InputError
from sandbox.core.trial import Outcome, Trial, perform
from sandbox.ui.workers import local_pool, stop_pool

AHEAD = 32  # trials handed out for each worker, so that one slow run idles none of them
Finished = tuple[Trial, Outcome | BaseException]


@contextmanager
def executor(scheduler: str | None, jobs: int) -> Iterator[tuple[Executor | None, int]]:
    """Somewhere to run, and how many trials it can take at once. None is this process."""
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield None, 1
    else:
        pool = local_pool(jobs)
        try:
            yield pool, jobs
        finally:
            stop_pool(pool)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            '--scheduler needs Dask: in the checkout, pip install ".[cluster]".'
        ) from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from error
        yield client.get_executor(pure=False), sum(client.nthreads().values())


def outcomes(
    pool: Executor | None, width: int, trials: Iterator[Trial]
) -> Generator[Finished, None, None]:
    """Each trial with its outcome or its error. After Ctrl+C, those finished still come out."""
    if pool is None:
        yield from ((trial, _attempt(trial)) for trial in trials)
        return
    pending: deque[tuple[Trial, Future[Outcome | Exception]]] = deque()
    with _deferred_interrupt() as interrupted:
        while not interrupted.is_set():
            while len(pending) < AHEAD * width and (trial := next(trials, None)):
                pending.append((trial, _submit(pool, trial)))
            if not pending:
                return
            if wait([pending[0][1]], 0.1).done:
                trial, job = pending.popleft()
                yield trial, job.exception() or job.result()
        yield from (
            (trial, job.exception() or job.result()) for trial, job in pending if job.done()
        )
    raise KeyboardInterrupt


def _attempt(trial: Trial) -> Outcome | Exception:
    try:
        return perform(trial)
    except Exception as error:
        return error


def _submit(pool: Executor, trial: Trial) -> Future[Outcome | Exception]:
    try:
        return pool.submit(_attempt, trial)
    except BrokenExecutor as error:
        raise InputError(
            "A worker was killed, perhaps for want of memory: try fewer --jobs."
        ) from error


@contextmanager
def _deferred_interrupt() -> Iterator[Event]:
    interrupted = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)
