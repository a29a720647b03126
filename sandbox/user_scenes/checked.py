"""A Canvas that says what is wrong with a colour or a box before it is used."""

from collections.abc import Callable
from functools import cache
from inspect import Signature, signature
from typing import Any, get_args

from sandbox.core.canvas import Canvas, Figure, Role, Shape, Tint
from sandbox.core.errors import InputError, unknown
from sandbox.core.geometry import Box

COLOURS = get_args(Role)
SHAPES = get_args(get_args(Shape)[0])
ONE_COLOUR = ("colour", "fill", "outline", "halo", "on", "backing")
VERBS = [name for name in vars(Canvas) if not name.startswith("_")]


def check_colour(colour: object) -> None:
    if isinstance(colour, Tint):
        check_colour(colour.colour)
        check_colour(colour.over)
    elif not (colour is None or (isinstance(colour, str) and colour in COLOURS)):
        raise InputError(f"There is no colour {colour!r:.40}. Choose from: {', '.join(COLOURS)}.")


def check_shape(shape: object) -> None:
    if not (isinstance(shape, Figure) or shape in SHAPES):
        raise unknown("shape", shape, SHAPES)


class Checked:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def __getattr__(self, verb: str) -> Any:
        if verb not in VERBS:
            known = [name for name in dir(self) if not name.startswith("_")]
            raise unknown("canvas method", verb, [*known, *VERBS])
        method = getattr(self._canvas, verb)
        return self._checking(verb, method) if callable(method) else method

    def _checking(self, verb: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **options: Any) -> Any:
            try:
                bound = _signature(verb).bind(None, *args, **options)
            except TypeError as error:
                takes = ", ".join(list(_signature(verb).parameters)[1:])
                raise InputError(f"canvas.{verb}({takes}): {error}.") from error
            for name, value in bound.arguments.items():
                bound.arguments[name] = _vetted(name, value)
            made = method(*bound.args[1:], **bound.kwargs)
            if verb == "world":
                made.zone("click")
            return Checked(made) if verb in ("world", "region", "clipped") else made

        return call


@cache
def _signature(verb: str) -> Signature:
    return signature(getattr(Canvas, verb))


def _vetted(name: str, value: Any) -> Any:
    if name in ONE_COLOUR:
        check_colour(value)
    elif name == "shape":
        check_shape(value)
    elif name in ("palette", "ramp"):
        for colour in value:
            check_colour(colour)
    elif name in ("box", "into") and value is not None:
        if len(value) != len(Box._fields):
            raise InputError("A box must be four numbers: (left, bottom, right, top).")
        return Box(*value)
    return str(value) if name == "words" else value
