"""Typed access to JSON and TOML that a person, or damage, may have changed."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from sandbox.core.errors import InputError, unknown

T = TypeVar("T")
LAST_STEP = 10**9
WORDS = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def get(table: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """The entry, which must be there unless it has a default."""
    value = table.get(key)
    if value is None and default is None:
        raise InputError(f"{key} is missing.")
    return expect(default if value is None else value, kind, key)


def expect(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise InputError(f"{what} must be {WORDS[kind]}, not {value!r:.40}.")
    return value


def get_step(table: Mapping[str, Any], key: str, default: int | None = None) -> int:
    step = get(table, key, int, default)
    if not 0 <= step <= LAST_STEP:
        raise InputError(f"{key} must be from 0 to {LAST_STEP:,}, not {step!r:.40}.")
    return step


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise unknown("key", key, known)


def check_format(table: Mapping[str, Any], newest: int) -> None:
    version = get(table, "format", int)
    if version > newest:
        raise InputError(
            f"It is in format {version}, from a newer Paper Bag; this one reads format {newest}."
        )
    if version < 1:
        raise InputError(f"There is no format {version}.")
