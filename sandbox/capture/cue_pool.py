"""Renders a lecture's cues in parallel, with a process for each core."""

import os
import signal
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import closing
from dataclasses import replace
from functools import partial
from multiprocessing import active_children, util
from typing import Generic, NamedTuple, TypeVar

from sandbox.batch.pool import WORKER_KILLED, interrupt_held, local_pool, stop_pool
from sandbox.capture.cue_renderer import CueRenderer
from sandbox.core.errors import InputError
from sandbox.core.tasks import main_hidden
from sandbox.formats.cues import Cue, Lecture
from sandbox.player.frame import Appearance

T = TypeVar("T")


class RenderedCue(NamedTuple, Generic[T]):
    cue: int  # its index
    made: T
    problems: set[str]


def render_cues(
    work: Callable[[CueRenderer], T],
    lecture: Lecture,
    indices: Sequence[int],
    look: Appearance,
    size: tuple[int, int],
    jobs: int,
) -> Generator[RenderedCue[T], None, None]:
    """What `work` makes of each cue, as each is finished. Once closed, no worker is left."""
    tasks = [partial(_render_cue, work, _alone(lecture, i), i, look, size) for i in indices]
    if min(jobs, len(tasks)) <= 1:
        yield from (task() for task in tasks)
        return
    others = set(active_children())
    pool = local_pool(min(jobs, len(tasks)))
    try:
        with interrupt_held(), main_hidden():
            pending = as_completed([pool.submit(_in_worker, task) for task in tasks])
        for future in pending:
            yield future.result()
    except BrokenExecutor as error:
        raise InputError(WORKER_KILLED) from error
    finally:
        workers = set(active_children()) - others
        stop_pool(pool)
        for worker in workers:
            worker.join()


def _in_worker(task: Callable[[], T]) -> T:
    signal.signal(signal.SIGTERM, _exit_worker)
    return task()


def _exit_worker(*_: object) -> None:
    """A band has a pool of its own, whose semaphores Python would report as leaked."""
    util._run_finalizers(0)  # type: ignore[attr-defined]
    os._exit(1)


def _alone(lecture: Lecture, index: int) -> Lecture:
    """The lecture with its other cues blank, so that their files are not sent each time."""
    cues = [Cue(is_build=cue.is_build) for cue in lecture.cues]
    cues[index] = lecture.cues[index]
    return replace(lecture, cues=tuple(cues), files=())


def _render_cue(
    work: Callable[[CueRenderer], T],
    lecture: Lecture,
    index: int,
    look: Appearance,
    size: tuple[int, int],
) -> RenderedCue[T]:
    with closing(CueRenderer(lecture, index, look, size)) as cue_renderer:
        made = work(cue_renderer)
    return RenderedCue(index, made, cue_renderer.problems)
