"""Finishes a handout: pastes in pictures of the deck's pages, and attaches its runs.

A page is never copied as PDF, since that would bring along whatever it crops, covers or hides.
"""

import io
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from PIL import Image
from pypdfium2 import PdfBitmap, PdfDocument, PdfImage, PdfMatrix

from sandbox.core.geometry import Box
from sandbox.formats.decks import PDFIUM, DeckPage
from sandbox.formats.handouts import ATTACHMENT

DOTS_PER_POINT = 250 / 72
FLAT_COLOURS = 4000  # a page with more is stored as a photograph


class DeckPicture(NamedTuple):
    page: DeckPage
    onto: int  # the page, from 1
    box: Box  # in that page's points


def finish_handout(
    drawn: bytes, pasted: Sequence[DeckPicture], recipes: Mapping[int, str]
) -> bytes:
    """The PDF with those pages pasted in, and the recipe of each live page attached."""
    with closing(PdfDocument(drawn)) as book:
        for page, onto, box in pasted:
            size = (max(1, round(side * DOTS_PER_POINT)) for side in (box.width, box.height))
            image = Image.fromarray(page.pixels(*size))
            with PDFIUM:
                _paste(book, image, onto, box)
        for number, recipe in recipes.items():
            book.new_attachment(ATTACHMENT.format(number)).set_data(recipe.encode())
        book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _paste(book: Any, image: Image.Image, onto: int, box: Box) -> None:
    picture = PdfImage.new(book)
    if image.getcolors(FLAT_COLOURS):
        picture.set_bitmap(PdfBitmap.from_pil(image))
    else:
        image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
        picture.load_jpeg(jpeg, inline=True)
    picture.set_matrix(PdfMatrix().scale(box.width, box.height).translate(box.left, box.bottom))
    with closing(book[onto - 1]) as paper:
        paper.insert_obj(picture)
        paper.gen_content()
