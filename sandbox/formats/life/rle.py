"""Run-length encoding, the usual format: `bo$2bo$3o!` is a glider.

A soup has millions of runs, so they are read and written as whole arrays.
"""

import re
from bisect import bisect_right
from itertools import accumulate

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.errors import InputError
from sandbox.formats.life.builder import NUMBER, PatternBuilder
from sandbox.kernels.life.cells import Area, Cells
from sandbox.kernels.life.params import Pattern
from sandbox.kernels.life.rules import LIFE, MOST_STATES

HEADER = re.compile(
    rf"x\s*=\s*({NUMBER})[\s,]*y\s*=\s*({NUMBER})[\s,]*(?:rule\s*=(.*))?", re.IGNORECASE
)
LINE = 70  # in characters
EXACT = 2**53  # counts are added as floats, which cannot overflow and are exact below this
CAPITALS, PREFIXES = "ABCDEFGHIJKLMNOPQRSTUVWX", "pqrstuvwxy"
SYMBOLS = [".", *(prefix + capital for prefix in ("", *PREFIXES) for capital in CAPITALS)]
ROW_END = -1
MEANINGS = {"$": ROW_END, "b": 0, ".": 0} | dict.fromkeys("o" + PREFIXES, 1)
MEANINGS |= {capital: state for state, capital in enumerate(CAPITALS, 1)}
SLIPS = {
    r"[^0-9$.bop-yA-X]": "{} has no meaning in RLE.",
    r"[0-9]{13}": "The count {}… is beyond any limit.",
    r"(?<![0-9])0+(?![0-9])": "A count cannot be {}.",
    r"[0-9]\Z": "The pattern ends in a count, with nothing after the {}: it was cut short.",
}


def read_rle(builder: PatternBuilder) -> Pattern:
    data: dict[int, str] = {}  # by line
    size, corner, rule = None, None, None
    ended = False
    for line in builder.lines():
        if line.startswith("#CXRLE"):
            corner = _read_extension(builder, line) or corner
        elif line.startswith("#r"):
            rule = rule or (line[2:], builder.line)
        elif line.startswith("#"):
            builder.name = builder.name or line[2:].strip() * line.startswith("#N")
            builder.author = builder.author or line[2:].strip() * line.startswith("#O")
        elif size is None and not data and re.match(r"[xX]\s*=", line):
            if not (header := HEADER.fullmatch(line)):
                raise builder.error("The header should read x = WIDTH, y = HEIGHT, rule = RULE.")
            size = (int(header[1]), int(header[2]))
            named = (header[3] or "").strip(" \t,")
            rule = (named, builder.line) if named else rule
        elif line:
            data[builder.line] = "".join(line.partition("!")[0].split())
            if ended := "!" in line:
                break
    if rule:
        builder.set_rule(*rule)
    if size is None and not data:
        raise InputError(f"{builder.file} holds comments but no pattern.")
    cells, rows = read_runs(builder, data)
    if size and rows < size[1] and not ended:
        builder.cut = f"it has no ! at its end, and {rows:,} of its {size[1]:,} rows"
    return builder.finish(cells, *(corner or _corner(builder, *(size or (0, 0)))))


def _read_extension(builder: PatternBuilder, line: str) -> tuple[int, int] | None:
    """Golly's own line: sets the generation, and returns any position."""
    place = re.search(rf"Pos\s*=\s*({NUMBER})\s*,\s*({NUMBER})(?!\S)", line)
    generation = re.search(rf"Gen\s*=\s*({NUMBER})(?!\S)", line)
    if ("Pos" in line and not place) or ("Gen" in line and not generation):
        raise builder.error("This should read #CXRLE Pos=X,Y Gen=N.")
    builder.generation = int(generation[1]) if generation else builder.generation
    return (int(place[1]), int(place[2])) if place else None


def _corner(builder: PatternBuilder, width: int, height: int) -> tuple[int, int]:
    """Where Golly puts a pattern that gives no position."""
    if builder.bounds is None:
        return 0, 0
    fits = 0 < width <= builder.bounds.width and 0 < height <= builder.bounds.height
    return (Area.centred(width, height) if fits else builder.bounds.area)[:2]


