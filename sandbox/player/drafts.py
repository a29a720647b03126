"""Work made by hand is saved as it is made, so that it survives a crash.

A draft is replaced only by a run that still holds all of its work. Whatever a reset, a preset or a
rewind takes off the screen therefore stays in its file, and new work gets a new one.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sandbox.core.actions import Action, Change, Edit
from sandbox.core.errors import InputError, describe
from sandbox.core.moment import AnySnapshot
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun
from sandbox.core.tasks import Task
from sandbox.formats.files import replace_text, unused_timestamped
from sandbox.formats.recipes import write_recipe

SUFFIX = ".draft.json"
OFFERED = ".drafts-offered"  # drafts older than this file have been offered once
DELAY = 0.25  # seconds between writes during a stroke
RECHECK = 1  # seconds between checks that the files are still there

Version = tuple[Recipe, Sequence[AnySnapshot]]  # with where its runs stood, if they had begun


@dataclass(eq=False)
class Draft:
    scene: str
    work: list[Action] = field(default_factory=list)
    path: Path | None = None
    unwritten: Version | None = None
    text: str = ""  # as last written, in case its file goes
    failed: bool = False  # and the user has been told


class Drafts:
    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._folder = folder
        self._report = report
        self._drafts: list[Draft] = []
        self._writing: tuple[Draft, Version, Task[tuple[Path, str]]] | None = None
        self._since_write = DELAY
        self.has_recovered = False  # drafts from an earlier start

    def note(self, action: Action, recipe: Recipe, ends: Sequence[AnySnapshot]) -> None:
        """Record an action that the user has just made. `recipe` includes it."""
        extended = self._within(recipe)
        draft = max(extended, key=lambda draft: len(draft.work), default=None)
        if draft is None:
            draft = Draft(recipe.scene.name)
            self._drafts.append(draft)
        draft.work.append(action)
        draft.unwritten = recipe, ends

    def take_back(self, before: Sequence[AnyRun], after: Sequence[AnyRun]) -> None:
        """A stroke that was undone need not be kept when its draft is next written."""
        had = _holding(before)
        has = _holding(after)
        for draft in self._drafts:
            if draft.scene == before[0].scene.name:
                draft.work = [action for action in draft.work if has(action) or not had(action)]

    def saved(self, recipe: Recipe) -> None:
        """Delete the drafts whose work is all in this saved run."""
        self._collect(None)
        for draft in self._within(recipe):
            self._drafts.remove(draft)
            if draft.path:
                draft.path.unlink(missing_ok=True)

    def resume(self, path: Path, recipe: Recipe) -> None:
        """More work on a draft that was opened goes into the same file."""
        ours = path.name.endswith(SUFFIX) and path.parent.resolve() == self._folder.resolve()
        if ours:
            self._collect(None)
            self._drafts = [d for d in self._drafts if not (d.path and d.path.name == path.name)]
            self._drafts.append(Draft(recipe.scene.name, _manual_actions(recipe.runs), path))

    def on_disk(self) -> list[Path]:
        """Newest first."""
        return sorted(self._folder.glob(f"*{SUFFIX}"), key=os.path.getmtime, reverse=True)

    def left_over(self) -> list[Path]:
        """Drafts from an earlier start that have not been offered. They now count as offered."""
        mark = self._folder / OFFERED
        since = mark.stat().st_mtime if mark.exists() else 0
        left = [path for path in self.on_disk() if path.stat().st_mtime > since]
        if left:
            self.has_recovered = True
            with suppress(OSError):
                mark.touch()
        return left

    def tick(self, seconds: float) -> None:
        self._since_write += seconds
        self._collect(0)
        waiting = [draft for draft in self._drafts if draft.unwritten]
        if waiting and not self._writing and self._since_write >= DELAY:
            self._write(min(waiting, key=lambda draft: draft.failed))
            self._since_write = 0
        elif not self._writing and self._since_write >= RECHECK:
            self._restore()
            self._since_write = DELAY

    def close(self) -> None:
        self._collect(None)
        self._restore()
        for draft in self._drafts:
            if draft.unwritten:
                draft.failed = False
                self._write(draft)
                self._collect(None)
            if draft.path and draft.path.exists() and not draft.unwritten:
                self._report(f"Your changes are saved in {draft.path}")
        self._drafts = []

    def _restore(self) -> None:
        """The folder may have been deleted or renamed."""
        for draft in self._drafts:
            with suppress(InputError, OSError):
                if draft.path and draft.text and not draft.path.exists():
                    replace_text(draft.path, draft.text)

    def _within(self, recipe: Recipe) -> list[Draft]:
        holds = _holding(recipe.runs)
        own = (draft for draft in self._drafts if draft.scene == recipe.scene.name)
        return [draft for draft in own if all(map(holds, draft.work))]

    def _write(self, draft: Draft) -> None:
        if version := draft.unwritten:
            self._writing = draft, version, Task(lambda: _store(version, self._folder, draft.path))

    def _collect(self, timeout: float | None) -> None:
        if not (self._writing and self._writing[2].wait(timeout)):
            return
        draft, version, task = self._writing
        self._writing = None
        try:
            draft.path, draft.text = task.result()
        except Exception as error:
            if not draft.failed:
                self._report(
                    f"Your changes to {draft.scene} are not being saved. {describe(error)}"
                )
            draft.failed = True
        else:
            if draft.unwritten is version:
                draft.unwritten = None


def _logged(runs: Iterable[AnyRun]) -> list[Action]:
    return [action for run in runs for actions in run.log.values() for action in actions]


def _starting_texts(runs: Iterable[AnyRun]) -> list[Action]:
    return [
        Change(spec.name, value)
        for run in runs
        for spec in run.params.specs().values()
        if spec.kind == "text" and (value := getattr(run.params, spec.name)) != spec.default
    ]


def _manual_actions(runs: Sequence[AnyRun]) -> list[Action]:
    specs = runs[0].params.specs()
    made = [a for a in _logged(runs) if isinstance(a, Edit) or specs[a.name].kind == "text"]
    return made + _starting_texts(runs)


def _holding(runs: Sequence[AnyRun]) -> Callable[[Action], bool]:
    """An edit is recognised by its identity, since a restart may move it to step 0."""
    logged = _logged(runs)
    edits = set(map(id, logged))
    texts = {a for a in logged + _starting_texts(runs) if isinstance(a, Change)}
    return lambda action: action in texts if isinstance(action, Change) else id(action) in edits


def _store(version: Version, folder: Path, path: Path | None) -> tuple[Path, str]:
    recipe, ends = version
    if not ends:
        with suppress(InputError):  # text that cannot be run is still kept
            ends = [next(run.play(0)) for run in recipe.runs]
    text = write_recipe(recipe.ending_in(ends) if ends else recipe, folder)
    path = path or unused_timestamped(folder, recipe.scene.name, SUFFIX)
    replace_text(path, text)
    return path, text
