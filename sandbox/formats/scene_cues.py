"""A cue that shows a scene, from its table in a lecture file or its link in a deck."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sandbox.core.errors import InputError, unknown
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.run import AnyRun, begin
from sandbox.core.scene import AnyScene
from sandbox.core.seeds import check_seed
from sandbox.core.spec import Value
from sandbox.core.timeline import Timeline
from sandbox.formats.cues import Cue
from sandbox.formats.decks import NotesSideError
from sandbox.formats.fields import check_keys, get, get_step
from sandbox.formats.files import decode, read_source, typed_value
from sandbox.formats.recipes import read_recipe
from sandbox.formats.scene_files import SceneFileError, scene_named

LONGEST_RUN = 10_000  # steps, for a cue that runs until done and never is
SLOWEST = 1 / 8
FASTEST = 64
FLAT_OUT = "max"
VIEWS = ("explain", "play", "clean", "second", "chart", "notes", "source")
START = ("preset", "seed", "params", "compare")  # what a saved run settles
PLAYING = ("step", "until", "speed", "control", "band", "view", "stage")
KEYS = ("scene", "sha256", "title", "caption", "reveal", *START, "run", *PLAYING)

Table = dict[str, Any]
Begin = Callable[[AnyScene, int, str, Mapping[str, object]], AnyRun]


@contextmanager
def naming(origin: str) -> Iterator[None]:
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


def scene_cue(table: Table, folder: Path, scenes: Registry, start: Begin = begin) -> Cue:
    named = scenes.get(str(table.get("scene")))
    for key in table:
        if named and key in named.params.specs() and key not in KEYS:
            raise InputError(f"A parameter goes inside params: params = {{ {key} = … }}.")
    check_keys(table, KEYS)
    if "run" in table:
        recipe = _saved(table, folder, scenes)
    else:
        recipe = _fresh(table, folder, scenes, start)
    if (step := get_step(table, "step", recipe.step)) != recipe.step:
        recipe = replace(recipe, step=step, digests=())
    if get(table, "control", bool, False):
        recipe = _with_control(recipe)
    view = _view(table, recipe.scene)
    if view == "second":
        recipe = replace(recipe, view=replace(recipe.view, second=True))
    return Cue(
        title=get(table, "title", str, ""),
        caption=get(table, "caption", str, "").strip(),
        reveal=get(table, "reveal", str, "").strip(),
        recipe=recipe,
        until=_until(table, step),
        view=view,
        source=table.get("view") == "source",
        stage=_stage(table, recipe),
        speed=_speed(table.get("speed", 1)),
        band=get(table, "band", bool, False),
    )


def _scene(table: Table, folder: Path, scenes: Registry) -> AnyScene:
    return scene_named(get(table, "scene", str), get(table, "sha256", str, ""), folder, scenes)


def _view(table: Table, scene: AnyScene) -> str:
    view = get(table, "view", str, "explain" if "stage" in table else "")
    if view and view not in VIEWS:
        raise unknown("view", view, VIEWS)
    if view == "source" and "stage" in table:
        view = "explain"
    has = {"explain": scene.explanation, "play": scene.game, "second": "x" in scene.keys}
    if not has.get(view, True):
        raise InputError(f"{scene.name} has no {view} view.")
    if "stage" in table and view != "explain":
        raise InputError('stage goes with view = "explain" or "source".')
    return view


def _with_control(recipe: Recipe) -> Recipe:
    run, *twin = recipe.runs
    if twin:
        raise InputError("The control is the twin, so there can be no other to compare.")
    control = run.controlled()
    if control is None:
        raise InputError(f"{recipe.scene.name} has no control in this setting.")
    if control.params == run.params:
        raise InputError("This run is the control already: its mechanism is off.")
    return replace(recipe, runs=(run, control), selected=0, digests=())


def _speed(speed: Any) -> float:
    if speed == FLAT_OUT:
        return math.inf
    if type(speed) not in (int, float) or not SLOWEST <= speed <= FASTEST:
        raise InputError(f'speed must be from {SLOWEST} to {FASTEST}, or "{FLAT_OUT}".')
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


def _fresh(table: Table, folder: Path, scenes: Registry, start: Begin) -> Recipe:
    scene = _scene(table, folder, scenes)
    preset = get(table, "preset", str, "default")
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
