"""SVG and PDF, with real text and lines, and the recipe in their metadata. Slow to import."""

from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import BinaryIO

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from sandbox.devices import fonts, lettering
from sandbox.devices.drawing import Drawing
from sandbox.devices.plotter import Plotter
from sandbox.formats.embedded import pdf_keywords

POINTS = 0.5  # of a page, for each pixel: 1080p makes the usual slide of 13⅓ by 7½ inches
MAKER = "Paper Bag"
SETTINGS = {
    "pdf.use14corefonts": False,
    "savefig.bbox": "standard",
    "svg.fonttype": "none",
    "svg.hashsalt": MAKER,  # so that the same figure makes the same file
    "svg.image_inline": True,
}

_writing = Lock()  # matplotlib's settings are global


class _Items(Artist):
    def __init__(self, drawing: Drawing, points: float) -> None:
        super().__init__()
        self._drawing = drawing
        self._points = points

    def draw(self, renderer: RendererBase) -> None:
        Plotter.on(renderer, self._drawing.size, self._points).plot(self._drawing)


def _figure(drawing: Drawing, points: float = POINTS) -> Figure:
    width, height = (side * points / 72 for side in drawing.size)
    figure = Figure((width, height), frameon=False)
    figure.add_artist(_Items(drawing, points))
    return figure


def _borrows_a_font(drawing: Drawing) -> bool:
    words = drawing.words()
    return bool(lettering.unsupported_characters(words)) and len(fonts.families(words)) > 1


def write_svg(path: Path, drawing: Drawing, recipe: str = "") -> None:
    metadata = {"Creator": MAKER, "Date": None, "Description": recipe or None}
    with _writing, matplotlib.rc_context(SETTINGS):  # type: ignore[arg-type]
        _figure(drawing).savefig(path, format="svg", metadata=metadata)


def write_pdf(
    path: Path | BinaryIO,
    pages: Iterable[Drawing],
    recipe: str = "",
    title: str = "",
    points: float = POINTS,
) -> None:
    """Each page may have its own size. With a recipe the file opens as a run, not as a deck."""
    metadata = {
        "Creator": MAKER,
        "CreationDate": None,
        "Title": title,
        "Keywords": pdf_keywords(recipe),
    }
    drawings = list(pages)
    # Publishers ask for TrueType (42), but a font that is not ours may not be of that kind.
    fonttype = 3 if any(map(_borrows_a_font, drawings)) else 42
    with (
        _writing,
        matplotlib.rc_context(SETTINGS | {"pdf.fonttype": fonttype}),  # type: ignore[arg-type]
        PdfPages(path, metadata=metadata) as book,
    ):
        for drawing in drawings:
            book.savefig(_figure(drawing, points))


def write_vectors(path: Path, kind: str, drawing: Drawing, recipe: str) -> None:
    if kind == ".svg":
        write_svg(path, drawing, recipe)
    else:
        write_pdf(path, [drawing], recipe)
