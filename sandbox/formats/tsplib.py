"""TSPLIB files: symmetric travelling salesman problems, and tours of them."""

import re
from dataclasses import dataclass, field

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.words import count
from sandbox.formats.files import decode
from sandbox.kernels.salesman.cities import MOST_CITIES, ROUNDED, Cities, frame_round, lay_out

LARGEST_NUMBER = 1e12  # so that the length of any tour is exact
MOST_LINES = 500_000
KEYWORD = re.compile(r"([A-Za-z_]\w*)\s*(:?)(.*)")
KEYS = ("NAME", "COMMENT", "TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT")
SECTIONS = ("NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION", "TOUR_SECTION")
# A triangle read by columns is its mirror image read by rows, and the table is symmetric.
TRIANGLES = {
    **dict.fromkeys(["UPPER_ROW", "LOWER_COL"], (np.triu_indices, 1)),
    **dict.fromkeys(["LOWER_ROW", "UPPER_COL"], (np.tril_indices, -1)),
    **dict.fromkeys(["UPPER_DIAG_ROW", "LOWER_DIAG_COL"], (np.triu_indices, 0)),
    **dict.fromkeys(["LOWER_DIAG_ROW", "UPPER_DIAG_COL"], (np.tril_indices, 0)),
}


@dataclass
class _Part:
    """A keyword's value, or a section's rows, each with the number of its line."""

    line: int
    value: str = ""
    rows: list[tuple[int, str]] = field(default_factory=list)


class _File:
    def __init__(self, source: Source, kind: str) -> None:
        self.name, self.parts = source.name, dict[str, _Part]()
        section: _Part | None = None
        lines = decode(source).split("\n", MOST_LINES)
        if len(lines) > MOST_LINES:
            raise InputError(f"{self.name} has more than the limit of {MOST_LINES:,} lines.")
        for line, text in enumerate(map(str.strip, lines), 1):
            keyword = KEYWORD.fullmatch(text)
            key, colon, value = keyword.groups() if keyword else ("", "", "")
            if (key := key.upper()) == "EOF":
                break
            if key.endswith("_SECTION"):
                section = self._open(key, _Part(line, rows=[(line, value)] if value else []))
            elif colon or key in KEYS:
                self._open(key, _Part(line, value.strip()))
                self._check_at_once(key, kind)
            elif text and section:
                section.rows.append((line, text))
            elif text:
                raise self.error(line, f"a TSPLIB file has 'KEY: value' here, not {text[:30]!r}")
        if not self.parts:
            raise InputError(f"{self.name} is empty.")

    def _open(self, key: str, part: _Part) -> _Part:
        if key == "FIXED_EDGES_SECTION":
            raise self.error(part.line, f"{key} makes this another problem, which is not supported")
        if key.endswith("_SECTION") and key not in SECTIONS:
            raise self.error(part.line, f"{key[:30]} is not part of a travelling salesman problem")
        if key in self.parts and key != "COMMENT":
            raise self.error(
                part.line, f"{key[:30]} was already given on line {self.parts[key].line}"
            )
        self.parts[key] = part
        return part

    def _check_at_once(self, key: str, kind: str) -> None:
        part = self.parts[key]
        if key == "TYPE" and (word := self.word(key)) != kind:
            advice = {"TOUR": "; open its .tsp file", "TSP": ""}.get(
                word, "; that is another problem"
            )
            raise self.error(part.line, f"TYPE is {word!r}, where {kind} is needed{advice}")
        if key == "DIMENSION" and not 1 <= self.whole(part.line, part.value) <= MOST_CITIES:
            raise self.error(part.line, f"DIMENSION must be from 1 to {MOST_CITIES:,} cities")

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}.")

    def part(self, key: str) -> _Part:
        if key not in self.parts:
            raise InputError(f"{self.name} has no {key}.")
        return self.parts[key]

    def word(self, key: str, *allowed: str) -> str:
        """The first word of a value, since a remark may follow it."""
        part = self.part(key)
        word = "".join(part.value.split()[:1]).upper()[:30]
        if allowed and word not in allowed:
            raise self.error(part.line, f"{key} must be one of {', '.join(allowed)}, not {word!r}")
        return word

    def numbers(self, line: int, text: str) -> Floats:
        try:
            numbers = np.array(text.split(), float)
        except ValueError as error:
            word = next(word for word in text.split() if not _is_number(word))
            raise self.error(line, f"{word[:30]!r} is not a number") from error
        if not (np.abs(numbers) <= LARGEST_NUMBER).all():
            raise self.error(line, f"numbers must lie within ±{LARGEST_NUMBER:.0e}")
        return numbers

    def whole(self, line: int, text: str) -> int:
        numbers = self.numbers(line, text)
        if len(numbers) != 1 or numbers[0] % 1:
            raise self.error(line, f"{text[:30]!r} is not a whole number")
        return int(numbers[0])

    def dimension(self) -> int:
        part = self.part("DIMENSION")
        return self.whole(part.line, part.value)


