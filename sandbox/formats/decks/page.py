"""A deck once it has been read.

A `DeckPage` gives only pixels and the text that can be seen in them. Videos, file names and
handouts are made from those alone, so they cannot hold anything that the class did not see.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sandbox.core.arrays import Array
from sandbox.core.geometry import Box
from sandbox.formats.decks.pdf import PdfFile, open_document, open_page, render
from sandbox.formats.links import is_link


class Link(NamedTuple):
    target: str | int  # an address, or the number of a page of this deck
    box: Box  # in shares of the page

    @property
    def is_live(self) -> bool:
        return is_link(str(self.target))


class TextLine(NamedTuple):
    text: str
    box: Box  # in shares of the page
    size: float  # of its type, as a share of the page's height


@dataclass(frozen=True, eq=False)
class DeckPage:
    _file: PdfFile
    _crop: Box
    number: int  # from 1
    aspect: float  # width over height
    links: tuple[Link, ...] = ()
    lines: tuple[TextLine, ...] = ()  # without headers and footers
    title: str = ""
    is_build: bool = False  # it continues the slide on the page before

    def pixels(self, width: int, height: int) -> Array:
        """(height, width, RGB). A heavy page may take seconds."""
        with (
            open_document(self._file) as document,
            open_page(document, self._file, self.number) as page,
        ):
            return render(page, self._crop, width, height)


class Notes(NamedTuple):
    """The speaker's notes on one page."""

    text: str = ""
    page: DeckPage | None = None  # the other half of a double-width page


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    pages: tuple[DeckPage, ...]
    sections: Mapping[int, str]  # by the page on which each begins
    notes: Mapping[int, Notes] = field(repr=False)  # by page
    notes_files: tuple[Path, ...] = ()  # where notes are looked for, beside the PDF
    warnings: tuple[str, ...] = ()
