"""Turns the moment on screen into a cue or a link."""

from dataclasses import replace
from pathlib import Path

from sandbox.capture.folder import Captures
from sandbox.core.recipe import Recipe
from sandbox.formats.appending import append_cue, takes_settings
from sandbox.formats.links import write_link
from sandbox.formats.migrations import FORMAT
from sandbox.formats.scene_cues import FULL_SPEED
from sandbox.formats.scene_files import scene_keys
from sandbox.player.cue_keys import run_keys, view_keys
from sandbox.player.frame import Appearance
from sandbox.player.lecture_editor import LectureEditor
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
    """The link, and a saved run if a link alone cannot describe the moment."""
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


def demonstration_keys(
    editor: LectureEditor, session: Session, look: Appearance, band: bool
) -> dict[str, object]:
    """For a cue of the open lecture, which runs up to the moment on screen."""
    lecture = editor.presenter.lecture
    recipe = session.recipe()
    run = run_keys(recipe) if lecture.format == FORMAT else None
    keys = scene_keys(recipe.scene, lecture.files[0].parent)
    keys |= run or {"run": editor.save_run(recipe)}
    keys |= _running_up(recipe, saved=not run)
    return keys | view_keys(recipe.view, replace(look, clean=False)) | _playing_keys(session, band)


def _running_up(recipe: Recipe, *, saved: bool) -> dict[str, object]:
    """Keys that play from the start to that moment. A run saved in Explain or a game cannot."""
    if not recipe.step or (saved and recipe.view.mode):
        return {}
    return {"step": 0, "until": recipe.step}


def _playing_keys(session: Session, band: bool) -> dict[str, object]:
    clock = session.playback.clock
    keys: dict[str, object] = {"band": True} if band else {}
    if clock.speed != 1:
        keys["speed"] = FULL_SPEED if clock.is_fastest else clock.speed
    return keys
