"""Draw the pictures of the README and the docs: python -m tests.pictures"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from sandbox.core.view import View
from sandbox.formats.files import asset
from sandbox.formats.lectures import built_in
from sandbox.player.frame import Gallery
from sandbox.player.thumbnails import thumbnail
from scenes import SCENES
from tests.sheets import sheet
from tests.support.commands import ROOT
from tests.support.decks import write_deck
from tests.support.frames import paint, session_at
from tests.support.lecturer import Lecturer

SIZE = 1600, 900
LECTURE = asset("lectures") / "genetic-algorithms.toml"


def gallery(size=SIZE):
    scenes = tuple(SCENES.values())
    shown = Gallery(scenes, tuple(map(thumbnail, scenes)), "cannon", tuple(built_in().values()))
    return paint(None, size, overlay="gallery", gallery=shown)[0]


def faces(lecturer):
    """An evolved gait, a stage with its source lit, a control twin, and a question to the class."""
    yield paint(session_at("walker", 17, view=View(seconds=2)), SIZE)[0]
    lecturer.open("cannon", seed=53, step=1).press("t", "shift+e", "e", "right")
    yield lecturer.surface.copy()
    lecturer.press("escape", "escape").open("ants").press("ctrl+a")
    lecturer.session.seek(25)
    yield lecturer.frame().surface.copy()
    yield at_cue(lecturer.press("t"), "Breed the better shots").surface.copy()


def console(lecturer):
    at_cue(lecturer.press("shift+i"), "Was it selection?")
    return lecturer.press("pagedown").wait(25, fps=1).console_surface


def preparing(lecturer, folder):
    """The steps of putting a demonstration and a question on a slide."""
    titles = "Genetic algorithms", "Can a cannon learn to shoot?", "Selection", "Mutation"
    lecturer.drop(write_deck(folder / "week3.pdf", [(title,) for title in titles])).frame()
    lecturer.press("pagedown", "ctrl+d").open("cannon", seed=53, step=5)
    yield lecturer.hover("panel").surface.copy()
    corners = [lecturer.press("ctrl+enter").pixel("place", (0.05, 0.82))]
    corners.append(lecturer.pixel("place", (0.95, 0.05)))
    lecturer.send(pygame.MOUSEBUTTONDOWN, pos=corners[0], button=pygame.BUTTON_LEFT)
    lecturer.send(pygame.MOUSEMOTION, pos=corners[1])
    yield lecturer.frame().surface.copy()
    lecturer.send(pygame.MOUSEBUTTONUP, pos=corners[1], button=pygame.BUTTON_LEFT)
    yield lecturer.press("pagedown").wait(8, fps=1).surface.copy()
    lecturer.press("ctrl+u").send(pygame.TEXTINPUT, text="Will more shots escape?\n* Yes\nNo")
    yield lecturer.frame().console_surface.copy()


def at_cue(lecturer, title):
    lecturer.drop(LECTURE)
    while lecturer.player.frame().slide.title != title:
        lecturer.press("pagedown").wait(1)
    return lecturer


def save(surface, name):
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    picture.save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=84, method=6)


def main():
    save(gallery(), "gallery")
    with TemporaryDirectory() as captures:
        lecturer = Lecturer(Path(captures), SIZE)
        save(sheet(faces(lecturer), 2), "scenes")
        save(console(lecturer), "console")
        lecturer.app.close()
    with TemporaryDirectory() as folder:
        lecturer = Lecturer(Path(folder) / "captures", SIZE)
        save(sheet(preparing(lecturer, Path(folder)), 2), "preparing")
        lecturer.app.close()


if __name__ == "__main__":
    main()
