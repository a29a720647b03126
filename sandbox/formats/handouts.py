"""What a handout holds besides its drawn pages: a deck's own pages, and the runs, attached."""

import io
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.core.scene import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.decks import DeckPage
from sandbox.formats.recipes import read_recipe
from sandbox.formats.scene_files import SceneFileError

ATTACHMENT = "paperbag-page-{}.json"
# Where TeX and drawing programs note the file that a figure came from.
PROVENANCE = re.compile(
    rb"/(?:PTEX\.\w+|Metadata|PieceInfo|Private) ?(?:\d+ 0 R|\((?:\\.|[^\\)])*\)|<[0-9A-F]+>)"
)


class Pasted(NamedTuple):
    page: DeckPage
    onto: int  # the handout's page, from 1
    box: Box  # in that page's points


def bound(drawn: bytes, pasted: Sequence[Pasted], recipes: Mapping[int, str]) -> bytes:
    """The PDF with those pages pasted in, and the recipe of each live page attached."""
    from pypdfium2 import PdfDocument

    with closing(PdfDocument(drawn)) as book:
        for deck in {each.page.deck for each in pasted}:
            with closing(PdfDocument(deck.data)) as slides:
                for each in pasted:
                    if each.page.deck is deck:
                        _paste(slides, book, each)
        # Blanks keep the offsets right, and the next save drops what nothing refers to.
        blanked = PROVENANCE.sub(lambda found: b" " * len(found[0]), _saved(book))
    with closing(PdfDocument(blanked)) as book:
        for number, recipe in recipes.items():
            book.new_attachment(ATTACHMENT.format(number)).set_data(recipe.encode())
        return _saved(book)


def _paste(slides: Any, book: Any, pasted: Pasted) -> None:
    from pypdfium2 import PdfMatrix

    index = pasted.page.number - 1
    box = pasted.box
    zoom = box.width / slides.get_page_size(index)[0]
    with (
        closing(slides.page_as_xobject(index, book)) as form,
        closing(book[pasted.onto - 1]) as page,
    ):
        picture = form.as_pageobject()
        picture.transform(PdfMatrix().scale(zoom, zoom).translate(box.left, box.bottom))
        page.insert_obj(picture)
        page.gen_content()


def _saved(book: Any) -> bytes:
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def with_attached_runs(lecture: Lecture, scenes: Registry, wanted: int) -> Lecture:
    """A handout's pages made live. Only the `wanted` one has to find the files that it needs."""
    path = lecture.files[0]
    if path.suffix.lower() != ".pdf":
        return lecture
    cues = list(lecture.cues)
    for number, text in _attached(path, len(cues)).items():
        try:
            cues[number - 1] = replace(cues[number - 1], recipe=read_recipe(text, path, scenes))
        except InputError as error:
            if isinstance(error, SceneFileError):
                error.add_note(f"If you trust it, add --scene {error.path}")
            if number == wanted:
                raise
    return replace(lecture, cues=tuple(cues))


def _attached(path: Path, pages: int) -> dict[int, str]:
    from pypdfium2 import PdfDocument, PdfiumError

    numbers = {ATTACHMENT.format(number): number for number in range(1, pages + 1)}
    try:
        with closing(PdfDocument(path)) as book:
            files = map(book.get_attachment, range(book.count_attachments()))
            return {
                numbers[file.get_name()]: bytes(file.get_data()).decode(errors="replace")
                for file in files
                if file.get_name() in numbers
            }
    except PdfiumError as error:
        raise InputError(f"{path.name} has a damaged attachment.") from error
