"""`paperbag:SCENE?key=value&...`: a scene's cue, written as a link."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import parse_qsl, quote, unquote

from sandbox.core.errors import InputError, unknown
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.spec import SWITCH
from sandbox.formats.scene_files import scene_keys, scene_named

SCHEME = "paperbag:"
WORDS = ("title", "caption", "reveal", "preset", "run", "view", "sha256")
NUMBERS = ("seed", "step", "until", "stage", "speed")
SWITCHES = ("band", "control")
KEYS = (*WORDS, *NUMBERS, *SWITCHES)
TABLES = ("params", "compare")
UNQUOTED = "+,/()*:"  # and a plus is a plus, as formulas need


def is_link(address: str) -> bool:
    return address.strip().lower().startswith(SCHEME)


def read_link(address: str, folder: Path, scenes: Registry) -> dict[str, Any]:
    """As the table that a lecture file would have."""
    name, _, query = address.strip()[len(SCHEME) :].partition("?")
    name = unquote(name).strip("/")
    sha256 = dict(parse_qsl(query)).get("sha256", "")
    scene = scene_named(name, sha256, folder, scenes)
    table: dict[str, Any] = {"scene": name}
    for pair in filter(None, query.split("&")):
        key, equals, text = map(unquote, pair.partition("="))
        if not equals:
            raise InputError(f"{key[:40]} has no value. Write key=value, with & between.")
        group, key = _place(scene, key.replace("-", "_"))
        is_path = scene.params.spec(key).kind == "file" if group else key == "run"
        if is_path and PureWindowsPath(text).anchor:
            raise InputError(f"In a link, {key} is a path from the deck's folder.")
        holder = table.setdefault(group, {}) if group else table
        if key in holder:
            raise InputError(f"{key} is given twice.")
        holder[key] = text if group else _typed(key, text)
    return table


def _place(scene: AnyScene, key: str) -> tuple[str, str]:
    """The table that it belongs in, which is "" for the cue's own, and its name there."""
    group, _, name = key.rpartition(".")
    specs = scene.params.specs()
    if group in TABLES:
        return group, name
    if group == "cue" and name in KEYS:
        return "", name
    if key in KEYS and key in specs:
        raise InputError(f"{scene.name} has a {key} of its own. Write params.{key} or cue.{key}.")
    if key in TABLES:
        raise InputError(f"Write {key}.NAME=VALUE for each parameter.")
    if key not in KEYS and key not in specs:
        raise unknown("key", key, [*KEYS, *specs])
    return "" if key in KEYS else "params", key


def _typed(key: str, text: str) -> object:
    if key in SWITCHES:
        return SWITCH.get(text.lower(), text)
    if key in NUMBERS:
        for kind in int, float:
            with suppress(ValueError):
                return kind(text)
    return text


def write_link(scene: AnyScene, table: Mapping[str, Any]) -> str:
    specs = scene.params.specs()
    naming = scene_keys(scene)
    name = quote(str(naming.pop("scene")))
    pairs: dict[str, object] = {}
    for key, value in {**table, **naming}.items():
        if key == "params":
            pairs |= {f"params.{n}" if n in KEYS else n: item for n, item in value.items()}
        elif key == "compare":
            pairs |= {f"compare.{name}": item for name, item in value.items()}
        else:
            pairs[f"cue.{key}" if key in specs else key] = value
    query = "&".join(f"{key}={quote(_text(value), UNQUOTED)}" for key, value in pairs.items())
    return f"{SCHEME}{name}?{query}"


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
