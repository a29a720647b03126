"""A Canvas that says what is wrong with a colour or a box before it is used."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from inspect import Signature, signature
from numbers import Real
from typing import Any, get_args

import numpy as np

from sandbox.core.arrays import Array
from sandbox.core.canvas import Canvas, Figure, Role, Shape, Tint
from sandbox.core.errors import InputError, unknown
from sandbox.core.geometry import Box

COLOURS = get_args(Role)
SHAPES = get_args(get_args(Shape)[0])
ONE_COLOUR = ("colour", "fill", "outline", "halo", "on", "backing")
VERBS = [name for name in vars(Canvas) if not name.startswith("_")]


def as_colour(colour: Any) -> Any:
    """A theme's colour stays as it is. Any other becomes #rrggbb."""
    if isinstance(colour, Tint):
        return Tint(as_colour(colour.colour), colour.share, as_colour(colour.over))
    if colour is None or (isinstance(colour, str) and colour in COLOURS):
        return colour
    with suppress(ValueError):
        if isinstance(colour, str):
            from PIL import ImageColor

            return hex_colour(ImageColor.getrgb(colour)[:3])
        if is_rgb(colour):
            return hex_colour(as_bytes(np.asarray(colour)).tolist())
    raise InputError(
        f"There is no colour {colour!r:.40}. Give a CSS name, '#rrggbb', (red, green, blue) or "
        f"one of: {', '.join(COLOURS)}."
    )


def is_rgb(colour: object) -> bool:
    if not isinstance(colour, tuple | list | np.ndarray) or len(colour) != 3:
        return False
    return all(isinstance(part, Real) and 0 <= float(part) <= 255 for part in colour)


def as_bytes(channels: Array) -> Array:
    """Fractions run up to 1, and whole numbers up to 255."""
    scale = 255 if channels.dtype.kind in "fb" and channels.max() <= 1 else 1
    return np.asarray(np.rint(np.nan_to_num(scale * channels).clip(0, 255)), np.uint8)


def hex_colour(rgb: Iterable[int]) -> str:
    return f"#{bytes(rgb).hex()}"


def check_shape(shape: object) -> None:
    if not (isinstance(shape, Figure) or shape in SHAPES):
        raise unknown("shape", shape, SHAPES)


class Checked:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def __getattr__(self, verb: str) -> Any:
        if verb not in VERBS:
            known = [name for name in dir(self) if name[0] != "_" and name not in VERBS]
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
                bound.arguments[name] = _checked_argument(name, value)
            made = method(*bound.args[1:], **bound.kwargs)
            if verb == "world":
                made.zone("click")
            return Checked(made) if verb in ("world", "region", "clipped") else made

        return call


@cache
def _signature(verb: str) -> Signature:
    return signature(getattr(Canvas, verb))


def _checked_argument(name: str, value: Any) -> Any:
    if name in ONE_COLOUR:
        return as_colour(value)
    if name in ("palette", "ramp"):
        return [as_colour(colour) for colour in value]
    if name == "shape":
        check_shape(value)
    elif name in ("box", "into") and value is not None:
        if len(value) != len(Box._fields):
            raise InputError("A box must be four numbers: (left, bottom, right, top).")
        return Box(*value)
    return str(value) if name == "words" else value
