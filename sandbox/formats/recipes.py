"""Recipes as JSON: the saved run, and the same thing inside every PNG and MP4.

Captures get published, so a capture's recipe names an input by base name and hash alone. A saved
run adds a file's relative path, and the bytes of anything that an edit took in.
"""

import base64
import json
import platform
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from sandbox.core.actions import Action, Change, Edit
from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.run import Run
from sandbox.core.scene import AnyScene
from sandbox.core.seeds import check_seed
from sandbox.core.source import PASTED, Source
from sandbox.core.spec import Value
from sandbox.core.version import VERSION
from sandbox.formats.fields import check_format, expect, get, get_step
from sandbox.formats.files import read_source
from sandbox.formats.migrations import FORMAT, upgrade_run
from sandbox.formats.scene_files import SceneFileError as SceneFileError
from sandbox.formats.scene_files import path_from, scene_in_file
from sandbox.formats.views import read_view, view_json

Json = dict[str, Any]


class MissingInputError(InputError):
    """The recipe is valid, but a file that it names cannot be found."""


def write_recipe(recipe: Recipe, folder: Path | None = None) -> str:
    """A saved run that will lie in `folder`, or with no folder a capture's recipe."""
    runs = [_run_json(run, recipe.step, folder) | {"digest": ""} for run in recipe.runs]
    for run, digest in zip(runs, recipe.digests, strict=False):  # none, if it could not begin
        run["digest"] = digest
    for run, metrics in zip(runs, recipe.metrics, strict=False):
        run["metrics"] = metrics
    code = recipe.scene.source
    python = platform.python_version()
    document = {
        "format": FORMAT,
        "scene": recipe.scene.name,
        "scene_file": _file_json(code, folder) if code else None,
        "seed": recipe.runs[0].seed,
        **runs[0],
        "step": recipe.step,
        "view": view_json(recipe.view),
        "twin": runs[1] | {"selected": recipe.selected == 1} if runs[1:] else None,
        "versions": {"paperbag": VERSION, "numpy": np.__version__, "python": python},
    }
    return json.dumps(document, indent=1 if folder else None, default=np.generic.item)


def _run_json(run: Run[Any, Any], last: int, folder: Path | None) -> Json:
    def stored(value: Value, whole: bool = False) -> object:
        return _source_json(value, folder, whole) if isinstance(value, Source) else value

    def entry(action: Action) -> Json:
        if isinstance(action, Change):
            return {"set": action.name, "value": stored(action.value)}
        return {"edit": action.name, "args": {k: stored(v, True) for k, v in action.args.items()}}

    steps = [step for step in sorted(run.log) if folder or step <= last]
    return {
        "preset": run.preset,
        "params": {name: stored(value) for name, value in run.params.values().items()},
        "actions": [{"step": step, **entry(action)} for step in steps for action in run.log[step]],
    }


def _source_json(source: Source, folder: Path | None, whole: bool) -> Json:
    if folder and (whole or source.path is None):
        return _file_json(source) | {"base64": base64.b64encode(source.data).decode("ascii")}
    return _file_json(source, folder)


def _file_json(source: Source, folder: Path | None = None) -> Json:
    entry = {"name": source.name, "sha256": source.sha256}
    if path := path_from(folder, source):
        entry["path"] = path
    return entry


