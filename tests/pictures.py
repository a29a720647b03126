"""Draw the README's pictures: python -m tests.pictures"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from sandbox.core.view import View
from sandbox.formats.files import asset
from sandbox.player.frame import Gallery
from sandbox.player.thumbnails import thumbnail
from scenes import SCENES
from tests.sheets import sheet
from tests.support.commands import ROOT
from tests.support.frames import paint, session_at
from tests.support.lecturer import Lecturer

SIZE = 1600, 900
LECTURE = asset("lectures") / "genetic-algorithms.toml"


def gallery(size=SIZE):
    scenes = tuple(SCENES.values())
    shown = Gallery(scenes, tuple(map(thumbnail, scenes)), "cannon")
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


if __name__ == "__main__":
    main()
