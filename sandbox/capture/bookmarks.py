"""A moment on screen as the cue that brings it back."""

from dataclasses import replace
from pathlib import Path

from sandbox.capture.folder import Captures
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.core.view import View
from sandbox.formats.appending import append_cue, takes_settings
from sandbox.formats.links import write_link
from sandbox.formats.scene_cues import FLAT_OUT
from sandbox.formats.scene_files import scene_keys
from sandbox.player.frame import Appearance
from sandbox.player.session import Session

BOOKMARKS = "lecture.toml"


def bookmark(captures: Captures, session: Session, look: Appearance, band: bool) -> Path:
    path = captures.folder / BOOKMARKS
    captures.folder.mkdir(parents=True, exist_ok=True)
    recipe = session.recipe()
    run = run_keys(recipe) if takes_settings(path) else None
    cue = scene_keys(recipe.scene, captures.folder) | {"title": "", "caption": ""}
    cue |= run or {"run": captures.save(recipe).name}
    append_cue(path, cue | view_keys(recipe.view, look) | _playing_keys(session, band))
    return path


def link_to(
    captures: Captures, session: Session, look: Appearance, band: bool
) -> tuple[str, Path | None]:
    """The link, and the saved run that it needs, if the moment is more than a link can say."""
    recipe = session.recipe()
    run = run_keys(recipe)
    saved = None
    if run is None or run.get("compare") == {}:
        saved = captures.save(recipe)
        run = {"run": saved.name}
    cue = run | _running_up(recipe, saved=bool(saved))
    cue |= view_keys(recipe.view, look) | _playing_keys(session, band)
    usual = {"preset": "default", "step": None if saved else 0}
    return write_link(recipe.scene, {k: v for k, v in cue.items() if v != usual.get(k)}), saved


def _running_up(recipe: Recipe, *, saved: bool) -> dict[str, object]:
    """From the start to that moment. A saved run that opens in Explain or a game cannot run."""
    if not recipe.step or (saved and recipe.view.mode):
        return {}
    return {"step": 0, "until": recipe.step}


def _playing_keys(session: Session, band: bool) -> dict[str, object]:
    clock = session.playback.clock
    keys: dict[str, object] = {"band": True} if band else {}
    if clock.speed != 1:
        keys["speed"] = FLAT_OUT if clock.flat_out else clock.speed
    return keys


def view_keys(view: View, look: Appearance) -> dict[str, object]:
    if view.stage is not None:
        return {
            "view": "source" if look.main_view == "source" else "explain",
            "stage": view.stage + 1,
        }
    if view.moves is not None:
        return {"view": "play"}
    if look.main_view != "scene":
        return {"view": look.main_view}
    if view.second:
        return {"view": "second"}
    return {"view": "clean"} if look.clean else {}


def run_keys(recipe: Recipe) -> dict[str, object] | None:
    """None unless the run is plain enough to need no saved run."""
    first = recipe.runs[0]
    view = recipe.view
    if recipe.selected == 0 and recipe.runs[1:] == (first.controlled(),):
        alone = run_keys(replace(recipe, runs=(first,)))
        return alone and alone | {"control": True}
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
