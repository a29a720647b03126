from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.formats.lectures import read_lecture
from sandbox.formats.links import read_link, write_link
from scenes import SCENES
from tests.support.decks import PICTURE, WORD, write_deck

STORED = Path(__file__).parents[1] / "stored/format-2"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}> >>/ID[<01><01>]"


def cues(folder, *pages, **extras):
    return read_lecture(write_deck(folder / "deck.pdf", pages, **extras), SCENES).cues


def test_links_survive_beamer_and_impress():
    _, cannon, ordinary, life = read_lecture(STORED / "beamer.pdf", SCENES).cues
    [run] = cannon.recipe.runs
    assert (run.seed, run.params.population, cannon.until) == (53, 20, 5)
    assert cannon.inset.width > 0.6 and life.inset is None and life.recipe.scene.name == "life"
    assert (ordinary.title, ordinary.recipe) == ("Roulette selection", None)
    assert read_lecture(STORED / "impress.pdf", SCENES).cues[1].recipe.runs[0].seed == 7


@pytest.mark.parametrize(
    ("extras", "inset"),
    [
        ("", (1 / 8, 1 / 9, 7 / 8, 38 / 45)),
        ("/Rotate 90", (1 / 9, 1 / 8, 38 / 45, 7 / 8)),
        ("/CropBox[100 50 800 450]", (0, 0, 6 / 7, 33 / 40)),
    ],
)
def test_a_link_is_where_it_is_seen(tmp_path, extras, inset):
    [cue] = cues(tmp_path, ("One", ("paperbag:nim", PICTURE)), page_extras=extras)
    assert cue.inset == pytest.approx(inset, abs=0.001)


def test_a_page_is_drawn_in_its_own_colours():
    pixels = read_lecture(STORED / "beamer.pdf", SCENES).cues[0].page.pixels(640, 360)
    red, _, blue = pixels[:50].reshape(-1, 3).min(axis=0)
    assert pixels.shape == (360, 640, 3) and blue > 150 > red


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("paperbag:canon", "Did you mean cannon"),
        ("paperbag:cannon?populaton=9", "Did you mean population"),
        ("paperbag:cannon?seed=x", "seed must be"),
        ("paperbag:cannon?until", "no value"),
        ("paperbag:cannon?seed=1&seed=2", "twice"),
        ("paperbag:cannon?compare=1", "compare.NAME"),
        ("paperbag:cannon?speed=nan", "speed must be"),
        ("paperbag:life?file=//server/share/a.rle", "from the deck's folder"),
    ],
)
def test_a_bad_link_names_its_page(tmp_path, address, cause):
    with pytest.raises(InputError, match=rf"deck\.pdf, page 2: .*{cause}"):
        cues(tmp_path, ("One",), ("Two", (address, WORD)))


def test_a_link_that_runs_over_two_lines_is_one_but_two_links_are_refused(tmp_path):
    assert cues(tmp_path, ("One", ("paperbag:nim", WORD), ("paperbag:nim", PICTURE)))[0].inset
    with pytest.raises(InputError, match="two different"):
        cues(tmp_path, ("One", ("paperbag:nim", WORD), ("paperbag:life", PICTURE)))


def test_a_locked_or_endless_deck_is_refused(tmp_path):
    with pytest.raises(InputError, match="has a password"):
        cues(tmp_path, ("One",), trailer_extras=LOCK)
    with pytest.raises(InputError, match="5,000 pages"):
        cues(tmp_path, *[("One",)] * 5000)


@given(st.integers(0, 900), st.integers(1, 60), st.binary(max_size=9))
def test_a_damaged_deck_shows_or_is_refused(tmp_path, at, length, noise):
    path = write_deck(tmp_path / "deck.pdf", [("One", ("paperbag:nim?seed=1", PICTURE)), ("Two",)])
    data = path.read_bytes()
    path.write_bytes(data[:at] + noise + data[at + length :])
    with suppress(InputError):
        assert all(cue.page.pixels(16, 9).size for cue in read_lecture(path, SCENES).cues)


@pytest.mark.parametrize(
    ("pages", "numbers"), [("2", [2]), ('"3, 1–2"', [3, 1, 2]), ('"2-4"', None)]
)
def test_a_lecture_takes_the_pages_that_it_names(tmp_path, pages, numbers):
    write_deck(tmp_path / "deck.pdf", [("One",)] * 3)
    (path := tmp_path / "a.toml").write_text(
        f'format=2\ndeck="deck.pdf"\n[[cue]]\npages={pages}', "utf-8"
    )
    if numbers:
        assert [cue.page.number for cue in read_lecture(path, SCENES).cues] == numbers
    else:
        with pytest.raises(InputError, match=r"cue 1: deck\.pdf has pages 1 to 3"):
            read_lecture(path, SCENES)


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_survives_a_link(text):
    table = {
        "caption": text,
        "params": {"formula": text},
        "compare": {"formula": "x+y"},
        "band": True,
    }
    assert read_link(write_link(SCENES["swarm"], table), Path(), SCENES) == table | {
        "scene": "swarm"
    }
