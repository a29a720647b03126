"""Runs trials here, on this machine's cores or on a Dask cluster, keeping their order."""

import logging
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from sandbox.batch.pool import WORKER_KILLED, interrupt_held, local_pool, stop_pool
from sandbox.batch.trial import Outcome, Trial, perform
from sandbox.core.errors import InputError
from sandbox.core.tasks import is_inline, main_hidden

AHEAD = 32  # trials queued for each worker, so that one slow run leaves no worker idle
LOST = "The connection to the scheduler was lost."
Finished = tuple[Trial, Outcome | BaseException]


class Workers(NamedTuple):
    pool: Executor | None  # None is this process
    width: int  # trials that it can take at once
    connected: Callable[[], bool] = lambda: True


@contextmanager
def executor(scheduler: str | None, jobs: int) -> Iterator[Workers]:
    if scheduler:
        logging.disable()  # Dask logs a traceback for each task that is called off
        with _cluster(scheduler) as cluster:
            yield cluster
        logging.disable(logging.NOTSET)
    elif jobs == 1 or is_inline():
        yield Workers(None, 1)
    else:
        pool = local_pool(jobs)
        try:
            yield Workers(pool, jobs)
        finally:
            stop_pool(pool)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    import asyncio

    try:
        from distributed import Client, rpc
    except ImportError as error:
        raise InputError(
            '--scheduler needs Dask: in the checkout, pip install ".[cluster]".'
        ) from error

    async def greet() -> None:
        """A client would wait for ever on a port that speaks something else."""
        async with rpc(address) as scheduler:
            await asyncio.wait_for(scheduler.identity(), 10)

    try:
        asyncio.run(greet())
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, MemoryError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Its usual port is 8786."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from error
        width = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), width, lambda: client.status == "running")


def outcomes(workers: Workers, trials: Iterator[Trial]) -> Generator[Finished, None, None]:
    """Each trial with its outcome or its error. After Ctrl+C, those finished still come out."""
    pool, width, connected = workers
    if pool is None:
        yield from ((trial, _attempt(trial.afresh())) for trial in trials)
        return
    pending: deque[tuple[Trial, Future[Outcome | Exception]]] = deque()
    with _deferred_interrupt() as interrupted:
        while not interrupted.is_set() and connected():
            while len(pending) < AHEAD * width and (trial := next(trials, None)):
                pending.append((trial, _submit(pool, trial)))
            if not pending:
                return
            if wait([pending[0][1]], 0.1).done:
                trial, task = pending.popleft()
                yield trial, _outcome(task)
        yield from ((trial, _outcome(task)) for trial, task in pending if task.done())
    raise KeyboardInterrupt if connected() else InputError(LOST)


def _outcome(task: Future[Outcome | Exception]) -> Outcome | BaseException:
    if task.cancelled() or isinstance(task.exception(), CancelledError):
        raise InputError(LOST)
    return task.exception() or task.result()


def _attempt(trial: Trial) -> Outcome | Exception:
    try:
        return perform(trial)
    except Exception as error:
        return error


def _submit(pool: Executor, trial: Trial) -> Future[Outcome | Exception]:
    try:
        with interrupt_held(), main_hidden():
            return pool.submit(_attempt, trial)
    except BrokenExecutor as error:
        raise InputError(WORKER_KILLED) from error


@contextmanager
def _deferred_interrupt() -> Iterator[Event]:
    interrupted = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)
