"""A deck's opening and its pages, and the audience's frames while the console is open."""

import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
import pypdfium2

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.formats.lectures import read_lecture
from scenes import SCENES
from tests.benchmarks.window import SECONDS, SIZES, loop, real_screen, share_of_a_core

STORED = Path(__file__).parents[1] / "stored/format-2"
PAGES = 200
MOVING = "cannon", "nim", "flock", "life", "ants"


def long_deck(folder):
    """Beamer's own pages, over and over: a quarter with a picture, and half with a link."""
    pages = pypdfium2.PdfDocument(STORED / "beamer.pdf")
    deck = pypdfium2.PdfDocument.new()
    while len(deck) < PAGES:
        deck.import_pages(pages)
    deck.save(path := folder / "long.pdf")
    return path


def until_shown(screen, action):
    began = perf_counter()
    action()
    loop(screen, 1, lambda: True, paced=False)
    return (perf_counter() - began) * 1000


def turns(screen, cues):
    presenter = screen.desk.player.presenter
    waits = []
    for index in range(1, cues):
        loop(screen, 0.2)
        waits.append(until_shown(screen, lambda index=index: presenter.go_to(index)))
    return f"median {np.median(waits):.0f} ms, slowest {max(waits):.0f} ms (target 50)"


def report():
    with real_screen(SIZES[0]) as screen, tempfile.TemporaryDirectory() as folder:
        player = screen.desk.player
        path = long_deck(Path(folder))
        opening = until_shown(screen, lambda: player.present(read_lecture(path, SCENES)))
        print(f"A deck of {PAGES} pages is up in {opening:.0f} ms (target 1,000)")
        print(f"A page turns: {turns(screen, 30)}")
        player.present(read_lecture(STORED / "lecture.toml", SCENES))
        print(f"Slides, equations and scenes: {turns(screen, 11)}")
        print("Frames in a second, and 95% of them within: alone, with the console")
        for name in MOVING:
            figures = []
            for screen.desk.app.seating.console in False, True:
                player.show(Recipe((begin(SCENES[name], 0),)), paused=False)
                loop(screen, 0.5)
                times = loop(screen, SECONDS)
                figures.append(f"{len(times) / SECONDS:4.0f} {np.percentile(times, 95):5.1f} ms")
            print(f"{name:10}", *figures, sep="   ")
        player.presenter.go_to(8)
        print(f"Paused, with the console: {share_of_a_core(screen):.1%} of a core")
