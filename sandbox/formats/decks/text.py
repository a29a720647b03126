"""The text that can be seen on a page.

A PDF may hold text that is cropped off, clipped, covered or on a hidden layer. So the page is
rendered with its text and without it, and a character counts only if it changed some pixels.
"""

import ctypes
import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from statistics import median
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from sandbox.core.arrays import Array, Bools, Floats
from sandbox.core.geometry import Box
from sandbox.formats.decks.page import TextLine
from sandbox.formats.decks.pdf import render, to_shares

MOST_CHARACTERS = 20_000
MOST_RENDERS = 4  # text that is piled deeper than this counts as hidden
CHANGE = 12  # levels of a colour, out of 255, by which a visible character changes a pixel
COLUMN_GAP = 2.5  # times the size of type


class Character(NamedTuple):
    text: str
    spaced: bool  # a space or a line break comes before it
    box: tuple[float, ...]
    owner: int  # the index of the text object that draws it


class TextObject(NamedTuple):
    handle: Any
    size: float  # in the PDF's units


def visible_lines(page: Any, crop: Box, pixels: Array) -> tuple[TextLine, ...]:
    """In the order in which they are drawn. `pixels` is that part of the page, rendered."""
    with closing(page.get_textpage()) as text:
        characters, objects = _read_characters(text)
    if not characters:
        return ()
    boxes = to_shares(page, crop, np.array([character.box for character in characters]))
    owners = np.array([character.owner for character in characters])
    seen = np.zeros(len(characters), bool)
    for group in _groups_apart(boxes, owners):
        without = _render_without([objects[index] for index in group], page, crop, pixels)
        members = np.isin(owners, group)
        seen[members] = _changed(boxes[members], pixels, without)
    height = page.get_height()
    shown = [
        (characters[index], Box(*boxes[index].tolist()), objects[owners[index]].size / height)
        for index in np.flatnonzero(seen)
    ]
    return tuple(_lines(shown, aspect=pixels.shape[1] / pixels.shape[0]))


def _read_characters(text: Any) -> tuple[list[Character], list[TextObject]]:
    from pypdfium2 import raw

    characters = []
    objects: list[TextObject] = []
    places: dict[int | None, int] = {}
    matrix = raw.FS_MATRIX()
    spaced = False
    for index in range(min(text.count_chars(), MOST_CHARACTERS)):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = chr(code) if code < 0x110000 else " "
        handle = raw.FPDFText_GetTextObject(text, index)
        if letter.isspace() or not letter.isprintable() or not handle:
            spaced = True
            continue
        owner = places.setdefault(ctypes.cast(handle, ctypes.c_void_p).value, len(objects))
        if owner == len(objects):
            raw.FPDFText_GetMatrix(text, index, matrix)
            size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
            objects.append(TextObject(handle, abs(size)))
        characters.append(Character(letter, spaced, text.get_charbox(index), owner))
        spaced = False
    return characters, objects


def _groups_apart(boxes: Floats, owners: Array) -> list[list[int]]:
    """Text objects in groups whose members do not overlap, so that none passes for another."""
    groups: list[list[int]] = []
    taken: list[Floats] = []
    on_page = (boxes[:, :2] < 1).all(axis=1) & (boxes[:, 2:] > 0).all(axis=1)
    for owner in np.unique(owners[on_page]).tolist():
        box = np.array(Box.around(boxes[on_page & (owners == owner)]))
        box += 0.15 * (box[3] - box[1]) * np.array([1, 1, -1, -1])  # neighbours often touch
        for index, others in enumerate(taken):
            overlapping = (others[:, :2] < box[2:]) & (others[:, 2:] > box[:2])
            if not overlapping.all(axis=1).any():
                groups[index].append(owner)
                taken[index] = np.vstack([others, box])
                break
        else:
            groups.append([owner])
            taken.append(box[None])
    return groups[:MOST_RENDERS]


def _render_without(objects: Sequence[TextObject], page: Any, crop: Box, pixels: Array) -> Array:
    from pypdfium2 import raw

    for owner in objects:
        raw.FPDFPageObj_SetIsActive(owner.handle, False)
    try:
        return render(page, crop, pixels.shape[1], pixels.shape[0])
    finally:
        for owner in objects:
            raw.FPDFPageObj_SetIsActive(owner.handle, True)


def _changed(boxes: Floats, before: Array, after: Array) -> Bools:
    """For each box, whether any pixel in it differs."""
    difference = np.maximum(before, after) - np.minimum(before, after)
    changed = (difference[::-1] > CHANGE).reshape(len(before), -1)
    size = before.shape[1], before.shape[0]
    low = np.floor(np.clip(boxes[:, :2], 0, 1) * size).astype(int).tolist()
    high = np.ceil(np.clip(boxes[:, 2:], 0, 1) * size).astype(int).tolist()
    corners = zip(low, high, strict=True)
    return np.array([changed[y0:y1, 3 * x0 : 3 * x1].any() for (x0, y0), (x1, y1) in corners])


def _lines(shown: Sequence[tuple[Character, Box, float]], aspect: float) -> Iterator[TextLine]:
    numbers: list[int] = []  # of each character's line
    texts = []
    for index, (character, box, size) in enumerate(shown):
        _, last, last_size = shown[max(0, index - 1)]
        em = max(size, last_size, 1e-6)
        gap = max(box.left - last.right, last.left - box.right) * aspect / em
        new_line = gap > COLUMN_GAP or abs(box.centre[1] - last.centre[1]) > 0.75 * em
        numbers.append((numbers[-1] if numbers else 0) + new_line)
        texts.append(" " * (character.spaced and gap > 0) + character.text)
    for _, members in groupby(range(len(shown)), numbers.__getitem__):
        indices = list(members)
        yield TextLine(
            normalize("NFKC", "".join(texts[index] for index in indices)).strip(),
            Box.around([shown[index][1] for index in indices]),
            median(shown[index][2] for index in indices),
        )
