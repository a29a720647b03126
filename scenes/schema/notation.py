"""A schema as text, such as 1111****."""

from sandbox.core.errors import InputError
from sandbox.kernels.schema import Schema

SIGNS = "*10"  # in the order that clicks step through them


def read_schema(text: str, length: int) -> Schema | None:
    """Spaces are ignored, and the places after the last sign are *."""
    signs = "".join(text.split())
    if not signs:
        return None
    if wrong := [sign for sign in signs if sign not in SIGNS]:
        raise InputError(f"A schema is made of 0, 1 and *, such as 1111****, so not {wrong[0]!r}.")
    places = tuple(place for place, sign in enumerate(signs) if sign != "*")
    if places and places[-1] >= length:
        raise InputError(
            f"The schema fixes bit {places[-1] + 1}, but a string has only {length} bits. "
            "Shorten the schema first."
        )
    return Schema(places, tuple(signs[place] == "1" for place in places))


def write_schema(schema: Schema, length: int) -> str:
    fixed = dict(zip(schema.places, schema.values, strict=True))
    return "".join(str(int(fixed[place])) if place in fixed else "*" for place in range(length))


def with_next_sign(schema: Schema, place: int, length: int) -> str:
    signs = list(write_schema(schema, length))
    signs[place] = SIGNS[(SIGNS.index(signs[place]) + 1) % len(SIGNS)]
    return "".join(signs)
