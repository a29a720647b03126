"""From a plain `class Params` to `Parameters`, with types, labels and ranges filled in."""

import ast
from collections.abc import Mapping
from dataclasses import Field, is_dataclass
from itertools import chain
from typing import Any

import numpy as np

from sandbox.core.errors import InputError
from sandbox.core.params import Parameters, make_params_class, param
from sandbox.user_scenes.script import Script
from sandbox.user_scenes.syntax import nodes_in

OPTIONS = {
    *("help", "seed", "preset", "scene", "steps", "json", "csv", "save", "force"),
    *("seeds", "vary", "plot", "plot_metric", "plot_against", "jobs", "scheduler"),
    *("out", "seconds", "fps", "speed", "clean", "size", "theme", "text_size"),
    *("view", "stage", "control", "compare", "hide_answers"),
    *("fullscreen", "display", "console", "captures", "paused", "remote", "microphone"),
}
HEADROOM = 10  # a range that is not given reaches this many times the default
UNSTATED = param(0).metadata
Declared = dict[str, Field[Any]]


def build_params(
    script: Script, base: type[Parameters], usual: Declared, stated: Mapping[str, tuple[Any, str]]
) -> type[Parameters]:
    """`base`, with the `usual` fields declared again, and over them the file's own.

    `stated` has the value of each other setting that the file makes, and where it does so.
    """
    for name, value in vars(script.module).items():
        if isinstance(value, Field):
            raise script.user_error(f"{name} = param(...) belongs inside `class Params:`.", name)
    for name in "params", "Parameters", "Param":
        if isinstance(script.node(name), ast.ClassDef) and not script.get("Params"):
            raise script.user_error(f"For {name} to be used, call it Params.", name)
    own = script.get("Params") or type("Params", (), {})
    if not isinstance(own, type) or ("__init__" in vars(own) and not is_dataclass(own)):
        raise script.user_error("Write `class Params:`, with lines such as n = param(5).", "Params")
    if issubclass(own, base) and "__dataclass_fields__" in vars(own):
        if not usual:
            return own
        base = own
        usual = {name: item for name, item in usual.items() if name not in own.specs()}
        own = type("Params", (), {})
    members = {**vars(own), **vars(own).get("__dataclass_fields__", {})}
    places = {name: f"Params.{name}" for name in members}
    for name, (value, place) in stated.items():
        members.pop(place.removeprefix("Params."), None)
        members[name] = value
        places[name] = place
    fields = {
        name: (int if item.default is None else type(item.default), item)
        for name, item in usual.items()
    }
    others = {}
    for name, value in members.items():
        if name.startswith("__"):
            continue
        if isinstance(value, tuple) and any(isinstance(part, Field) for part in value):
            raise script.user_error(
                "Leave out the comma at the end of this line.", f"Params.{name}"
            )
        if name.startswith("_") or not isinstance(value, Field | int | float | str | np.generic):
            others[name] = value
            continue
        with script.attribute_errors(places[name]):
            inherited = usual.get(name) or base.__dataclass_fields__.get(name)
            fields[name] = _declare(name, value, own.__annotations__.get(name), inherited)
    listed = [(name, kind, item) for name, (kind, item) in fields.items()]
    made = make_params_class(listed, base, others)
    for name, spec in made.specs().items():
        with script.attribute_errors(places.get(name, "Params")):
            spec.check(spec.default)
    return made


def check_names(script: Script, params: type[Parameters]) -> None:
    for name, spec in params.specs().items():
        if name in OPTIONS:
            message = (
                f"{spec.flag} is one of Paper Bag's options, so a parameter cannot be called "
                f"{name}."
            )
            raise script.user_error(f"{message} Give it another name.", f"Params.{name}")
    functions = [node for node in script.tree.body if isinstance(node, ast.FunctionDef)]
    for node in chain.from_iterable(map(nodes_in, functions)):
        match node:
            case ast.Attribute(ast.Name("Params"), name) if name in params.specs():
                message = (
                    f"Params.{name} is always the default value. Write params.{name} to use the "
                    "current one."
                )
                raise script.user_error(message, node.lineno)


def _declare(
    name: str, given: Any, annotation: object, inherited: Field[Any] | None
) -> tuple[type, Field[Any]]:
    if hasattr(Parameters, name):
        raise InputError(f"Paper Bag needs params.{name} for itself. Give this another name.")
    default = given.default if isinstance(given, Field) else given
    default = default.item() if isinstance(default, np.generic) else default
    if not isinstance(default, int | float | str):
        raise InputError(f"{name} needs a default: a number, True or False, or some text.")
    written = getattr(given, "metadata", {})
    if not all(isinstance(written.get(key, ""), str) for key in ("label", "help")):
        raise InputError("Name the ends of a range, as in param(5, low=0, high=10).")
    stated = {key: value for key, value in written.items() if value is not UNSTATED[key]}
    facts: dict[str, Any] = {**(inherited.metadata if inherited else {}), **stated}
    facts["label"] = facts.get("label") or name.replace("_", " ").capitalize()
    facts["help"] = facts.get("help") or facts["label"]
    facts["choices"] = tuple(facts.get("choices", ()))
    if not all(isinstance(choice, str) for choice in facts["choices"]):
        raise InputError("choices must be words. For numbers, give low= and high=.")
    kind = type(default)
    if inherited and isinstance(inherited.default, bool):
        kind = bool
    elif inherited and kind is float and not isinstance(inherited.default, float | str):
        kind = int  # so that 1e4 is a whole number, and 0.1 is refused
        return kind, param(int(default) if default == int(default) else default, **facts)
    if kind in (int, float):
        ends = facts.get("low"), facts.get("high"), inherited.default if inherited else None
        if annotation in (float, "float") or any(isinstance(end, float) for end in ends):
            kind = float
        facts["low"], facts["high"] = _range(kind(default), facts.get("low"), facts.get("high"))
    return kind, param(default, **facts)


def _range(default: float, low: float | None, high: float | None) -> tuple[float, float]:
    whole = isinstance(default, int)
    reach = HEADROOM * abs(default) or HEADROOM
    if high is None:
        high = reach if whole or not 0 <= default < 1 else 1
    if low is None:
        low = -reach if default < 0 else int(whole and default > 1)
    if not -np.inf < low < high < np.inf:
        raise InputError(f"low must be a number below high, not {low} and {high}.")
    return low, high
