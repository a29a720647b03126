"""Worker processes that behave alike on every system."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from sandbox.core.tasks import Task

MOST_JOBS = 61  # Windows can wait for no more
WORKER_KILLED = "A worker was killed, perhaps because memory ran out. Try fewer --jobs."


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def local_pool(workers: int) -> Executor:
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)


@contextmanager
def interrupt_held() -> Iterator[None]:
    """A worker that starts meanwhile ignores Ctrl+C from the start, except on Windows."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def stop_pool(pool: Executor) -> None:
    """Stop it at once, without waiting for the runs in progress."""
    workers = list((getattr(pool, "_processes", None) or {}).values())
    results = getattr(pool, "_result_queue", None)
    pool.shutdown(wait=False, cancel_futures=True)
    for worker in workers:  # `terminate_workers` does this from Python 3.14
        worker.terminate()
    if results:
        # While our end is open, the pool would wait for ever for the rest of a half-sent result.
        results._writer.close()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    Task(_exit_with_parent)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
