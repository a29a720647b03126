"""Finds a page again by its text, after its deck has been exported with pages added or moved."""

import zlib
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from sandbox.formats.decks import DeckPage

LONGEST = 300  # characters of a page's text that are kept
LEAST_SIMILARITY = 0.6
PICTURE = "picture:"


class PageReference(NamedTuple):
    number: int  # that the page had
    text: str


class PageMatch(NamedTuple):
    number: int
    exact: bool


def page_text(page: DeckPage) -> str:
    """A checksum stands for whatever is left out, and for the picture of a page with no text."""
    text = " ".join(word for line in page.lines for word in line.text.split())
    if len(text) > LONGEST:
        return f"{text[:LONGEST]} {zlib.crc32(text.encode(errors='replace')):08x}"
    return text or _picture_checksum(page)


@lru_cache(maxsize=256)
def _picture_checksum(page: DeckPage) -> str:
    coarse = page.pixels(16, 12) // 64
    return f"{PICTURE}{zlib.crc32(coarse.tobytes()):08x}"


def match_pages(
    references: Mapping[int, PageReference], pages: Sequence[DeckPage]
) -> dict[int, PageMatch]:
    """Each reference gets a page of its own, or is left out. Exact matches come first."""
    pictures = any(reference.text.startswith(PICTURE) for reference in references.values())
    texts = {page.number: page_text(page) for page in pages if page.lines or pictures}
    matches: dict[int, PageMatch] = {}
    shift = 0  # of the page before, which tells apart pages that have the same text
    for key, reference in sorted(references.items(), key=lambda item: item[1].number):
        same = [number for number, text in texts.items() if text == reference.text]
        if same:
            expected = reference.number + shift
            number = min((abs(number - expected), number) for number in same)[1]
            matches[key] = PageMatch(number, exact=True)
            shift = number - reference.number
            del texts[number]
    candidates = sorted(
        (-_similarity(reference.text, text), abs(number - reference.number), key, number)
        for key, reference in references.items()
        if key not in matches
        for number, text in texts.items()
    )
    for score, _, key, number in candidates:
        if -score >= LEAST_SIMILARITY and key not in matches and number in texts:
            matches[key] = PageMatch(number, exact=False)
            del texts[number]
    return matches


def _similarity(first: str, second: str) -> float:
    return SequenceMatcher(None, first[:LONGEST].split(), second[:LONGEST].split()).ratio()
