"""What older formats meant, so that whatever was stored in them still gives the same run.

`assets/format-N` has a file for each scene that has changed since format N. Under `added` is each
parameter that the next format added, at the value that makes the scene behave as it did before.
Where defaults or presets changed too, the file has the old `defaults` and `presets`.
"""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from sandbox.core.actions import Edit
from sandbox.core.errors import unknown
from sandbox.core.run import AnyRun, Run, begin
from sandbox.core.scene import AnyScene
from sandbox.core.spec import Value
from sandbox.formats.fields import get
from sandbox.formats.files import asset

FORMAT = 3  # of saved runs, recipes and lectures

Json = dict[str, Any]


@cache
def scene_in_format(version: int, name: str) -> Json:
    """Empty for a scene that is newer, or has not changed."""
    path = asset(f"format-{version}", f"{name}.json")
    return json.loads(path.read_text("utf-8")) if path.is_file() else {}


def added_since(version: int, scene: AnyScene) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for earlier in reversed(range(version, FORMAT)):
        values |= scene_in_format(earlier, scene.name).get("added", {})
    if version < FORMAT:  # a user's file says for itself
        values |= getattr(scene, "format_2", {})
    return values


def upgrade_run(document: Json, scene: AnyScene) -> Json:
    """A saved run or recipe, with the parameters that it lacks."""
    added = added_since(document["format"], scene)

    def upgraded(part: Json) -> Json:
        return part | {"params": added | get(part, "params", dict)}

    twin = get(document, "twin", dict, {})
    if twin and document["format"] == 1:
        twin = twin | {"preset": document.get("preset")}
    return upgraded(document) | {"twin": twin and upgraded(twin)}


def begin_stored(
    version: int, scene: AnyScene, seed: int, preset: str, values: Mapping[str, object]
) -> AnyRun:
    """As `run.begin`, for a cue, which names a preset and stores only what differs from it."""
    then = scene_in_format(version, scene.name)
    added = added_since(version, scene)
    if "presets" not in then:
        return begin(scene, seed, preset, {**added, **values})
    presets = {"default": {"values": {}}, **then["presets"]}
    if preset not in presets:
        raise unknown("preset", preset, presets)
    laid = then["defaults"] | added | presets[preset]["values"]
    params = scene.params.from_values({**laid, **scene.params.implied(values), **values})
    edits = tuple(Edit(entry["edit"], entry["args"]) for entry in presets[preset].get("edits", []))
    name = preset if preset in scene.presets else "default"
    return Run(scene, seed, scene.prepare(params), preset=name).starting_with(edits)
