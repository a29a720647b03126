"""A cue that shows a scene, from its table in a lecture file or its link in a deck."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sandbox.core.errors import InputError
from sandbox.core.presentation import Presentation, ViewRequest, presentation
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.seeds import check_seed
from sandbox.core.spec import Value
from sandbox.formats.cues import Cue
from sandbox.formats.decks import NotesSideError
from sandbox.formats.fields import check_keys, get, get_step
from sandbox.formats.files import decode, read_source, typed_value
from sandbox.formats.migrations import FORMAT, begin_stored
from sandbox.formats.recipes import read_recipe
from sandbox.formats.scene_files import SceneFileError, scene_named

LONGEST_RUN = 10_000  # steps, for a cue that runs until done and never is
SLOWEST = 1 / 8
FASTEST = 64
FULL_SPEED = "max"
START = ("preset", "seed", "params", "compare")  # what a saved run settles
PLAYING = ("step", "until", "speed", "control", "band", "view", "stage")
KEYS = ("scene", "sha256", "title", "caption", "reveal", *START, "run", *PLAYING)

Table = dict[str, Any]


@contextmanager
def errors_located_at(origin: str) -> Iterator[None]:
    """Say where in a lecture an error lies."""
    try:
        yield
    except SceneFileError as error:
        named = SceneFileError(f"{origin}: {error}", error.path, error.sha256)
        named.add_note(f"If you trust it, add --scene {error.path}")
        raise named from error
    except NotesSideError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{origin}: {error}") from error


def scene_cue(table: Table, folder: Path, scenes: Registry, version: int = FORMAT) -> Cue:
    named = scenes.get(str(table.get("scene")))
    for key in table:
        if named and key in named.params.specs() and key not in KEYS:
            raise InputError(f"A parameter goes inside params: params = {{ {key} = … }}.")
    check_keys(table, KEYS)
    if "run" in table:
        recipe = _saved(table, folder, scenes)
    else:
        recipe = _fresh(table, folder, scenes, version)
    if (step := get_step(table, "step", recipe.step)) != recipe.step:
        recipe = replace(recipe, step=step, digests=())
    until = _until(table, step)
    shown = _presentation(table, recipe, step if until is None else until, version)
    return Cue(
        title=get(table, "title", str, ""),
        caption=get(table, "caption", str, "").strip(),
        reveal=get(table, "reveal", str, "").strip(),
        recipe=shown.recipe,
        until=until,
        view=shown.view,
        main_view=shown.main_view,
        stage=shown.stage,
        speed=_speed(table.get("speed", 1)),
        band=get(table, "band", bool, False),
    )


def _scene(table: Table, folder: Path, scenes: Registry) -> AnyScene:
    return scene_named(get(table, "scene", str), get(table, "sha256", str, ""), folder, scenes)


def _presentation(table: Table, recipe: Recipe, step: int, version: int) -> Presentation:
    control = get(table, "control", bool, False)
    if control and recipe.runs[1:]:
        raise InputError("The control is already the twin, so compare cannot be given too.")
    request = ViewRequest(get(table, "view", str, ""), table.get("stage"), control=control)
    try:
        return presentation(recipe, request, step)
    except InputError:
        if version >= 3:
            raise
    # Older formats named the stages of step 1, and let any run ask for the second view.
    if request.view == "second" and "x" in recipe.scene.keys:
        request = replace(request, view="")
    return presentation(recipe, request, 1)


def _speed(speed: Any) -> float:
    if speed == FULL_SPEED:
        return math.inf
    if type(speed) not in (int, float) or not SLOWEST <= speed <= FASTEST:
        raise InputError(f'speed must be from {SLOWEST} to {FASTEST}, or "{FULL_SPEED}".')
    return float(speed)


def _saved(table: Table, folder: Path, scenes: Registry) -> Recipe:
    if clash := [key for key in START if key in table]:
        raise InputError(f"{clash[0]} cannot be given with run, which has its own.")
    path = folder / get(table, "run", str)
    if path.suffix.lower() != ".json":
        raise InputError(f"run needs a saved run (.json). Open {path.name}, and press Ctrl+S.")
    recipe = read_recipe(decode(read_source(path)), path, scenes)
    if "scene" in table and _scene(table, folder, scenes) is not recipe.scene:
        raise InputError(f"{path.name} is a run of {recipe.scene.name}, not {table['scene']}.")
    return recipe


def _fresh(table: Table, folder: Path, scenes: Registry, version: int) -> Recipe:
    scene = _scene(table, folder, scenes)
    preset = get(table, "preset", str, "default")
    seed = check_seed(table.get("seed", 0))
    values = _values(scene, table, "params", folder)
    start = partial(begin_stored, version)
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
