"""The runs that are attached to a handout."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.decks import PDFIUM
from sandbox.formats.recipes import read_recipe
from sandbox.formats.scene_files import SceneFileError

ATTACHMENT = "paperbag-page-{}.json"


def with_attached_runs(lecture: Lecture, scenes: Registry, wanted: int) -> Lecture:
    """A handout's pages made live. Only the `wanted` one has to find the files that it needs."""
    path = lecture.files[0]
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
        with PDFIUM, closing(PdfDocument(path)) as book:
            files = map(book.get_attachment, range(book.count_attachments()))
            return {
                numbers[file.get_name()]: bytes(file.get_data()).decode(errors="replace")
                for file in files
                if file.get_name() in numbers
            }
    except PdfiumError as error:
        raise InputError(f"{path.name} has a damaged attachment.") from error
