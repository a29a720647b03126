"""SVG and PDF, with real text and lines, and the recipe in their metadata. Slow to import."""

from collections.abc import Iterable
from pathlib import Path
from threading import Lock

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from sandbox.formats.embedded import pdf_keywords
from sandbox.paint.drawing import Drawing
from sandbox.paint.plotter import POINTS, Plotter

MAKER = "Paper Bag"
SETTINGS = {
    "pdf.fonttype": 42,  # TrueType, which publishers ask for
    "pdf.use14corefonts": False,
    "savefig.bbox": "standard",
    "svg.fonttype": "none",
    "svg.hashsalt": MAKER,  # so that the same figure makes the same file
    "svg.image_inline": True,
}

_writing = Lock()  # matplotlib's settings are global


class _Items(Artist):
    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self._drawing = drawing

    def draw(self, renderer: RendererBase) -> None:
        plotter = Plotter(renderer, self._drawing.size)
        for clip, item in self._drawing.items:
            plotter.plot(clip, item)


def _figure(drawing: Drawing) -> Figure:
    width, height = (side * POINTS / 72 for side in drawing.size)
    figure = Figure((width, height), frameon=False)
    figure.add_artist(_Items(drawing))
    return figure


def write_svg(path: Path, drawing: Drawing, recipe: str = "") -> None:
    metadata = {"Creator": MAKER, "Date": None, "Description": recipe or None}
    with _writing, matplotlib.rc_context(SETTINGS):  # type: ignore[arg-type]
        _figure(drawing).savefig(path, format="svg", metadata=metadata)


def write_pdf(path: Path, pages: Iterable[Drawing], recipe: str = "", title: str = "") -> None:
    """Each page may have its own size. With a recipe the file opens as a run, not as a deck."""
    metadata = {
        "Creator": MAKER,
        "CreationDate": None,
        "Title": title,
        "Keywords": pdf_keywords(recipe),
    }
    with (
        _writing,
        matplotlib.rc_context(SETTINGS),  # type: ignore[arg-type]
        PdfPages(path, metadata=metadata) as book,
    ):
        for drawing in pages:
            book.savefig(_figure(drawing))


def write_vectors(path: Path, kind: str, drawing: Drawing, recipe: str) -> None:
    if kind == ".svg":
        write_svg(path, drawing, recipe)
    else:
        write_pdf(path, [drawing], recipe)
