"""What a deck shows, what it keeps private, and how its pages are grouped and named."""

import json
import shutil

import pypdfium2
import pytest
from pptx import Presentation

from sandbox.formats.decks import NotesSideError, read_deck
from sandbox.formats.lectures import read_lecture
from scenes import SCENES
from tests.support.decks import DECKS, PICTURE, write_deck

THREE = ["Selection", "Crossover", "Mutation"]
MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
ANSWER = "BT /F 24 Tf 100 200 Td (SECRET) Tj ET"


def shows(page, colour):
    return bool((page.pixels(160, 90) == colour).all(axis=2).any())


def text_of(page):
    return " ".join(line.text for line in page.lines)


def notes_of(path):
    return [cue.notes for cue in read_lecture(path, SCENES).cues]


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        *((name, THREE) for name in ("hidden", "navigation", "notes-half")),
        ("titles", ["Hill climbing", "Plateaus", "Restarts"]),
    ],
)
def test_pages_have_their_titles_and_nothing_private(name, titles):
    pages = read_deck(DECKS / f"{name}.pdf", "right").pages
    assert [page.title for page in pages] == titles
    assert not any("SECRET" in text_of(page) or shows(page, MAGENTA) for page in pages)
    assert not any("Module 12" in text_of(page) or "Evidence" in text_of(page) for page in pages)


@pytest.mark.parametrize(
    ("drawing", "seen"),
    [
        (ANSWER, "SECRET"),
        (f"{ANSWER} 0 g 90 190 200 40 re f", ""),
        (
            f"{ANSWER} 1 g 90 190 200 40 re f 0 g BT /F 24 Tf 101 201 Td (Guess it) Tj ET",
            "Guess it",
        ),
        (f"{ANSWER} 0 g 147 190 200 40 re f", "SEC"),
        (f"0 0 50 50 re W n {ANSWER}", ""),
        (f"1 g {ANSWER}", ""),
        (f"3 Tr {ANSWER}", ""),
    ],
    ids=["shown", "covered", "typed over", "half covered", "clipped", "white", "invisible"],
)
def test_text_counts_only_where_it_is_seen(tmp_path, drawing, seen):
    [page] = read_deck(write_deck(tmp_path / "d.pdf", [("Title",)], drawing=drawing)).pages
    assert text_of(page) == f"Title {seen}".strip()


def test_boxes_and_widgets_are_drawn_but_sticky_notes_are_not():
    assert shows(read_deck(DECKS / "hidden.pdf").pages[2], CYAN)
    red, _, blue = read_deck(DECKS / "annotations.pdf").pages[0].pixels(160, 90)[35, 50]
    assert blue > 200 > red
    pixels = read_deck(DECKS / "notes.pdf").pages[0].pixels(160, 90)
    assert (pixels.max(axis=2) == pixels.min(axis=2)).all()


def test_a_double_width_deck_needs_its_side(tmp_path):
    path = shutil.copy(DECKS / "notes-half.pdf", tmp_path)
    with pytest.raises(NotesSideError, match="--notes right"):
        read_deck(DECKS / "notes-half.pdf")
    (lecture := tmp_path / "week.toml").write_text(
        'format = 3\ndeck = "notes-half.pdf"\nnotes_side = "right"\n[[cue]]\npages = 2'
    )
    [cue] = read_lecture(lecture, SCENES).cues
    assert "SECRET" in cue.notes and shows(cue.notes_page, MAGENTA) and shows(cue.page, CYAN)
    assert shows(read_deck(tmp_path / path, "left").pages[0], MAGENTA)
    assert read_deck(tmp_path / path, "none").pages[0].aspect == pytest.approx(32 / 9, 0.01)


def test_upright_pages_after_the_slides_are_their_notes(tmp_path):
    deck = pypdfium2.PdfDocument(write_deck(tmp_path / "a.pdf", [("One",), ("Two",)]))
    notes = write_deck(tmp_path / "b.pdf", [("Say this",), ("Say that",)], "/CropBox[0 0 300 450]")
    deck.import_pages(pypdfium2.PdfDocument(notes))
    deck.save(tmp_path / "d.pdf")
    assert notes_of(tmp_path / "d.pdf") == ["Say this", "Say that"]


def test_sticky_notes_are_notes():
    assert notes_of(DECKS / "notes.pdf")[1] == "Mention takeover time."


@pytest.mark.parametrize(
    "text",
    ["[notes]\n### 2\nSay this\n", json.dumps({"pages": [{"idx": 4, "note": "Say this"}]})],
)
def test_pdfpc_notes_go_to_every_build_of_their_slide(tmp_path, text):
    shutil.copy(DECKS / "builds.pdf", tmp_path)
    (tmp_path / "builds.pdfpc").write_text(text)
    assert notes_of(tmp_path / "builds.pdf") == [""] * 4 + ["Say this"] * 3 + [""]


def test_powerpoint_notes_skip_hidden_slides_and_are_never_guessed(tmp_path):
    show = Presentation()
    for text in "first", "hidden", "last":
        slide = show.slides.add_slide(show.slide_layouts[6])
        slide.notes_slide.notes_text_frame.text = text
        slide.element.set("show", str(int(text != "hidden")))
    show.save(tmp_path / "d.pptx")
    path = tmp_path / "d.pdf"
    assert notes_of(write_deck(path, [("A",), ("B",)])) == ["first", "last"]
    lecture = read_lecture(write_deck(path, [("A",)]), SCENES)
    assert not lecture.cues[0].notes and "has 2 slides" in lecture.warnings[0]
    (tmp_path / "d.pptx").write_bytes(b"PK")
    assert "damaged" in read_lecture(path, SCENES).warnings[0]


def test_builds_are_one_slide_with_or_without_labels(tmp_path):
    assert read_lecture(DECKS / "builds.pdf", SCENES).slide_starts() == [0, 4, 7]
    unlabelled = pypdfium2.PdfDocument.new()
    unlabelled.import_pages(pypdfium2.PdfDocument(DECKS / "builds.pdf"), [0, 1, 2, 0, 4, 5])
    unlabelled.save(tmp_path / "d.pdf")
    assert read_lecture(tmp_path / "d.pdf", SCENES).slide_starts() == [0, 3, 4]


def test_a_link_is_live_only_where_its_picture_is_shown(tmp_path):
    cues = read_lecture(DECKS / "overlays.pdf", SCENES).cues
    mutations = [cue.recipe and cue.recipe.runs[0].params.mutation for cue in cues]
    assert mutations == [None, 0.1, 0.1, 0.1, 0]
    over_nothing = write_deck(tmp_path / "d.pdf", [("A", ("paperbag:nim", PICTURE))] * 2)
    assert read_lecture(over_nothing, SCENES).summary().endswith("2 of 2.")


def test_bookmarks_are_sections():
    cues = read_lecture(DECKS / "navigation.pdf", SCENES).cues
    assert [cue.section for cue in cues] == ["Ideas", "Evidence", "Summary"]
