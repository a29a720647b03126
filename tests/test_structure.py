"""The rules of the design that import-linter cannot check."""

import ast
import subprocess
import sys
import threading
from dataclasses import field, fields, is_dataclass, make_dataclass
from pathlib import Path

import numpy as np
import pytest

from sandbox.core.states import digest
from sandbox.core.tasks import Task, check_cancelled, inline_tasks
from scenes import SCENES
from tests.support.commands import eventually
from tests.support.runs import timeline

ROOT = Path(__file__).parent.parent
OWNERS = {"player", "session", "presenter", "pen", "playback", "ui", "app", "assignment"}


def dataclasses_in(value):
    if is_dataclass(value) and not hasattr(value, "fingerprint"):
        yield value
        for name in getattr(value, "IDENTITY", "").split():
            yield from dataclasses_in(getattr(value, name))
    elif isinstance(value, tuple):
        for part in value[:3]:
            yield from dataclasses_in(part)


@pytest.mark.parametrize("name", SCENES)
def test_a_state_declares_its_identity_and_a_new_field_is_no_part_of_it(name):
    state = timeline(name).seek(2).state
    assert all(hasattr(part, "IDENTITY") for part in dataclasses_in(state))
    unused = [("unused", int, field(default=7))]
    wider = make_dataclass(type(state).__name__, unused, bases=(type(state),), frozen=True)
    copy = wider(**{item.name: getattr(state, item.name) for item in fields(state)})
    assert digest(copy) == digest(state) != digest(timeline(name).seek(1).state)


def test_a_digest_is_the_same_on_32_and_64_bits():
    assert digest(np.arange(5, dtype=np.int32)) == digest(np.arange(5, dtype=np.int64))
    assert digest(np.arange(5, dtype=np.int32)) != digest(np.arange(1, 6, dtype=np.int64))


def test_an_inline_task_runs_at_once_on_this_thread():
    with inline_tasks():
        task = Task(threading.get_ident)
        failed = Task(lambda: 1 / 0)
    assert task.wait() and task.result() == threading.get_ident()
    with pytest.raises(ZeroDivisionError):
        failed.result()
    assert Task(threading.get_ident).result() != threading.get_ident()


def test_a_cancelled_task_stops_at_its_next_check():
    stopped = threading.Event()

    def work():
        try:
            while True:
                check_cancelled()
        finally:
            stopped.set()

    task = Task(work)
    task.cancel()
    eventually(stopped.is_set)
    assert not task.wait()


def test_only_its_owner_assigns_to_a_field():
    def name_of(node):
        return getattr(node, "id", getattr(node, "attr", "")).lstrip("_")

    outside = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "sandbox").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and name_of(node.value) in OWNERS
    ]
    assert not outside


def test_a_students_scenes_py_is_named_as_the_clash(tmp_path):
    (tmp_path / "scenes.py").write_text("")
    program = f"import sys; sys.path.append({str(ROOT)!r}); import sandbox; sandbox.run('nim')"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert b"scenes.py hides" in done.stderr