def read_cities(source: Source) -> Cities:
    file = _File(source, "TSP")
    rule = "STRAIGHT"
    if file.parts.keys() & {"EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_SECTION"}:
        rule = file.word("EDGE_WEIGHT_TYPE", *ROUNDED, "EXPLICIT")
    if rule == "EXPLICIT":
        return _tabulated(file)
    if weights := file.parts.get("EDGE_WEIGHT_SECTION"):
        raise file.error(weights.line, f"a table of distances needs the type EXPLICIT, not {rule}")
    numbers, places = _coordinates(file, "NODE_COORD_SECTION")
    if rule == "GEO":  # latitude then longitude, as degrees.minutes
        places = (np.trunc(places) + 5 * (places - np.trunc(places)) / 3)[:, ::-1]
    return Cities(numbers, places, frame_round(places), rule)


def read_tour(source: Source, cities: Cities) -> Ints:
    """As indices into `cities`."""
    file = _File(source, "TOUR")
    section = file.part("TOUR_SECTION")
    unvisited = {n: i for i, n in enumerate(cities.numbers)}
    tour = []
    for line, word in ((line, word) for line, text in section.rows for word in text.split()):
        if (city := file.whole(line, word)) == -1:
            break
        if city not in unvisited:
            failure = "is visited twice" if city in cities.numbers else "is not in the problem"
            raise file.error(line, f"city {city} {failure}")
        tour.append(unvisited.pop(city))
    if unvisited:
        raise file.error(section.line, f"the tour leaves out city {min(unvisited)}")
    return np.array(tour)


def _coordinates(file: _File, key: str) -> tuple[Ints, Floats]:
    """In the order of the cities' numbers."""
    section = file.part(key)
    size = file.dimension() if "DIMENSION" in file.parts else len(section.rows)
    if not 1 <= size <= MOST_CITIES:
        raise file.error(section.line, f"{key} must list from 1 to {MOST_CITIES:,} cities")
    places = dict[int, Floats]()
    for line, text in section.rows[: size + 1]:
        if len(row := file.numbers(line, text)) != 3:
            raise file.error(line, f"a city needs 3 numbers (its own, x and y), not {len(row)}")
        if (city := file.whole(line, text.split()[0])) in places:
            raise file.error(line, f"city {city} is listed twice")
        places[city] = row[1:]
    if len(section.rows) != size:
        listed = count(len(section.rows), "city", "cities")
        raise file.error(section.line, f"{key} lists {listed}, but DIMENSION is {size}")
    return np.array(sorted(places)), np.array([places[city] for city in sorted(places)])


def _tabulated(file: _File) -> Cities:
    table = _table(file)
    shown = [key for key in ("DISPLAY_DATA_SECTION", "NODE_COORD_SECTION") if key in file.parts]
    numbers, places = (
        _coordinates(file, shown[0]) if shown else (np.arange(1, len(table) + 1), lay_out(table))
    )
    return Cities(numbers, places, frame_round(places), "EXPLICIT", table)


def _table(file: _File) -> Floats:
    layout = file.word("EDGE_WEIGHT_FORMAT", "FULL_MATRIX", *TRIANGLES)
    section, size = file.part("EDGE_WEIGHT_SECTION"), file.dimension()
    indices, offset = TRIANGLES.get(layout, (np.tril_indices, size))
    cells, rows = indices(size, offset), [file.numbers(*row) for row in section.rows]
    stream = np.concatenate([[], *rows])
    if len(stream) != len(cells[0]):
        needs = f"{layout} for {size} cities needs {len(cells[0]):,} distances"
        raise file.error(section.line, f"{needs}, and this section has {len(stream):,}")
    table = np.zeros((size, size))
    table[cells[::-1]] = stream
    table[cells] = stream
    np.fill_diagonal(table, 0)  # some files put a large number there
    for faulty, cause in (table < 0, "is negative"), (table != table.T, "differs from that back"):
        if len(bugs := np.flatnonzero(faulty[cells])):
            row = np.searchsorted(np.cumsum([len(row) for row in rows]), bugs[0], "right")
            ends = "from city {} to {}".format(*(axis[bugs[0]] + 1 for axis in cells))
            raise file.error(section.rows[row][0], f"the distance {ends} {cause}")
    return table


def _is_number(word: str) -> bool:
    try:
        float(word)
    except ValueError:
        return False
    return True
