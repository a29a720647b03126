"""What format 1 meant, so that whatever was stored in it still gives the same run.

`assets/format-1` has a file for each scene of that format, with its `defaults` and `presets`.
Under `added` is each newer parameter, at the value that makes the scene behave as it did then.
"""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from sandbox.core.actions import Edit
from sandbox.core.errors import unknown
from sandbox.core.run import AnyRun, Run, begin
from sandbox.core.scene import AnyScene
from sandbox.formats.fields import get
from sandbox.formats.files import asset

Json = dict[str, Any]


@cache
def format_1(name: str) -> Json | None:
    """None for a scene that is newer."""
    path = asset("format-1", f"{name}.json")
    return json.loads(path.read_text("utf-8")) if path.is_file() else None


def upgrade_run(document: Json, scene: AnyScene) -> Json:
    """A format 1 saved run or recipe, in format 2."""
    then = format_1(scene.name)
    added = then["added"] if then else {}

    def upgraded(part: Json) -> Json:
        return part | {"params": added | get(part, "params", dict)}

    twin = get(document, "twin", dict, {})
    if twin:
        twin = upgraded(twin) | {"preset": document.get("preset")}
    return upgraded(document) | {"twin": twin}


def begin_format_1(scene: AnyScene, seed: int, preset: str, values: Mapping[str, object]) -> AnyRun:
    """As `run.begin`, for a cue, which names a preset and stores only what differs from it."""
    then = format_1(scene.name)
    if then is None:
        return begin(scene, seed, preset, values)
    presets = {"default": {"values": {}}, **then["presets"]}
    if preset not in presets:
        raise unknown("preset", preset, presets)
    laid = then["defaults"] | then["added"] | presets[preset]["values"]
    params = scene.params().changed({**laid, **scene.params.implied(values), **values})
    edits = tuple(Edit(entry["edit"], entry["args"]) for entry in presets[preset].get("edits", []))
    name = preset if preset in scene.presets else "default"
    return Run(scene, seed, scene.prepare(params), preset=name).starting_with(edits)
