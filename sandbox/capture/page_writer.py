"""Pages of A4, filled from the top down. What does not fit goes on to the next page."""

from collections.abc import Sequence

from sandbox.core.canvas import Anchor, Colour
from sandbox.core.geometry import Box
from sandbox.devices.drawing import Drawing
from sandbox.formats.decks import DeckPage
from sandbox.formats.handout_pdf import DeckPicture
from sandbox.frame.prose import TALLEST
from sandbox.paint import fitting, scripts
from sandbox.paint.device import Style
from sandbox.paint.page import Page
from sandbox.paint.theme import THEMES

SHARPNESS = 4  # pixels in a point of the layout, since type is measured in whole pixels
WIDTH = 595.25  # a printer's points
HEIGHT = 842
MARGIN = 42
BODY = 11
SMALL = 8.5
GAP = 10
RULING = 24
BESIDE = 130  # the least width of the lines beside a slide


class PageWriter:
    def __init__(self, title: str) -> None:
        self.papers: list[Drawing] = []
        self.pasted: list[DeckPicture] = []
        self._title = title
        self._section = ""

    @property
    def width(self) -> float:
        return WIDTH - 2 * MARGIN

    @property
    def room(self) -> float:
        return self._rest.height

    def turn(self, section: str) -> None:
        self.papers.append(Drawing((round(WIDTH * SHARPNESS), HEIGHT * SHARPNESS)))
        self.page = Page.on(self.papers[-1], THEMES["print"], SHARPNESS)
        self._section = section
        self._foot, self._rest = self.page.box.inset(MARGIN, 30).trim(top=14).cut_bottom(20, gap=12)

    def finish_page(self) -> None:
        """The foot comes last in the file, so that a page's first words are its title."""
        page = self.page
        foot = self._foot
        words = "  ·  ".join(filter(None, [self._title, self._section]))
        page.line([foot.at(0, 1), foot.at(1, 1)], "kraft", 0.75)
        page.text(words, foot.at(0, 0.4), SMALL, "muted", anchor="left", fit=foot.width - 40)
        page.text(str(len(self.papers)), foot.at(1, 0.4), BODY, anchor="right", bold=True)

    def take(self, height: float, gap: float = 0) -> Box:
        if height > self.room:
            self.finish_page()
            self.turn(self._section)
        box, self._rest = self._rest.cut_top(height, gap=min(gap, self.room - height))
        return box

    def write(
        self,
        words: str,
        size: float = BODY,
        colour: Colour = "ink",
        *,
        bold: bool = False,
        maths: bool = False,
        label: str = "",
        gap: float = GAP,
    ) -> None:
        """A paragraph, with any `label` hanging before it."""
        if not words:
            return
        indent = 2.2 * size if label else 0
        lines, style = self._wrap(words, Style(round(size * SHARPNESS), bold, maths), indent)
        for number, line in enumerate(lines):
            last = number == len(lines) - 1
            row = self.take(self._line_height(line, style), gap if last else 0)
            backward = scripts.right_to_left(line, maths)
            anchor: Anchor = "right" if backward else "left"
            start = row.at(int(backward), 0.5)
            if number == 0:
                self.page.text(label, start, size, "blue", anchor=anchor, bold=True)
            self.page.text(
                line,
                start,
                style.size / SHARPNESS,
                colour,
                anchor=anchor,
                bold=bold,
                offset=(-indent if backward else indent, 0),
                maths=maths,
            )

    def height_of(
        self, words: str, size: float = BODY, *, bold: bool = False, maths: bool = False
    ) -> float:
        """The room that `write` would take, with its gap."""
        if not words:
            return 0
        lines, style = self._wrap(words, Style(round(size * SHARPNESS), bold, maths), 0)
        return sum(self._line_height(line, style) for line in lines) + GAP

    def _wrap(self, words: str, style: Style, indent: float) -> tuple[Sequence[str], Style]:
        room = int((self.width - indent) * SHARPNESS)
        return fitting.wrap(self.page.device.measure, words, style, room, TALLEST * len(words))

    def _line_height(self, line: str, style: Style) -> float:
        return fitting.line_height(self.page.device.measure, line, style) / SHARPNESS + 1

    def show(
        self,
        picture: Drawing | DeckPage,
        tallest: float,
        *,
        text_of: DeckPage | None = None,
        with_lines: bool = False,
    ) -> None:
        """Framed, and as wide as the text unless that would make it too tall.

        A drawing of a deck's page gets the `text_of` that page. `with_lines` for notes beside it.
        """
        aspect = picture.aspect
        height = min((self.width - BESIDE * with_lines) / aspect, tallest)
        row = self.take(height, GAP + 2)
        box = Box.centred(row.centre, height * aspect, height)
        if with_lines:
            box, lines = row.cut_left(box.width, gap=GAP)
            for y in range(0, int(height) - GAP, RULING):
                self.page.line(
                    [(lines.left, row.bottom + y), (lines.right, row.bottom + y)], "rule", 0.4
                )
        if isinstance(picture, Drawing):
            if text_of:
                self._write_under(text_of, box)
            corner = box.left * SHARPNESS, (HEIGHT - box.top) * SHARPNESS
            self.papers[-1].inset(picture, corner, height * SHARPNESS / picture.size[1])
        else:
            self._write_under(picture, box)
            self.pasted.append(DeckPicture(picture, len(self.papers), box))
        self.page.rect(box.inset(-0.75), None, outline="ghost", width=0.75)

    def _write_under(self, picture: DeckPage, box: Box) -> None:
        """The picture will cover these words, which are there to be searched and read aloud."""
        page = self.page.clipped(box)
        for text, place, size in picture.lines:
            natural = max(page.measure(text, BODY), 1)
            fitted = min(size * box.height, BODY * place.width * box.width / natural)
            page.text(text, box.at(*place.at(0, 0.5)), fitted, anchor="left")

    def rule(self) -> None:
        """What is left of the page is for the student's own notes."""
        while self.room >= RULING:
            row = self.take(RULING)
            self.page.line([row.at(0, 0), row.at(1, 0)], "rule", 0.4)
