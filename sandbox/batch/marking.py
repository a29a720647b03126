"""Many users' files, each run in a process of its own, so that none can spoil another's rows."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.batch.pool import interrupt_held, leave_with_parent, local_pool, main_hidden, stop_pool
from sandbox.batch.sweep import MOST_RUNS, OWN_COLUMNS, Row
from sandbox.batch.trial import Trial, perform
from sandbox.core.errors import InputError, describe
from sandbox.core.run import begin
from sandbox.core.scene import AnyScene
from sandbox.core.spec import Spec, Value
from sandbox.core.tasks import Task, is_inline
from sandbox.formats.files import typed_value

TIME_LIMIT = 60.0  # seconds for a run, unless the user says
LONGEST_LIMIT = 86_400
MEMORY_LIMIT = 4 << 30  # bytes; only Linux keeps to it
GRACE = 5.0  # seconds past its limit, after which a process that nobody has stopped ends itself
LONGEST_ERROR = 500
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
PRELOADED = "sandbox.user_scenes.problem_scene"  # so that a forked process need not import it
PR_SET_PDEATHSIG = 1
Case = tuple[int, Row]  # a seed, and a value for each varied parameter


class Marking(NamedTuple):
    """What is asked of every file. A parameter's value may be the text that was typed for it."""

    open_scene: Callable[[Path], AnyScene]
    given: Mapping[str, Any]
    varied: Mapping[str, Sequence[Any]]
    seeds: range
    steps: int | None
    time_limit: float

    def cases(self) -> list[Case]:
        settings = product(*self.varied.values())
        named = [dict(zip(self.varied, setting, strict=True)) for setting in settings]
        return [(seed, setting) for setting in named for seed in self.seeds]

    def check_size(self, files: int) -> None:
        total = files * len(self.seeds)
        for values in self.varied.values():
            total *= len(values)
        if not 0 < total <= MOST_RUNS:
            raise InputError(f"That is {total:,} runs. A sweep has from 1 to {MOST_RUNS:,}.")


def mark(files: Sequence[str], marking: Marking, jobs: int) -> Generator[list[Row], None, None]:
    """The rows of each file, in order. With inline tasks there are no processes, and no limits."""
    marking.check_size(len(files))
    if is_inline():
        for file in files:
            yield [
                _row(file, case, _attempt(Path(file).absolute(), case, marking))
                for case in marking.cases()
            ]
        return
    pool = local_pool(min(jobs, len(files)))
    try:
        with interrupt_held(), main_hidden():
            tasks = [pool.submit(_supervise, file, marking, START_METHOD) for file in files]
        for task in tasks:
            yield task.result()
    except BrokenExecutor as error:
        raise InputError("A worker was killed, perhaps because memory ran out.") from error
    finally:
        stop_pool(pool)


def aligned(rows: Sequence[Row]) -> list[Row]:
    """With the same columns in each, though files may have different metrics."""
    names = dict.fromkeys(name for row in rows for name in row)
    columns = sorted(names, key=lambda name: (name == "error", name == "solved"))
    return [{name: row.get(name) for name in columns} for row in rows]


def _row(file: str, case: Case, outcome: Row) -> Row:
    seed, setting = case
    return {"file": file, "seed": seed, **setting, "steps": None, "done": None, **outcome}


def _supervise(file: str, marking: Marking, start_method: str) -> list[Row]:
    """After a run that had to be stopped, the next one starts in a new process."""
    if start_method == "fork":
        import_module(PRELOADED)
    context: Any = multiprocessing.get_context(start_method)
    cases = marking.cases()
    outcomes: list[Row] = []
    while remaining := cases[len(outcomes) :]:
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_serve, args=(file, remaining, marking, sender))
        process.start()
        sender.close()
        try:
            receiver.recv()  # it is ready, so the time that it took to start is not counted
            for _ in remaining:
                if not receiver.poll(marking.time_limit):
                    stopped = f"It was stopped by the time limit of {marking.time_limit:g} s."
                    outcomes.append({"error": stopped})
                    break
                outcomes.append(receiver.recv())
        except (EOFError, OSError):
            process.join(1)
            outcomes.append({"error": f"It crashed or exited, with status {process.exitcode}."})
        finally:
            _kill(process)
            receiver.close()
    return [_row(file, *pair) for pair in zip(cases, outcomes, strict=True)]


def _kill(process: multiprocessing.Process) -> None:
    """With any processes that it has started."""
    if sys.platform != "win32" and process.pid:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()


def _serve(file: str, cases: list[Case], marking: Marking, sender: Any) -> None:
    _confine()
    path = Path(file).absolute()
    sender.send(None)
    for case in cases:
        # Its timer needs no lock, so it works even while a loop in C holds the interpreter.
        faulthandler.dump_traceback_later(marking.time_limit + GRACE, exit=True, file=2)
        with suppress(OSError):
            os.chdir(path.parent)
        sender.send(_attempt(path, case, marking))


def _confine() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1, 2:
        os.dup2(nowhere, descriptor)
    os.environ["MPLBACKEND"] = "agg"
    if sys.platform != "win32":
        os.setsid()
    if sys.platform == "linux":
        import ctypes
        import resource

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    else:
        Task(leave_with_parent)


def _attempt(path: Path, case: Case, marking: Marking) -> Row:
    seed, setting = case
    try:
        scene = marking.open_scene(path)
        given = {**marking.given, **setting}
        values = {name: _value(scene.params.spec(name), value) for name, value in given.items()}
        run = begin(scene, seed, values=values)
        outcome = perform(Trial(run, run.limit if marking.steps is None else marking.steps))
    except Exception as error:
        return {"error": describe(error)[:LONGEST_ERROR].encode(errors="replace").decode()}
    taken = {*OWN_COLUMNS, *setting, "file", "error"}
    metrics = {f"metric_{n}" if n in taken else n: v for n, v in outcome.metrics.items()}
    solved = {} if outcome.solved is None else {"solved": int(outcome.solved)}
    return {"steps": outcome.steps, "done": int(outcome.done), **metrics, **solved, "error": ""}


def _value(spec: Spec, value: object) -> Value:
    return typed_value(spec, value) if isinstance(value, str) else spec.check(value)
