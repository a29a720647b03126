"""A lecturer's own slides, as a PDF. No script in one is run, and no address opened."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.core.progress import reporting
from sandbox.formats.files import read_source

LARGEST = 512 << 20
MOST_PAGES = 1000
LONGEST_HEADING = 80
GRID = 10_000  # PDFium gives places on a page only as whole pixels

PDFIUM = Lock()  # it is not thread-safe, even across documents


class Link(NamedTuple):
    address: str
    box: Box  # in shares of the page


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    data: bytes = field(repr=False)
    length: int
    title: str


@dataclass(frozen=True)
class DeckPage:
    deck: Deck
    number: int  # from 1
    aspect: float  # width over height
    heading: str
    links: tuple[Link, ...]

    def pixels(self, width: int, height: int) -> Array:
        """(height, width, RGB)."""
        return _rendered(self, width, height)


def read_deck(path: Path) -> Deck:
    data = read_source(path, LARGEST).data
    with _opened(data, path.name) as document:
        if len(document) > MOST_PAGES:
            raise InputError(
                f"{path.name} has {len(document):,} pages, and a deck may have {MOST_PAGES:,}."
            )
        return Deck(path.name, data, len(document), document.get_metadata_value("Title"))


def read_pages(deck: Deck, numbers: Sequence[int]) -> list[DeckPage]:
    pages: list[DeckPage] = []
    with _opened(deck.data, deck.name) as document:
        for number in reporting(numbers):
            with _page(document, deck, number) as page:
                width, height = page.get_size()
                links = tuple(_links(document, page))
                pages.append(DeckPage(deck, number, width / height, _heading(page), links))
    return pages


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Any]:
    """Opening costs little, and a document left open would be closed by any thread at all."""
    import pypdfium2

    with PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise InputError(f"{name} is locked. Export it with no password.") from error
            raise InputError(f"{name} is damaged, empty or not a PDF.") from error
        with closing(document):
            yield document


@contextmanager
def _page(document: Any, deck: Deck, number: int) -> Iterator[Any]:
    import pypdfium2

    try:
        with closing(document[number - 1]) as page:
            yield page
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{deck.name}, page {number}: The page is damaged.") from error


def _heading(page: Any) -> str:
    """Its first line of text."""
    with closing(page.get_textpage()) as text:
        lines = text.get_text_range(0, min(text.count_chars(), 400)).strip().splitlines() or [""]
    printable = "".join(letter if letter.isprintable() else " " for letter in lines[0])
    return " ".join(printable.split())[:LONGEST_HEADING]


def _links(document: Any, page: Any) -> Iterator[Link]:
    from pypdfium2 import raw

    position = ctypes.c_int(0)
    link = raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if length := raw.FPDFAction_GetURIPath(document, action, None, 0):
            address = ctypes.create_string_buffer(length)
            raw.FPDFAction_GetURIPath(document, action, address, length)
            rect = raw.FS_RECTF()
            raw.FPDFLink_GetAnnotRect(link, rect)
            corners = _share(page, rect.left, rect.bottom), _share(page, rect.right, rect.top)
            yield Link(address.value.decode("utf-8", "replace"), Box.around(np.clip(corners, 0, 1)))


def _share(page: Any, x: float, y: float) -> tuple[float, float]:
    """Across and up the page as it is seen, which may be cropped or turned."""
    from pypdfium2 import raw

    across = ctypes.c_int()
    down = ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, x, y, across, down)
    return across.value / GRID, 1 - down.value / GRID


@lru_cache(6)
def _rendered(shown: DeckPage, width: int, height: int) -> Array:
    from pypdfium2 import PdfBitmap, raw

    deck = shown.deck
    with (
        _opened(deck.data, deck.name) as document,
        _page(document, deck, shown.number) as page,
        closing(PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, True)) as bitmap,
    ):
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
        return np.array(bitmap.to_numpy())
