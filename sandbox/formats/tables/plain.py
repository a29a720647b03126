"""A fast way to get the grid that `csv` would give, if no delimiter is inside quotes."""

import re

import numpy as np

from sandbox.core.arrays import Array, Ints
from sandbox.core.tasks import with_progress
from sandbox.formats.tables.grid import Cells, Grid, check_size

LONGEST = 128  # bytes in a cell
WORD = 8  # bytes that are compared as one number
MASKS = np.array([(1 << 8 * length) - 1 for length in range(WORD + 1)], np.uint64)
WRAPPED = re.compile(r'[^"]*|"[^"]*"')


def split_plain(text: str, delimiter: str, file: str) -> Grid | None:
    """None if a cell is long, or has quotation marks that do more than wrap it."""
    data = np.frombuffer(f"{text}\n".encode() + bytes(LONGEST + WORD), np.uint8)
    newlines = data == ord("\n")
    ends = np.flatnonzero(newlines | (data == ord(delimiter))).astype(np.int32)
    starts = np.concatenate([np.zeros(1, np.int32), ends[:-1] + 1])
    lengths = ends - starts
    if lengths.max() > LONGEST:
        return None
    lengths = lengths.astype(np.int16)  # every column reads them all
    lasts = np.searchsorted(ends, np.flatnonzero(newlines).astype(np.int32))
    widths = np.diff(lasts, prepend=-1)
    lines = np.flatnonzero((widths > 1) | (lengths[lasts] > 0))
    firsts, widths = (lasts - widths + 1)[lines], widths[lines]
    quoted = '"' in text
    if quoted and not _quotes_pair_up(data, ends):
        return None
    check_size(len(lines), widths.max(initial=0), file)
    columns = []
    for column in with_progress(range(widths.max(initial=0))):
        at = firsts + column
        sizes = lengths.take(at, mode="clip") * (column < widths)
        cells = _gathered(data, starts.take(at, mode="clip"), sizes)
        if quoted and not all(map(WRAPPED.fullmatch, cells.texts)):
            return None
        columns.append(cells.mapped(lambda cell: cell.strip('"')) if quoted else cells)
    return Grid(lines + 1, widths, columns).tidied()


def _quotes_pair_up(data: Array, ends: Ints) -> bool:
    """Whether each pair lies within one cell."""
    cells = np.searchsorted(ends, np.flatnonzero(data == ord('"')))
    return np.array_equal(cells[::2], cells[1::2])


def _gathered(data: Array, starts: Ints, lengths: Ints) -> Cells:
    """Cells are compared as numbers, eight bytes at a time, and only then made into text."""
    words = np.ndarray(len(data) - WORD, "<u8", data, strides=(1,))
    parts = [
        words[starts + skip] & MASKS.take(lengths - skip, mode="clip")
        for skip in range(0, max(lengths.max(), 1), WORD)
    ]
    codes = _ranks(parts[0])
    for part in parts[1:]:
        codes = _ranks(codes << 32 | _ranks(part))
    examples = np.zeros(codes.max() + 1, int)
    examples[codes] = np.arange(len(codes))
    texts = np.column_stack([part[examples] for part in parts]).view(f"S{WORD * len(parts)}")
    return Cells(b"\n".join(texts.ravel().tolist()).decode().split("\n"), codes.astype(np.int32))


def _ranks(keys: Array) -> Ints:
    if keys.max() < len(keys):  # cells of a byte or two can be counted, which beats sorting
        keys = keys.astype(int)
        return np.asarray((np.bincount(keys) > 0).cumsum() - 1).take(keys)
    ordered = np.sort(keys)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    if len(distinct) < 100:  # a search among a few is quicker than sorting their places too
        return np.searchsorted(distinct, keys)
    return np.unique(keys, return_inverse=True)[1]
