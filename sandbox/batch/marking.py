"""Many users' files, each run in a process of its own, so that none can spoil another's rows."""

from collections.abc import Collection, Generator, Mapping, Sequence
from concurrent.futures import Future, wait
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.batch.sweep import MOST_RUNS, OWN_COLUMNS, Row
from sandbox.batch.trial import Trial, perform
from sandbox.core.errors import InputError, describe
from sandbox.core.run import begin
from sandbox.core.spec import Spec, Value
from sandbox.core.tasks import Task, check_cancelled, is_inline
from sandbox.formats.files import typed_value
from sandbox.user_scenes import open_scene, time_limit

TIME_LIMIT = 60.0  # seconds for a run, unless the user says
LONGEST_LIMIT = 86_400
LONGEST_ERROR = 500
Case = tuple[int, Row]  # a seed, and a value for each varied parameter


class Marking(NamedTuple):
    """What is asked of every file. A parameter's value may be the text that was typed for it."""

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
    marked: list[Future[list[Row]]] = [Future() for _ in files]
    waiting = iter(list(zip(files, marked, strict=True)))

    def work() -> None:
        for file, rows in waiting:
            rows.set_result(_mark_file(file, marking))

    tasks = [Task(work) for _ in range(min(jobs, len(files)))]
    try:
        for rows in marked:
            while not wait([rows], 0.1).done:  # on Windows, Ctrl+C cannot end a longer wait
                pass
            yield rows.result()
    finally:
        for task in tasks:
            task.cancel()


def aligned(rows: Sequence[Row]) -> list[Row]:
    """The rows with the same columns in each, since files may have different metrics."""
    names = dict.fromkeys(name for row in rows for name in row)
    columns = sorted(names, key=lambda name: (name == "error", name == "solved", name == "goal"))
    return [{name: row.get(name) for name in columns} for row in rows]


def _mark_file(file: str, marking: Marking) -> list[Row]:
    path = Path(file).absolute()
    rows: list[Row] = []
    for seed, setting in marking.cases():
        check_cancelled()
        with time_limit(marking.time_limit, marking=True):
            outcome = _attempt(path, (seed, setting), marking)
        rows.append({"file": file, "seed": seed, **setting, "steps": None, "done": None, **outcome})
    if not is_inline():
        from sandbox.user_scenes.pool import stop_processes

        stop_processes(path)
    return rows


def _attempt(path: Path, case: Case, marking: Marking) -> Row:
    seed, setting = case
    try:
        scene = open_scene(path)
        given = {**marking.given, **setting}
        goal = _take_goal(given, scene.params.specs())
        values = {name: _value(scene.params.spec(name), value) for name, value in given.items()}
        run = begin(scene, seed, values=values)
        steps = run.limit if marking.steps is None else marking.steps
        outcome = perform(Trial(run, steps, goal=goal))
    except Exception as error:
        return {"error": describe(error)[:LONGEST_ERROR].encode(errors="replace").decode()}
    taken = {*OWN_COLUMNS, *setting, "file", "error", "goal"}
    metrics = {f"metric_{n}" if n in taken else n: v for n, v in outcome.metrics.items()}
    solved = {} if outcome.solved is None else {"goal": outcome.goal, "solved": int(outcome.solved)}
    return {"steps": outcome.steps, "done": int(outcome.done), **metrics, **solved, "error": ""}


def _take_goal(given: dict[str, Any], parameters: Collection[str]) -> float | None:
    """The marker's goal, unless the file has a parameter of that name."""
    if "goal" in parameters or (goal := given.pop("goal", None)) is None:
        return None
    if "minimise" in parameters and "minimise" not in given:
        raise InputError("With --goal, say which way is better: give --minimise or --no-minimise.")
    try:
        return float(goal)
    except ValueError:
        raise InputError(f"goal must be a number, not {goal!r:.40}.") from None


def _value(spec: Spec, value: object) -> Value:
    return typed_value(spec, value) if isinstance(value, str) else spec.check(value)
