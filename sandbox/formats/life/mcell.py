"""MCell: keywords such as `#RULE`, and the cells as RLE on the `#L` lines."""

import re

from sandbox.core.errors import InputError
from sandbox.formats.life.builder import PatternBuilder
from sandbox.formats.life.rle import read_runs
from sandbox.kernels.life.cells import Area
from sandbox.kernels.life.params import Pattern

GAMES = "life", "generations", "larger than life"  # the last is refused by its rule
WIREWORLD_TABLE = "1,0,0" + ",0" * 9 + ",0" + ",2" * 9 + ",0" + ",3" * 9 + ",0,3,1,1" + ",3" * 6


def read_mcell(builder: PatternBuilder) -> Pattern:
    data: dict[int, str] = {}  # by line
    values: dict[str, str] = {}  # a long one goes on over several lines
    lines: dict[str, int] = {}
    for line in builder.lines():
        key, *words = line.split() or ["#"]
        if key == "#L":
            data[builder.line] = "".join(words).rstrip("!")
        elif key in ("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"):
            values[key] = values.get(key, "") + " ".join(words)
            lines.setdefault(key, builder.line)
        elif not key.startswith("#"):
            raise builder.error("Every line of an MCell file begins with #.")
    if not data:
        raise InputError(f"{builder.file} has no #L lines, and so no pattern.")
    builder.set_rule(
        _rule(builder, values, lines) + _grid(builder, values, lines), lines.get("#RULE")
    )
    cells, _ = read_runs(builder, data)
    area = cells.area
    middle = Area.centred(area.width, area.height)
    return builder.finish(cells, middle.left - area.left, middle.top - area.top)


def _rule(builder: PatternBuilder, values: dict[str, str], lines: dict[str, int]) -> str:
    game = values.get("#GAME", "Life")
    rule = values.get("#GOLLY") or values.get("#RULE", "23/3")
    if rule == WIREWORLD_TABLE:
        return "WireWorld"
    if game.lower() not in GAMES and "#GOLLY" not in values:
        raise builder.error(f"MCell's game {game[:40]!r} is not supported.", lines["#GAME"])
    return rule


def _grid(builder: PatternBuilder, values: dict[str, str], lines: dict[str, int]) -> str:
    """In Golly's notation."""
    if "#BOARD" not in values:
        return ""
    if not (size := re.fullmatch(r"([0-9]+) ?[xX] ?([0-9]+)", values["#BOARD"])):
        raise builder.error("This should read #BOARD WIDTHxHEIGHT.", lines["#BOARD"])
    return f":{'T' if values.get('#WRAP') == '1' else 'P'}{size[1]},{size[2]}"