def read_runs(builder: PatternBuilder, by_line: dict[int, str]) -> tuple[Cells, int]:
    """The cells, and how many rows were written."""
    data = "".join(by_line.values())

    def attribute_error(at: int) -> int:
        return list(by_line)[bisect_right(list(accumulate(map(len, by_line.values()))), at)]

    for slip, cause in SLIPS.items():
        if found := re.search(slip, data):
            raise builder.error(cause.format(repr(found[0][:13])), attribute_error(found.start()))
    places, states, counts = _runs(np.frombuffer(data.encode(), np.uint8))
    if len(states) and (highest := int(states.max())) > 1:
        line = attribute_error(int(places[states.argmax()]))
        if highest >= MOST_STATES:
            raise builder.error(f"State {highest} is beyond the last, {MOST_STATES - 1}.", line)
        builder.check_state(highest, line)
    live, ends = states > 0, states == ROW_END
    builder.check_size(counts[live].sum())
    if counts.sum() >= EXACT:
        raise InputError(f"{builder.file} has runs that add up to more than the limit of 2⁵³.")
    y = np.cumsum(counts * ends)[live]
    x = np.cumsum(counts * ~ends)
    x -= np.maximum.accumulate(x * ends)  # where each run stops within its row
    lengths = counts[live].astype(np.int64)
    back = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths), lengths)
    x, y = (np.repeat(values.astype(np.int64), lengths) for values in (x[live], y))
    cells = Cells(x + back, y, np.repeat(states[live].astype(np.uint8), lengths))
    return cells, int(counts[ends].sum()) + (data[-1:] not in ("", "$"))


def _runs(codes: Ints) -> tuple[Ints, Ints, Floats]:
    """Where each run's symbol is, the state that it stands for, and its count."""
    meanings = np.array([MEANINGS.get(chr(code), 0) for code in range(128)], np.int16)[codes]
    capital = (codes >= ord("A")) & (codes <= ord("X"))
    prefixed = np.flatnonzero(capital[1:] & (codes[:-1] >= ord("p")))
    meanings[prefixed] = meanings[prefixed + 1] + 24 * (codes[prefixed] - np.int16(ord("o")))
    digit = (codes >= ord("0")) & (codes <= ord("9"))
    symbol = ~digit
    symbol[prefixed + 1] = False
    places, digits = np.flatnonzero(symbol), np.flatnonzero(digit)
    run = np.searchsorted(places, digits)
    worth = (codes[digits] - ord("0")) * 10.0 ** (places[run] - digits - 1)
    return places, meanings[places], np.maximum(np.bincount(run, worth, len(places)), 1.0)


def write_rle(pattern: Pattern) -> str:
    """With Golly's line for the position and the generation."""
    rule, bounds, area = pattern.rule or LIFE, pattern.bounds, pattern.cells.area
    grid = f":{'T' if bounds.wraps else 'P'}{bounds.width},{bounds.height}" if bounds else ""
    symbols = [*("bo" if rule.states == 2 else SYMBOLS), "$"]  # ROW_END indexes the last
    states, counts = _encode(pattern.cells.moved(-area.left, -area.top).in_reading_order())
    runs = zip(states.tolist(), counts.tolist(), strict=True)
    data = "".join(f"{count}{symbols[s]}" if count > 1 else symbols[s] for s, count in runs)
    lines = [
        f"#CXRLE Pos={area.left},{area.top} Gen={pattern.generation}",
        f"x = {area.width}, y = {area.height}, rule = {rule}{grid}",
        *re.findall(f".{{0,{LINE - 1}}}[^0-9p-y]", data + "!"),  # a run is never split
    ]
    return "\n".join(lines) + "\n"


def _encode(cells: Cells) -> tuple[Ints, Ints]:
    """The states and counts of the runs: before each live one, any row ends and any gap."""
    rows = np.diff(cells.y, prepend=0)
    gaps = np.where(rows > 0, cells.x, np.diff(cells.x, prepend=-1) - 1)
    starts = np.flatnonzero(rows | gaps | np.diff(cells.states, prepend=0))
    counts = np.column_stack([rows[starts], gaps[starts], np.diff(starts, append=len(cells))])
    states = np.column_stack([np.tile([ROW_END, 0], (len(starts), 1)), cells.states[starts]])
    return states[counts > 0], counts[counts > 0]
