"""A deck's pages as cues. A `paperbag:` link makes its page live."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.formats.cues import Cue
from sandbox.formats.decks import MOST_PAGES, Deck, DeckPage, read_pages
from sandbox.formats.links import is_link, read_link
from sandbox.formats.scene_cues import naming, scene_cue

LEAST_INSET = 0.25  # of the page, each way: under a smaller link, a scene could not be seen
SPAN = re.compile(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?")


def page_numbers(pages: object, deck: Deck) -> list[int]:
    """From 3, "3-7" or "1, 3-7"."""
    numbers: list[int] = []
    for part in str(pages).split(",")[:MOST_PAGES]:
        span = SPAN.fullmatch(part)
        if not span:
            raise InputError(f'pages must be like "3-7" or "1, 4-6", not {pages!r:.40}.')
        first = int(span[1])
        last = int(span[2] or first)
        if not 1 <= first <= last <= deck.length:
            raise InputError(f"{deck.name} has pages 1 to {deck.length}, not {part.strip()}.")
        numbers += range(first, last + 1)
    if len(numbers) > MOST_PAGES:
        raise InputError(f"That is more than {MOST_PAGES:,} pages.")
    return numbers


def page_cues(deck: Deck, numbers: Sequence[int], folder: Path, scenes: Registry) -> list[Cue]:
    cues = []
    for page in read_pages(deck, numbers):
        origin = f"{deck.name}, page {page.number}"
        with naming(origin):
            cues.append(replace(_page_cue(page, folder, scenes), origin=origin))
    return cues


def _page_cue(page: DeckPage, folder: Path, scenes: Registry) -> Cue:
    links = [link for link in page.links if is_link(link.address)]
    if not links:
        return Cue(title=page.heading, page=page)
    if len({link.address for link in links}) > 1:
        raise InputError("It has two different paperbag: links, and a page can run only one.")
    address, box = max(links, key=lambda link: link.box.width * link.box.height)
    cue = scene_cue(read_link(address, folder, scenes), folder, scenes)
    inset = box if min(box.width, box.height) >= LEAST_INSET else None
    return replace(cue, title=cue.title or page.heading, page=page, inset=inset)