def read_recipe(text: str, path: Path, scenes: Registry, offered: Sequence[Path] = ()) -> Recipe:
    """The recipe found in `path`. Its inputs are looked for beside it, and among `offered`."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is damaged: its recipe is not JSON ({error}).") from error
    if not isinstance(document, dict) or not {"format", "scene"} & document.keys():
        raise InputError(f"{path.name} holds no Paper Bag run.")
    try:
        return _Reader(path.parent, offered).recipe(document, scenes)
    except InputError as error:
        error.args = (f"Cannot open {path.name}. {error}",)
        raise


def _metrics(table: Json) -> Json:
    for name, value in table.items():
        numeric = isinstance(value, int | float) and abs(value) <= sys.float_info.max
        if not (numeric or value is None):
            raise InputError(f"The metric {name:.40} must be a number, not {value!r:.40}.")
    return table


class _Reader:
    def __init__(self, folder: Path, offered: Sequence[Path]) -> None:
        self.folder, self.offered = folder, offered

    def recipe(self, document: Json, scenes: Registry) -> Recipe:
        check_format(document, FORMAT)
        code = get(document, "scene_file", dict, {})
        scene = self.own(code, scenes) if code else scenes.find(get(document, "scene", str))
        document = upgrade_run(document, scene)
        seed = check_seed(document.get("seed"))
        twin = get(document, "twin", dict, {})
        parts = [document, twin] if twin else [document]
        runs = tuple(self.run(part, scene, seed) for part in parts)
        metrics = tuple(_metrics(get(part, "metrics", dict, {})) for part in parts)
        warning = scene.reread(runs[0].params) if document["format"] == 1 else ""
        if scene.source and scene.source.sha256 != code.get("sha256"):
            warning = f"{scene.source.name} has changed since the run was saved."
        return Recipe(
            runs=runs,
            step=get_step(document, "step"),
            view=read_view(get(document, "view", dict, {}), scene),
            selected=int(get(twin, "selected", bool, False)),
            digests=tuple(get(part, "digest", str) for part in parts),
            metrics=metrics if any(metrics) else (),
            warning=warning,
            numpy=str(get(document, "versions", dict, {}).get("numpy", ""))[:20],
        )

    def own(self, entry: Json, scenes: Registry) -> AnyScene:
        name = PureWindowsPath(get(entry, "name", str)).name
        path = get(entry, "path", str, name)
        return scene_in_file(path, get(entry, "sha256", str), self.folder, scenes)

    def run(self, part: Json, scene: AnyScene, seed: int) -> Run[Any, Any]:
        params = scene.prepare(scene.params.from_values(self.values(get(part, "params", dict))))
        preset = get(part, "preset", str, "default")
        bare = Run(scene, seed, params, preset=preset if preset in scene.presets else "default")
        log: dict[int, list[Action]] = {}
        for entry in get(part, "actions", list):
            action = self.action(expect(entry, dict, "An action"))
            bare.check(action)
            log.setdefault(get_step(entry, "step"), []).append(action)
        return replace(bare, log={step: tuple(actions) for step, actions in log.items()})

    def action(self, entry: Json) -> Action:
        if "set" in entry:
            return Change(get(entry, "set", str), self.value(entry.get("value")))
        return Edit(get(entry, "edit", str), self.values(get(entry, "args", dict)))

    def values(self, table: Json) -> Json:
        return {name: self.value(value) for name, value in table.items()}

    def value(self, stored: Any) -> Any:
        return self.source(stored) if isinstance(stored, dict) else stored

    def source(self, entry: Json) -> Source:
        name = PureWindowsPath(get(entry, "name", str)).name
        sha256 = get(entry, "sha256", str)
        if "base64" in entry:
            with suppress(ValueError):
                source = Source(name, base64.b64decode(get(entry, "base64", str)))
                if source.sha256 == sha256:
                    return source
            raise InputError(f"Its copy of {name} is damaged.")
        places = [self.folder / get(entry, "path", str, name), self.folder / name, *self.offered]
        differs = False
        for place in places:
            with suppress(ValueError):  # not there, or not a name that a file can have
                if (source := read_source(place)).sha256 == sha256:
                    return source
                differs = True
        if name == PASTED:
            raise MissingInputError(
                "It needs text that was pasted in, which only a saved run keeps."
            )
        state = (
            "the file with that name has different contents"
            if differs
            else "that file is not in the same folder"
        )
        raise MissingInputError(f"It needs the file {name}, and {state}.")
