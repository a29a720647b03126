"""A lecturer's own slides, as a PDF. No script in one is run, and no address is opened."""

from sandbox.formats.decks.page import Deck, DeckPage, Link, Notes, TextLine
from sandbox.formats.decks.pdf import PDFIUM
from sandbox.formats.decks.reader import MOST_PAGES, NOTES_SIDES, NotesSideError, read_deck

__all__ = [
    "MOST_PAGES",
    "NOTES_SIDES",
    "PDFIUM",
    "Deck",
    "DeckPage",
    "Link",
    "Notes",
    "NotesSideError",
    "TextLine",
    "read_deck",
]
