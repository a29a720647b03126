"""A deck's links and bookmarks."""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np

from sandbox.core.geometry import Box
from sandbox.formats.decks.page import Link
from sandbox.formats.decks.pdf import to_shares

MOST_OBJECTS = 2000  # a page with more is surely not empty under its link


def read_links(document: Any, page: Any, crop: Box) -> tuple[Link, ...]:
    """Those on the part of the page that is shown."""
    found = list(_links(document, page))
    if not found:
        return ()
    boxes = np.clip(to_shares(page, crop, np.array([rect for _, rect in found])), 0, 1).tolist()
    links = (Link(target, Box(*box)) for (target, _), box in zip(found, boxes, strict=True))
    return tuple(link for link in links if min(link.box.width, link.box.height) > 0)


def _links(document: Any, page: Any) -> Iterator[tuple[str | int, tuple[float, ...]]]:
    from pypdfium2 import raw

    position = ctypes.c_int(0)
    link = raw.FPDF_LINK()
    rect = raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        raw.FPDFLink_GetAnnotRect(link, rect)
        sides = rect.left, rect.bottom, rect.right, rect.top
        action = raw.FPDFLink_GetAction(link)
        if length := raw.FPDFAction_GetURIPath(document, action, None, 0):
            address = ctypes.create_string_buffer(length)
            raw.FPDFAction_GetURIPath(document, action, address, length)
            yield address.value.decode("utf-8", "replace"), sides
        elif not action or raw.FPDFAction_GetType(action) == raw.PDFACTION_GOTO:
            index = raw.FPDFDest_GetDestPageIndex(document, raw.FPDFLink_GetDest(document, link))
            if index >= 0:
                yield index + 1, sides


def has_content(page: Any, crop: Box, box: Box) -> bool:
    """Whether anything is drawn in that box, other than a background that is far taller."""
    from pypdfium2 import raw

    if raw.FPDFPage_CountObjects(page) > MOST_OBJECTS:
        return True
    bounds = np.array([item.get_bounds() for item in page.get_objects(max_depth=1)], float)
    left, bottom, right, top = to_shares(page, crop, bounds).T
    inner = box.inset(box.width / 4, box.height / 4)
    overlaps = (left < inner.right) & (right > inner.left)
    overlaps &= (bottom < inner.top) & (top > inner.bottom)
    is_background = (top - bottom > 2 * box.height) | ((top - bottom > 0.95) & (box.height < 0.9))
    return bool((overlaps & ~is_background).any())


def read_sections(document: Any, pages: int) -> dict[int, str]:
    """From the bookmarks. PowerPoint and Impress give one to every slide, which is no section."""
    levels: list[dict[int, str]] = [{}, {}]
    for bookmark in document.get_toc(max_depth=2):
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if index is not None and index < pages:
            levels[bookmark.level].setdefault(index + 1, " ".join(bookmark.get_title().split()))
    sections = levels[1] if len(levels[0]) == 1 and levels[1] else levels[0]
    one_for_each = len(sections) > max(3, 0.7 * pages)
    numbered = all(name.rstrip(":").endswith(f" {page}") for page, name in sections.items())
    return {} if one_for_each or numbered else sections
