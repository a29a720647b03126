"""Draw the README's pictures: python -m tests.pictures"""

import pygame
from PIL import Image

from sandbox.core.view import View
from sandbox.player.frame import Gallery
from sandbox.player.posters import poster
from scenes import SCENES
from tests.sheets import sheet
from tests.support.commands import ROOT
from tests.support.frames import paint, session_at

SIZE = 1600, 900


def gallery():
    scenes = tuple(SCENES.values())
    shown = Gallery(scenes, tuple(map(poster, scenes)), "cannon")
    return paint(None, SIZE, overlay="gallery", gallery=shown)[0]


def faces():
    """An explanation, a program, a trail and a price, in both themes."""
    yield paint(session_at("nim", 1, "worked", view=View(stage=2)))[0]
    yield paint(session_at("robot", 13, seed=3, view=View(seconds=2)), theme="dark")[0]
    yield paint(session_at("ants", 8, "obstacles", seed=1), theme="dark")[0]
    yield paint(session_at("stocks", 400))[0]


def save(surface, name):
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    picture.save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=90)


if __name__ == "__main__":
    save(gallery(), "gallery")
    save(sheet(faces(), 2), "scenes")
