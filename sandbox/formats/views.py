"""The part of a recipe that says how the run was being looked at."""

from dataclasses import asdict, fields
from typing import Any

from sandbox.core.actions import FARTHEST
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.core.scene import AnyScene
from sandbox.core.view import Choices, Explaining, Gaming, View
from sandbox.formats.fields import expect, get, get_step

Json = dict[str, Any]


def view_json(view: View) -> Json:
    names = "second", "camera", "selected", "stage", "moves"
    options = {k: v for part in view.released().choices for k, v in asdict(part).items()}
    return {name: getattr(view, name) for name in names} | {
        "options": dict(sorted(options.items()))
    }


def read_view(table: Json, scene: AnyScene) -> View:
    camera = table.get("camera")
    selected = table.get("selected")
    view = View(
        second=get(table, "second", bool, False),
        camera=None if camera is None else _camera(expect(camera, list, "camera")),
        selected=None if selected is None else expect(selected, int, "selected"),
        mode=_mode(table),
    )
    options = get(table, "options", dict, {})
    kinds = {kind for picture in scene.pictures for kind in picture.choices}
    return view.choosing(*(_choices(kind, options) for kind in kinds))


def _mode(table: Json) -> Explaining | Gaming | None:
    if table.get("moves") is not None:
        return Gaming(_whole_numbers(table["moves"], "moves"))
    return None if table.get("stage") is None else Explaining(get_step(table, "stage"))


def _choices(kind: type[Choices], options: Json) -> Choices:
    """Each field takes the type of its default, and a tuple is of whole numbers."""
    values: Json = {}
    for item in fields(kind):
        if item.name in options and isinstance(item.default, tuple):
            values[item.name] = _whole_numbers(options[item.name], item.name)
        elif item.name in options:
            values[item.name] = expect(options[item.name], type(item.default), item.name)
    return kind(**values)


def _camera(sides: list[Any]) -> Box:
    if len(sides) == 4 and all(type(x) in (int, float) and abs(x) <= FARTHEST for x in sides):
        box = Box(*sides)
        if min(box.width, box.height) > 1 / FARTHEST:
            return box
    raise InputError("camera must be the left, bottom, right and top of a box.")


def _whole_numbers(values: Any, what: str) -> tuple[int, ...]:
    return tuple(expect(value, int, f"Each of {what}") for value in expect(values, list, what))
