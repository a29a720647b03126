"""A deck's opening and its pages, and the audience's frames while the console is open."""

from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2

from sandbox.formats.lectures import read_lecture
from scenes import SCENES
from tests.benchmarks.harness import verdict
from tests.benchmarks.inputs import STORED
from tests.benchmarks.screen import frames, loop, play, real_screen, share_of_a_core, wait_for
from tests.support.decks import write_deck

PAGES = 200
MOVING = "cannon", "nim", "flock", "life", "ants"


def long_deck():
    """Beamer's own pages, over and over: a quarter with a picture, and half with a link."""
    pages = pypdfium2.PdfDocument(STORED / "format-2/beamer.pdf")
    deck = pypdfium2.PdfDocument.new()
    while len(deck) < PAGES:
        deck.import_pages(pages)
    deck.save(path := Path("long.pdf").resolve())
    return path


def heavy_deck():
    """Its second page is a scatter of 200,000 points."""
    places = np.random.default_rng(0).random((200_000, 2)) * (800, 380)
    points = " ".join(f"{x:.1f} {y:.1f} 1.5 1.5 re f" for x, y in places)
    deck = pypdfium2.PdfDocument(write_deck(Path("light.pdf"), [("Before",), ("After",)]))
    heavy = write_deck(Path("points.pdf"), [("Points",)], drawing=points)
    deck.import_pages(pypdfium2.PdfDocument(heavy), index=1)
    deck.save(path := Path("heavy.pdf").resolve())
    return path


def turns(screen, cues):
    waits = []
    for index in range(1, cues):
        loop(screen, 0.2)
        waits.append(wait_for(screen, partial(screen.ui.player.presenter.go_to, index)))
    target = verdict(50, max(waits) <= 50)
    return f"median {np.median(waits):.0f} ms, slowest {max(waits):.0f} ms {target}"


def report(options):
    seconds = 1.3 if options.quick else 5
    path = long_deck()
    with real_screen() as screen:
        player = screen.ui.player
        opening = wait_for(screen, lambda: player.present(read_lecture(path, SCENES, quick=True)))
        print(f"A deck of {PAGES} pages is up in {opening:.0f} ms", verdict(300, opening <= 300))
        print(f"A page turns: {turns(screen, 30)}")
        player.present(read_lecture(heavy_deck(), SCENES, quick=True))
        print(f"Keys, round a page of 200,000 points: {turns(screen, 3)}")
        player.present(read_lecture(STORED / "format-2/lecture.toml", SCENES))
        print(f"Slides, equations and scenes: {turns(screen, 11)}")
        print("Median ms, 95% ms and new pictures a second: alone, then with the console")
        for name in MOVING:
            figures = []
            for screen.ui.app.assignment.console in False, True:
                play(screen, name)
                figures.append("{:6.1f}{:6.1f}{:5.0f}".format(*frames(screen, seconds)))
            print(f"{name:10}", *figures, sep="   ")
        player.presenter.go_to(8)
        print(f"Paused, with the console: {share_of_a_core(screen, 2 * seconds):.1%} of a core")
