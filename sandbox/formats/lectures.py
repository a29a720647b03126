"""Lectures: TOML files of cues, each a live scene."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomli_w

from sandbox.core.errors import InputError, unknown
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun, begin
from sandbox.core.scene import AnyScene, Registry, find_scene
from sandbox.core.seeds import check_seed
from sandbox.core.spec import Value
from sandbox.core.timeline import Timeline
from sandbox.formats.fields import check_format, check_keys, expect, get, get_step
from sandbox.formats.files import asset, decode, read_source, typed_value, writing
from sandbox.formats.migrations import begin_format_1
from sandbox.formats.recipes import read_recipe

FORMAT = 2
LARGEST = 1 << 20
MOST_CUES = 500
LONGEST_RUN = 10_000  # steps, for a cue that runs until done and never is
VIEWS = ("explain", "play", "clean", "second")
START = ("preset", "seed", "params", "compare")  # what a saved run settles
KEYS = ("scene", "title", "caption", *START, "run", "step", "until", "view", "stage")
SLIPS = {
    "[“”‘’]": 'Use straight quotes: "…".',
    r"\b(True|False)\b": "Write true or false in small letters.",
    r"\\": "Write a path with /.",
}
Table = dict[str, Any]
Begin = Callable[[AnyScene, int, str, Mapping[str, object]], AnyRun]


@dataclass(frozen=True)
class Cue:
    recipe: Recipe
    title: str
    caption: str
    until: int | None  # run to here and wait
    view: str
    stage: int  # the first to be explained


@dataclass(frozen=True)
class Lecture:
    title: str
    cues: tuple[Cue, ...]


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(asset("lectures").glob("*.toml"))}


def find_lecture(name: str) -> Path:
    if Path(name).is_file() or Path(name).suffix:
        return Path(name)
    if name not in built_in():
        raise unknown("lecture", name, built_in())
    return built_in()[name]


def read_lecture(path: Path, scenes: Registry) -> Lecture:
    """The whole file is checked now, and not in front of the class."""
    text, where = decode(read_source(path, LARGEST)), path.name
    try:
        document = _toml(text)
        check_format(document, FORMAT)
        start: Begin = begin_format_1 if document["format"] == 1 else begin
        check_keys(document, ("format", "title", "cue"))
        title, tables, cues = get(document, "title", str, path.stem), document.get("cue"), []
        if not (isinstance(tables, list) and 1 <= len(tables) <= MOST_CUES):
            raise InputError(f"A lecture has 1 to {MOST_CUES} [[cue]] tables, in double brackets.")
        for number, table in enumerate(tables, 1):
            where = f"{path.name}, cue {number}"
            if name := get(expect(table, dict, "A cue"), "title", str, ""):
                where += f" ({name:.60})"
            cues.append(_cue(table, path.parent, scenes, start))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: {error}") from error
    return Lecture(title, tuple(cues))


def _toml(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        hints = (hint for slip, hint in SLIPS.items() if re.search(slip, line))
        raise InputError(f"{error}. {next(hints, '')}".strip()) from error


def _cue(table: Table, folder: Path, scenes: Registry, start: Begin) -> Cue:
    named = scenes.get(str(table.get("scene")))
    if astray := [
        key for key in table if named and key in named.params.specs() and key not in KEYS
    ]:
        raise InputError(f"A parameter goes inside params: params = {{ {astray[0]} = … }}.")
    check_keys(table, KEYS)
    recipe = (
        _saved(table, folder, scenes) if "run" in table else _fresh(table, folder, scenes, start)
    )
    if (step := get_step(table, "step", recipe.step)) != recipe.step:
        recipe = replace(recipe, step=step, digests=())
    view, scene = get(table, "view", str, "explain" if "stage" in table else ""), recipe.scene
    if view and view not in VIEWS:
        raise unknown("view", view, VIEWS)
    lacks = {
        "explain": not scene.explanation,
        "play": not scene.game,
        "second": "x" not in scene.keys,
    }
    if lacks.get(view):
        raise InputError(f"{scene.name} has no {view} view.")
    if "stage" in table and view != "explain":
        raise InputError('stage goes with view = "explain".')
    if view == "second":
        recipe = replace(recipe, view=replace(recipe.view, second=True))
    title, caption = (get(table, key, str, "") for key in ("title", "caption"))
    return Cue(recipe, title, caption, _until(table, step), view, _stage(table, recipe))


def _saved(table: Table, folder: Path, scenes: Registry) -> Recipe:
    if clash := [key for key in START if key in table]:
        raise InputError(f"{clash[0]} cannot be given with run, which has its own.")
    path = folder / get(table, "run", str)
    if path.suffix.lower() != ".json":
        raise InputError(f"run needs a saved run (.json). Open {path.name}, and press Ctrl+S.")
    recipe = read_recipe(decode(read_source(path)), path, scenes)
    if table.get("scene", recipe.scene.name) != recipe.scene.name:
        raise InputError(f"{path.name} is a run of {recipe.scene.name}, not {table['scene']}.")
    return recipe


def _fresh(table: Table, folder: Path, scenes: Registry, start: Begin) -> Recipe:
    scene, preset = (
        find_scene(scenes, get(table, "scene", str)),
        get(table, "preset", str, "default"),
    )
    seed, values = check_seed(table.get("seed", 0)), _values(scene, table, "params", folder)
    runs = [start(scene, seed, preset, values)]
    if "compare" in table:
        runs.append(start(scene, seed, preset, values | _values(scene, table, "compare", folder)))
    return Recipe(tuple(runs), selected=len(runs) - 1)


def _values(scene: AnyScene, table: Table, key: str, folder: Path) -> dict[str, Value]:
    values = {}
    for name, value in get(table, key, dict, {}).items():
        spec = scene.params.spec(name.replace("-", "_"))
        values[spec.name] = typed_value(spec, value, folder) if isinstance(value, str) else value
    return values


def _until(table: Table, step: int) -> int | None:
    if table.get("until") == "done":
        return step + LONGEST_RUN
    if isinstance(table.get("until"), str):
        raise InputError('until must be a step or "done".')
    until = get_step(table, "until") if "until" in table else None
    if until is not None and until < step:
        raise InputError(f"until ({until}) comes before step ({step}).")
    return until


def _stage(table: Table, recipe: Recipe) -> int:
    """By name, or by the number on its button."""
    if "stage" not in table or not recipe.scene.explanation:
        return 0
    moment = Timeline(recipe.runs[recipe.selected], budget=0).seek(1)
    names = [name.lower() for name in recipe.scene.explanation.stages(moment)]
    stage = table["stage"]
    if type(stage) is int and stage >= 1 and (stage <= len(names) or not names):
        return stage - 1
    if str(stage).lower() not in names:
        raise unknown("stage", stage, names)
    return names.index(stage.lower())


def takes_settings(path: Path) -> bool:
    """Whether a cue that is added there would be read under today's defaults and presets."""
    return not path.exists() or _toml(decode(read_source(path))).get("format") == FORMAT


def append_cue(path: Path, cue: Mapping[str, object]) -> None:
    """Add a cue and keep the rest as it was written, comments and all."""
    head = tomli_w.dumps({"format": FORMAT, "title": "Bookmarks"})
    old = decode(read_source(path)) if path.exists() else head
    entries = []
    for key, value in cue.items():
        pairs = value.items() if isinstance(value, dict) else [(key, value)]
        text = ", ".join(tomli_w.dumps({name: item}).strip() for name, item in pairs)
        entries.append(f"{key} = {{ {text} }}" if isinstance(value, dict) else text)
    with writing(path, force=True) as draft:
        draft.write_text("\n".join([old.rstrip(), "", "[[cue]]", *entries, ""]), "utf-8")
