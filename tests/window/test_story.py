"""A lecture is prepared, given and published in the real window, by mouse and keyboard alone."""

import os
import re
import sys
import tomllib

import pygame
import pytest

from sandbox.formats.lectures import read_lecture
from sandbox.formats.stored import open_stored
from scenes import SCENES
from tests.support.commands import LAUNCH, ROOT, eventually
from tests.support.decks import write_deck
from tests.support.desktop import needs_x, virtual_display, window

pytestmark = needs_x
TITLES = "Welcome", "Selection picks parents", "Mutation changes genes", "Swarms share", "Summary"
SIZE = 640, 480
WITH_SITE = bool(os.environ.get("PAPERBAG_WHOLE_SITE"))  # the site needs a download
WITHOUT_SITE = f"""\
import sys
sys.path.insert(0, {str(ROOT)!r})
from sandbox.__main__ import main
from sandbox.window import publisher
publisher.COMMAND += "--no-site", "--jobs", "1"
sys.exit(main())
"""


@pytest.fixture(scope="module")
def display():
    with virtual_display("800x600") as env:
        yield env


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "slides").mkdir()
    return write_deck(tmp_path / "slides/week.pdf", [(title,) for title in TITLES])


def places_of_buttons(lecturer, deck):
    """Where a person would see Open, Add a demonstration, and the cannon's card."""
    lecturer.surface = pygame.Surface(SIZE, depth=32)
    places = [lecturer.frame().pixel("open")]
    lecturer.drop(deck).send(pygame.MOUSEMOTION, pos=(9, 99))
    places.append(lecturer.frame().pixel("button ctrl+d"))
    places.append(lecturer.press("ctrl+d").pixel("scene", index=list(SCENES).index("cannon")))
    return [tuple(map(round, place)) for place in places]


def test_a_deck_is_prepared_exported_again_given_and_published(display, lecturer, deck):
    def picture(key="s", kind="png"):
        """Once it is saved, the window has dealt with everything before it."""
        before = set(captures.glob(f"*.{kind}"))
        shown.press(key)
        (path,) = eventually(lambda: set(captures.glob(f"*.{kind}")) - before)
        eventually(lambda: path.read_bytes().rstrip().endswith((b"IEND\xaeB`\x82", b"</svg>")))
        return path

    def moment_at(step):
        return eventually(lambda: (r := open_stored(picture(), SCENES)).step == step and r.digests)

    def words():
        return " ".join(
            re.findall(r">([^<]+)</text>", picture("shift+s", "svg").read_text("utf-8"))
        )

    def click_on_to(text):
        """A run at its last step may still be moving, and then a press only ends that."""
        for _ in range(5):
            shown.press("Next")
            if text in words():
                return
        pytest.fail(f"The clicker did not reach {text!r}.")

    def find_moment(title, steps):
        shown.wait_for_title(f"Paper Bag - {title}")
        moment_at(0)
        shown.press(*["plus"] * 5, *["Right"] * steps)  # fast, so that its backup video is short
        moments.append(moment_at(steps))

    pdf = deck.read_bytes()
    captures = deck.with_name("captures")
    moments = []
    open_button, add_button, cannon = places_of_buttons(lecturer, deck)
    launch = LAUNCH if WITH_SITE else [sys.executable, "-c", WITHOUT_SITE]
    flags = "--paused", "--size", "{}x{}".format(*SIZE)
    with window(display, deck.parent, *flags, launch=launch) as shown:
        picture()
        shown.click(*open_button)
        shown.type("week\n")
        shown.wait_for_title("Paper Bag - week")
        shown.press("2", "Return")

        def has_clicked_add():  # the bar follows the mouse, and the deck must be read first
            shown.xdotool("mousemove", "--window", shown.id, 9, 99)
            picture()
            shown.click(*add_button)
            picture()
            return shown.xdotool("getwindowname", shown.id).endswith("Gallery")

        eventually(has_clicked_add)
        shown.click(*cannon)
        find_moment("Cannon", 2)
        shown.press("ctrl+Return")
        picture()
        shown.xdotool("mousemove", "--window", shown.id, 64, 132, "mousedown", 1)
        shown.xdotool("mousemove", "--window", shown.id, 576, 348, "mouseup", 1)

        for slide, title, steps in ("3", "NIM", 1), ("4", "Schema", 3):
            shown.press(slide, "Return", "ctrl+d")
            shown.wait_for_title("Paper Bag - Gallery")
            shown.press("Down", "Return")
            find_moment(title, steps)
            shown.press("ctrl+Return", "Return")

        shown.press("shift+i")
        shown.focus_console()

        def has_gone_to_nim():  # a window that has only just opened may miss the first keys
            shown.press("3", "Return")
            return picture().name.startswith("nim")

        eventually(has_gone_to_nim)
        shown.press("ctrl+u")
        shown.type("Will it improve?\n* Yes\nNo")
        shown.press("Escape")
        assert "1 Yes 2 No" in words()
        shown.press("End", "ctrl+u")
        shown.type("Which was best?\nGenes\n*Swarms\nNeither")
        shown.press("Escape", "ctrl+n")
        shown.type("SECRET")
        shown.press("Escape", "Home", "shift+i")
        shown.xdotool("windowfocus", "--sync", shown.id)
        picture()
        assert deck.read_bytes() == pdf

        titles = TITLES[0], "A new page", *TITLES[1:]
        write_deck(deck, [(title,) for title in titles])
        shown.wait_for_message("Reloaded")
        shown.press("Next", "Next")
        reached = [moment_at(2)]
        click_on_to("1 Yes 2 No")
        shown.press("Next")
        reached.append(moment_at(1))
        eventually(lambda: "✓ Yes 2 No" in words())
        shown.press("Next")
        reached.append(moment_at(3))
        click_on_to("1 Genes 2 Swarms")
        shown.press("Next")
        last = words()
        assert reached == moments and "1 Genes ✓ Swarms" in last and "SECRET" not in last

        shown.press("ctrl+shift+p")
        folder = deck.with_name("week-lecture-published")
        shown.wait_for_message("is published")
        shown.quit()
    cues = read_lecture(deck, SCENES).cues
    assert tuple(cue.name for cue in cues) == titles and cues[-1].notes == "SECRET"
    assert cues[2].inset == pytest.approx((0.1, 0.2, 0.9, 0.8), abs=0.01)
    assert (folder / "handout.pdf").exists() and len(list(folder.glob("slides/*.mp4"))) == 3
    assert (folder / "site/index.html").exists() == WITH_SITE


def test_notes_for_a_deck_in_a_read_only_folder_outlive_a_kill(display, deck, tmp_path):
    def notes():
        copies = tmp_path.glob("captures/week-lecture*.toml")
        return [cue["notes"] for path in copies for cue in tomllib.loads(path.read_text())["cue"]]

    def has_opened_notes():  # the deck must be read first
        shown.press("ctrl+n")
        return shown.consoles()

    launch = LAUNCH
    if os.geteuid() == 0:  # root may write anywhere, unless it gives that up
        launch = ["setpriv", "--bounding-set=-dac_override", *LAUNCH]
    deck.parent.chmod(0o555)
    with window(display, tmp_path, "present", deck, "--size", "640x480", launch=launch) as shown:
        eventually(has_opened_notes)
        shown.focus_console()
        shown.type("Still typing")
        eventually(lambda: notes() == ["Still typing"])
        shown.wait_for_message("slides is read-only. You are now editing a copy")
        shown.process.kill()
    assert list(deck.parent.iterdir()) == [deck] and notes() == ["Still typing"]
