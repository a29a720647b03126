"""Opening and rendering PDF pages with PDFium, which is imported only when it is needed."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import numpy as np

from sandbox.core.arrays import Array, Floats
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box

PDFIUM = Lock()  # it is not thread-safe, even across documents
WHOLE_PAGE = Box(0, 0, 1, 1)
GRID = 100_000  # PDFium gives places on a page only as whole pixels


@dataclass(frozen=True, eq=False)
class PdfFile:
    name: str
    data: bytes = field(repr=False)


@contextmanager
def open_document(file: PdfFile) -> Iterator[Any]:
    """Opening costs little, and a document left open would be closed by any thread at all."""
    from pypdfium2 import PdfDocument, PdfiumError, raw

    with PDFIUM:
        try:
            document = PdfDocument(file.data)
        except PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(
                    f"{file.name} has a password. Export it again without one."
                ) from error
            raise InputError(f"{file.name} is damaged, empty or not a PDF.") from error
        document.init_forms()
        if document.formenv:
            raw.FPDF_RemoveFormFieldHighlight(document.formenv)
    try:
        yield document
    finally:
        with PDFIUM:
            document.close()


@contextmanager
def open_page(document: Any, file: PdfFile, number: int) -> Iterator[Any]:
    """The lock is held for one page at a time, so that reading a deck never delays showing it."""
    from pypdfium2 import PdfiumError

    try:
        with PDFIUM, closing(document[number - 1]) as page:
            yield page
    except PdfiumError as error:
        raise InputError(f"{file.name}, page {number}: The page is damaged.") from error


def annotations(page: Any, *subtypes: int) -> Iterator[Any]:
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if raw.FPDFAnnot_GetSubtype(annotation) in subtypes:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def render(page: Any, crop: Box, width: int, height: int) -> Array:
    """That part of the page as (height, width, RGB), without sticky notes or links' borders."""
    from pypdfium2 import PdfBitmap, raw

    hidden = raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_LINK
    for annotation in annotations(page, *hidden, raw.FPDF_ANNOT_FILEATTACHMENT):
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
    whole_width = round(width / crop.width)
    place = -round(whole_width * crop.left), 0, whole_width, height
    with closing(PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, True)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(bitmap, page, *place, 0, flags)
        if page.formenv:
            raw.FPDF_FFLDraw(page.formenv, bitmap, page, *place, 0, flags)
        return np.array(bitmap.to_numpy())


def to_shares(page: Any, crop: Box, boxes: Floats) -> Floats:
    """Rows of left, bottom, right and top, from the PDF's units to shares of the part shown."""
    origin = _on_screen(page, 0, 0)
    axes = np.array([_on_screen(page, 1000, 0), _on_screen(page, 0, 1000)]) - origin
    corners = origin + boxes.reshape(-1, 2, 2) @ axes / 1000
    corners = (corners - (crop.left, 0)) / (crop.width, 1)
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


def _on_screen(page: Any, x: float, y: float) -> Floats:
    """Across and up the page as it is seen, which may be cropped or turned."""
    from pypdfium2 import raw

    across = ctypes.c_int()
    down = ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, x, y, across, down)
    return np.array([across.value / GRID, 1 - down.value / GRID])
