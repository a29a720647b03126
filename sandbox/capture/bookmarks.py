"""A moment on screen as the cue that brings it back."""

from pathlib import Path

from sandbox.capture.folder import Captures
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.core.view import View
from sandbox.formats.appending import append_cue, takes_settings


def bookmark(captures: Captures, recipe: Recipe, clean: bool) -> Path:
    path = captures.folder / "lecture.toml"
    captures.folder.mkdir(parents=True, exist_ok=True)
    run = run_keys(recipe) if takes_settings(path) else None
    cue: dict[str, object] = {"scene": recipe.scene.name, "title": "", "caption": ""}
    cue |= run or {"run": captures.save(recipe).name}
    append_cue(path, cue | view_keys(recipe.view, clean))
    return path


def view_keys(view: View, clean: bool) -> dict[str, object]:
    if view.stage is not None:
        return {"view": "explain", "stage": view.stage + 1}
    if view.moves is not None:
        return {"view": "play"}
    if view.second:
        return {"view": "second"}
    return {"view": "clean"} if clean else {}


def run_keys(recipe: Recipe) -> dict[str, object] | None:
    """None unless the run is plain enough to need no saved run."""
    first = recipe.runs[0]
    view = recipe.view
    plain = begin(recipe.scene, first.seed, first.preset)
    if any(run.log != plain.log or run.preset != first.preset for run in recipe.runs):
        return None
    if view.choices or view.camera or view.moves or view.selected is not None:
        return None
    if recipe.selected != len(recipe.runs) - 1:
        return None
    settings: dict[str, object] = {"preset": first.preset, "seed": first.seed, "step": recipe.step}
    for key, run, base in zip(("params", "compare"), recipe.runs, (plain, first), strict=False):
        values = {k: v for k, v in run.params.values().items() if v != getattr(base.params, k)}
        values |= {name: getattr(run.params, name) for name in run.params.implied(values)}
        if any(value is None or isinstance(value, Source) for value in values.values()):
            return None
        if values or key == "compare":
            settings[key] = values
    return settings
