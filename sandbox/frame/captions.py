"""The words above a viewport: the title, and a cue's caption and choices."""

from collections.abc import Sequence

from sandbox.core.canvas import LARGE, SMALL, Colour
from sandbox.core.geometry import Box
from sandbox.frame.choices import ROW_HEIGHT, draw_choices
from sandbox.frame.layout import is_portrait
from sandbox.frame.prose import height_of, largest_size
from sandbox.paint.page import Page
from sandbox.player.frame import Slide

TALLEST_CAPTION = 156  # four lines
GAP = 16
CHANGED_RUN = "As scripted: "


def title_size(page: Page, title: str, width: float) -> float:
    if page.measure(title, 44, bold=True) <= width * 0.8:
        return 44
    return largest_size(40, lambda size: page.measure(title, size, bold=True) <= width * 0.8)


def draw_header(
    page: Page, box: Box, title: str, idea: str = "", offers: Sequence[tuple[str, str]] = ()
) -> None:
    size = title_size(page, title, box.width)
    name, rest = box.cut_left(min(page.measure(title, size, bold=True), box.width * 0.8), gap=28)
    page.text(title, name.at(0, 0.52), size, anchor="left", bold=True, fit=name.width + 1)
    for key, main_view in reversed(offers):
        words = f"{key.upper()} {main_view}"
        width = page.measure(words, SMALL)
        if rest.width - width - 34 > page.measure(idea, 26):
            place, rest = rest.cut_right(width, gap=34)
            page.text(words, place.at(1, 0.44), SMALL, "muted", anchor="right")
    if is_portrait(page.box) and page.measure(idea, SMALL) > rest.width:
        return
    page.text(idea, rest.at(0, 0.45), 26, "muted", anchor="left", fit=rest.width)


def caption_size(page: Page, slide: Slide, width: float) -> float:
    return largest_size(
        LARGE, lambda size: _caption_height(page, slide, width, size) <= TALLEST_CAPTION
    )


def _caption_height(page: Page, slide: Slide, width: float, size: float) -> float:
    captions = _marked(slide, slide.caption), *slide.captions
    return max(height_of(page, caption, width, size, maths=True) for caption in captions)


def _marked(slide: Slide, caption: str) -> str:
    return CHANGED_RUN + caption if slide.modified and caption else caption


def words_height(page: Page, slide: Slide, width: float) -> float:
    caption = _caption_height(page, slide, width, caption_size(page, slide, width))
    parts = min(caption, TALLEST_CAPTION), ROW_HEIGHT if slide.choices else 0
    return sum(part + GAP for part in parts if part)


def draw_words(page: Page, box: Box, slide: Slide) -> None:
    box = box.trim(bottom=GAP)
    if slide.choices:
        row, box = box.cut_bottom(ROW_HEIGHT, gap=GAP)
        draw_choices(page, row.columns(*[1] * len(slide.choices), gap=16), slide, LARGE)
    if slide.caption:
        size = caption_size(page, slide, box.width)
        colour: Colour = "muted" if slide.modified else "blue"
        page.paragraph(_marked(slide, slide.caption), box, size, colour, maths=True)
