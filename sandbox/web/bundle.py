"""The archive that the browser unpacks: our Python, a lecture's runs and the files they need."""

import base64
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sandbox.core.actions import Change
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.source import Source
from sandbox.formats.cues import Cue
from sandbox.formats.files import PACKAGE, asset
from sandbox.formats.recipes import read_recipe, write_recipe
from sandbox.user_scenes import load_scene

PUBLISHED = "published"  # the folder in the archive that holds the user's part
PLAYING = "until", "view", "main_view", "stage", "speed"  # all that a run takes from its cue
DESKTOP_PACKAGES = "_assets", "capture", "cli", "devices", "window"
DESKTOP_ASSETS = "fonts", "lectures", "web"  # the lectures have speaker's notes


def recipe_sources(recipe: Recipe) -> Iterator[Source]:
    for run in recipe.runs:
        values = list(run.params.values().values())
        for action in (action for actions in run.log.values() for action in actions):
            values += [action.value] if isinstance(action, Change) else action.args.values()
        yield from (value for value in values if isinstance(value, Source))


def cue_sources(cues: Iterable[Cue]) -> list[Source]:
    recipes = [cue.recipe for cue in cues if cue.recipe]
    sources = {source.sha256: source for recipe in recipes for source in recipe_sources(recipe)}
    return list(sources.values())


def portable_run(recipe: Recipe, *, with_files: bool) -> str:
    """A saved run that names no path. `with_files`, it holds the files that it needs."""
    sources = {source.sha256: source for source in recipe_sources(recipe)}

    def without_path(entry: dict[str, Any]) -> dict[str, Any]:
        if "sha256" in entry:
            entry.pop("path", None)
            if with_files and entry["sha256"] in sources:
                entry["base64"] = base64.b64encode(sources[entry["sha256"]].data).decode("ascii")
        return entry

    return json.dumps(json.loads(write_recipe(recipe, Path()), object_hook=without_path), indent=1)


def code_archive(
    cues: Sequence[Cue], scene_files: Iterable[Source], inputs: Iterable[Source]
) -> bytes:
    files = dict(_program_files())
    for kind, sources in ("scenes", scene_files), ("inputs", inputs):
        for source in sources:
            name = f"{PUBLISHED}/{kind}/{source.name}"
            if name in files:  # another file has its name, and a run finds its own by the hash
                name = f"{PUBLISHED}/{kind}/{source.sha256[:8]}-{source.name}"
            files[name] = source.data
    for number, cue in enumerate(cues, 1):
        if cue.recipe:
            entry = {name: getattr(cue, name) for name in PLAYING}
            entry["run"] = portable_run(cue.recipe, with_files=False)
            entry["stored"] = cue.recipe.stored
            files[f"{PUBLISHED}/cues/{number}.json"] = json.dumps(entry).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            # With no date, the same files give the same archive.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _program_files() -> Iterator[tuple[str, bytes]]:
    for name, root, pattern, left_out in (
        ("sandbox", PACKAGE, "*.py", DESKTOP_PACKAGES),
        ("scenes", PACKAGE.parent / "scenes", "*.py", ()),
        ("sandbox/_assets", asset(), "[!.]*.*", DESKTOP_ASSETS),
    ):
        for path in sorted(root.rglob(pattern)):
            inner = path.relative_to(root)
            # A compiled file holds the path of its source.
            if inner.parts[0] not in left_out and "__pycache__" not in inner.parts:
                yield f"{name}/{inner.as_posix()}", path.read_bytes()


class Published:
    """The user's part of the archive, once the browser has unpacked it."""

    def __init__(self, folder: Path, scenes: Registry) -> None:
        self.inputs = folder / "inputs"
        self.input_names = [path.name for path in self.inputs.glob("*")]
        self.scenes = scenes.including()
        self._folder = folder

    def load_scene(self, name: str) -> None:
        """Run the scene file of that name, if there is one. One that fails spoils no other."""
        loaded = [scene.source.name for scene in self.scenes.own() if scene.source]
        for path in self._folder.glob("scenes/*"):
            if path.name == name and name not in loaded:
                scene = load_scene(Source(name, path.read_bytes()))
                self.scenes[scene.name] = scene

    def cue(self, number: int) -> Cue:
        entry = json.loads((self._folder / "cues" / f"{number}.json").read_bytes())
        if scene_file := json.loads(entry["run"])["scene_file"]:
            self.load_scene(scene_file["name"])
        offered = [self.inputs / name for name in self.input_names]
        recipe = read_recipe(entry["run"], self.inputs / "this run", self.scenes, offered)
        if not entry["stored"]:
            recipe = Recipe(recipe.runs, recipe.step, recipe.view, recipe.selected)
        return Cue(recipe=recipe, **{name: entry[name] for name in PLAYING})
