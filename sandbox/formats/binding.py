"""Finishes a handout: attaches its runs, and pastes in no more of a deck than its pages show."""

import io
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, PdfImage, PdfMatrix, raw

from sandbox.core.geometry import Box
from sandbox.formats.decks import DeckPage
from sandbox.formats.handouts import ATTACHMENT

PHOTOGRAPH = 2000  # pixels along the longer side
# Where TeX and drawing programs note the file that a figure came from.
PROVENANCE = re.compile(
    rb"/(?:PTEX\.\w+|Metadata|PieceInfo|Private) ?(?:\d+ 0 R|\((?:\\.|[^\\)])*\)|<[0-9A-F]+>)"
)


class Pasted(NamedTuple):
    page: DeckPage
    onto: int  # the page, from 1
    box: Box  # in that page's points


def bound(drawn: bytes, pasted: Sequence[Pasted], recipes: Mapping[int, str]) -> bytes:
    """The PDF with those pages pasted in, and the recipe of each live page attached."""
    with closing(PdfDocument(drawn)) as book:
        for each in pasted:
            with closing(PdfDocument(each.page.deck.data)) as deck:
                _paste(book, deck, each)
        # Blanks keep the offsets right, and the next save drops what nothing refers to.
        blanked = PROVENANCE.sub(lambda found: b" " * len(found[0]), _saved(book))
    with closing(PdfDocument(blanked)) as book:
        for number, recipe in recipes.items():
            book.new_attachment(ATTACHMENT.format(number)).set_data(recipe.encode())
        return _saved(book)


def _paste(book: Any, deck: Any, pasted: Pasted) -> None:
    box = pasted.box
    with closing(PdfDocument.new()) as copy, closing(book[pasted.onto - 1]) as sheet:
        copy.import_pages(deck, [pasted.page.number - 1])
        with closing(copy[0]) as page:
            if _hides_words(page):
                picture = PdfImage.new(book)
                zoom = PHOTOGRAPH / max(page.get_size())
                picture.set_bitmap(page.render(zoom, draw_annots=False))
                size = 1, 1
            else:
                _drop_unused(page)
                picture = copy.page_as_xobject(0, book).as_pageobject()
                size = page.get_size()
        fitting = PdfMatrix().scale(box.width / size[0], box.height / size[1])
        picture.transform(fitting.translate(box.left, box.bottom))
        sheet.insert_obj(picture)
        sheet.gen_content()


def _drop_unused(page: Any) -> None:
    """Impress lists all the deck's pictures on each page. Once changed, PDFium lists its own."""
    raw.FPDFPage_InsertObject(page, raw.FPDFPageObj_CreateNewPath(0, 0))
    page.gen_content()


def _hides_words(page: Any) -> bool:
    """As when the half with the speaker's notes has been cropped off."""
    left, bottom, right, top = page.get_bbox()
    with closing(page.get_textpage()) as text:
        runs = map(text.get_rect, range(text.count_rects()))
        return any(x0 > right or x1 < left or y0 > top or y1 < bottom for x0, y0, x1, y1 in runs)


def _saved(book: Any) -> bytes:
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
