"""The speaker's notes, from sticky notes in the PDF and from files beside it."""

import ctypes
import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sandbox.core.errors import InputError
from sandbox.formats.decks.pdf import annotations
from sandbox.formats.files import check_unpacked_size, decode, read_source

LARGEST_PPTX = 512 << 20


def sticky_notes(page: Any) -> str:
    from pypdfium2 import raw

    texts = []
    for annotation in annotations(page, raw.FPDF_ANNOT_TEXT):
        length = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
        buffer = (raw.FPDF_WCHAR * (length // 2))()
        raw.FPDFAnnot_GetStringValue(annotation, b"Contents", buffer, ctypes.c_ulong(length))
        texts += bytes(buffer)[:-2].decode("utf-16-le", "replace").splitlines()
    return "\n".join(texts)


def notes_files(deck: Path) -> tuple[Path, ...]:
    return deck.with_suffix(".pdfpc"), deck.with_suffix(".pptx")


def read_notes_file(path: Path, slides: Sequence[int]) -> list[str]:
    """The notes for each page. `slides` has the number of each page's slide, from 1."""
    return (_from_pptx if path.suffix == ".pptx" else _from_pdfpc)(path, slides)


def _from_pdfpc(path: Path, slides: Sequence[int]) -> list[str]:
    """pdfpc writes JSON, which counts pages. Its older versions counted slides."""
    text = decode(read_source(path))
    if not text.lstrip().startswith("{"):
        parts = re.split(r"^### *(\d{1,9}) *$", text.partition("[notes]")[2], flags=re.MULTILINE)
        by_slide = dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))
        return [by_slide.get(slide, "") for slide in slides]
    try:
        pages = json.loads(text).get("pages", [])
        by_page = {page["idx"]: str(page.get("note") or "") for page in pages}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path.name} is damaged.") from error
    return [by_page.get(index, "") for index in range(len(slides))]


def _from_pptx(path: Path, slides: Sequence[int]) -> list[str]:
    """A PDF usually leaves out the hidden slides, and may have a page for each build."""
    from pptx import Presentation

    data = read_source(path, LARGEST_PPTX).data
    try:
        check_unpacked_size(data, path.name, 2 * LARGEST_PPTX)
        every = [
            (_pptx_notes(slide), slide.element.get("show") not in ("0", "false"))
            for slide in Presentation(io.BytesIO(data)).slides
        ]
    except InputError:
        raise
    except Exception as error:  # zip and XML fail in many ways
        raise InputError(f"{path.name} is damaged, or has a password.") from error
    shown = [notes for notes, is_shown in every if is_shown]
    for notes in shown, [notes for notes, _ in every]:
        if len(notes) == len(slides):
            return notes
    if len(shown) == slides[-1]:
        return [shown[slide - 1] for slide in slides]
    raise InputError(
        f"{path.name} has {len(shown)} slides, but the PDF has {len(slides)} pages. "
        "Export the PDF again."
    )


def _pptx_notes(slide: Any) -> str:
    frame = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    return frame.text.replace("\v", "\n") if frame else ""
