"""Checks that a scene file does what the window, the sweeps and the saved runs rely on."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.core.actions import Edit
from sandbox.core.errors import InputError, describe
from sandbox.core.moment import AnySnapshot
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun, begin
from sandbox.core.scene import AnyScene
from sandbox.core.spec import Spec, Value
from sandbox.core.states import digest
from sandbox.user_scenes import UserCodeError, open_scene
from sandbox.user_scenes.scene import FileScene

STEPS = 6
IMPURE = (
    "A step may use only its state, params and rng. It must not read the clock or keep anything "
    "outside the state."
)

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def check(file: str | os.PathLike[str]) -> None:
    """Run a scene file, and raise an error that says how it breaks the contract, if it does.

    A run must repeat from its seed and rewind exactly. Every view must draw. Each preset, and
    each parameter at both ends of its range, must start, step and draw.
    """
    path = Path(file)
    scene = open_scene(path)
    for preset in scene.all_presets():
        with _trying(path, "" if preset == "default" else f"Preset {preset}: "):
            run = begin(scene, 1, preset)
            snapshots = _check_pure(run, begin(open_scene(path), 1, preset))
            for snapshot in snapshots[0], snapshots[-1]:
                _check_pictures(run, snapshot)
    for spec in scene.params.specs().values():
        for value in _ends(spec):
            if _allowed(scene, spec.name, value):
                with _trying(path, f"With {spec.name} = {value}: "):
                    run = begin(scene, 1, values={spec.name: value})
                    _check_pictures(run, list(run.play(1))[-1])


@contextmanager
def _trying(path: Path, case: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        where = "" if isinstance(error, UserCodeError) else f"{path.name}: "
        raise UserCodeError(f"{case}{where}{describe(error)}") from error


def _one_by_one(run: AnyRun) -> Iterator[AnySnapshot]:
    """The steps of a batch are replayed when they are read, and its length depends on the clock."""
    yield (now := run.last(0))
    while now.step < STEPS and not now.done:
        yield (now := run.last(now.step + 1, now))


def _check_pure(run: AnyRun, afresh: AnyRun) -> list[AnySnapshot]:
    snapshots = []
    digests = []
    for now in _one_by_one(run):
        snapshots.append(now)
        digests.append(digest(now.state))
        json.dumps(
            [dict(now.metrics), run.scene.kernel.result(now.state, now.params)], default=float
        )
    if [digest(now.state) for now in snapshots] != digests:
        raise InputError("A step changed the state that it was given.")
    if [digest(now.state) for now in _one_by_one(afresh)] != digests:
        raise InputError(f"One seed gave two different runs. {IMPURE}")
    for now in reversed(snapshots[:-1]):
        if digest(list(run.play(now.step + 1, now))[-1].state) != digests[now.step + 1]:
            raise InputError(f"After a rewind, step {now.step + 1} came out differently. {IMPURE}")
    if run.scene.call(_has_click, run.scene):
        list(run.then(0, Edit("click", {"x": 0, "y": 0})).play(1))
    return snapshots


def _has_click(scene: AnyScene) -> bool:
    return isinstance(scene, FileScene) and bool(scene.edits)


def _check_pictures(run: AnyRun, now: AnySnapshot) -> None:
    from sandbox.capture.offline_renderer import OfflineRenderer
    from sandbox.player.frame import Appearance
    from sandbox.player.session import Session

    session = Session(Recipe((run,), now.step), paused=True)
    renderer = OfflineRenderer(session, Appearance(), (640, 360))
    renderer.picture()
    for stage in range(len(session.stages())):
        session.explain(stage)
        renderer.picture()
    if renderer.bugs:
        raise UserCodeError(min(renderer.bugs))


def _ends(spec: Spec) -> tuple[Value, ...]:
    ends = spec.bounds if spec.numeric else (True, False) if spec.kind == "bool" else spec.choices
    return tuple(end for end in ends if end != spec.default)


def _allowed(scene: AnyScene, name: str, value: Value) -> bool:
    """Whether the value is allowed, given the defaults of the other parameters."""
    try:
        scene.prepare(scene.params.from_values({name: value}))
    except InputError:
        return False
    return name != "minimise"  # the goal would be on the wrong side
