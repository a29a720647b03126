"""The file that keeps a lecture's ink, and the place that the lecturer had reached."""

import hashlib
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.core.errors import InputError
from sandbox.core.geometry import Point
from sandbox.formats.fields import check_format, expect, get
from sandbox.formats.files import decode, read_source
from sandbox.formats.migrations import FORMAT


class Strokes(NamedTuple):
    """In shares of a deck's page or, given its `aspect`, of the whole picture."""

    lines: tuple[tuple[Point, ...], ...] = ()
    aspect: float = 0


class SavedInk(NamedTuple):
    cue: int | None  # an index into `cue_names`; None while the lecture lacks that cue
    name: str
    strokes: Strokes


@dataclass(frozen=True)
class SavedPlace:
    cue_names: tuple[str, ...] = ()
    index: int = 0
    ink: tuple[SavedInk, ...] = ()
    earlier_ink: tuple[SavedInk, ...] = ()  # from another day: it is offered, but not shown


def place_file(folder: Path, lecture: Path) -> Path:
    """Two lectures with one name, in different folders, get different files."""
    identity = hashlib.sha256(bytes(lecture.resolve())).hexdigest()[:8]
    return folder / f"{lecture.stem[:40]}-{identity}.ink"


def write_place(place: SavedPlace) -> str:
    fields = {
        "format": json.dumps(FORMAT),
        "cues": json.dumps(place.cue_names),
        "index": json.dumps(place.index),
        "ink": _write_ink(place.ink),
        "earlier_ink": _write_ink(place.earlier_ink),
    }
    return "{" + ", ".join(f'"{name}": {text}' for name, text in fields.items()) + "}"


def _write_ink(inks: Iterable[SavedInk]) -> str:
    """One cue at a time. All at once would hold up a frame, and take many times the ink's size."""
    return "[" + ", ".join(json.dumps(_entry(ink)) for ink in inks) + "]"


def _entry(ink: SavedInk) -> dict[str, object]:
    lines = [[(round(x, 4), round(y, 4)) for x, y in line] for line in ink.strokes.lines]
    return {"cue": ink.cue, "name": ink.name, "aspect": ink.strokes.aspect, "strokes": lines}


def read_place(path: Path) -> SavedPlace:
    try:
        document = expect(json.loads(decode(read_source(path))), dict, "The file")
        check_format(document, FORMAT)
        names = tuple(expect(name, str, "A cue") for name in get(document, "cues", list))
        ink, earlier = (tuple(map(_ink, get(document, k, list))) for k in ("ink", "earlier_ink"))
        return SavedPlace(names, max(0, get(document, "index", int)), ink, earlier)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise InputError(f"The ink in {path.name} cannot be read. {error}") from error


def _ink(entry: Any) -> SavedInk:
    lines = tuple(tuple((float(x), float(y)) for x, y in line) for line in entry["strokes"])
    aspect = float(entry["aspect"])
    if not (lines and all(lines) and 0 <= aspect < math.inf):
        raise InputError("A stroke is damaged.")
    cue = None if entry["cue"] is None else max(0, get(entry, "cue", int))
    return SavedInk(cue, get(entry, "name", str), Strokes(lines, aspect))
