import pygame
import pytest

from sandbox.devices.pixels import Pixels
from sandbox.paint.page import Page
from sandbox.paint.theme import THEMES
from scenes.common.working import Equation, Term, draw_working
from tests.support.frames import blemishes

EQUATIONS = [
    Equation("area", [Term("w", "1,234.5"), "×", Term("h", "2")], "2,469", caption="First"),
    Equation("half", [Term("a", "2.469k"), "/", Term("n", "2.0")], "1.2k"),
]


def drawn(size, current=None):
    canvas = Page.on(Pixels(pygame.Surface(size, depth=32)), THEMES["light"], 1)
    painted = canvas.painted
    draw_working(canvas, canvas.box, EQUATIONS, current)
    assert not blemishes(painted)
    return {label.words: label.rect for label in painted.labels}


@pytest.mark.parametrize("size", [(800, 400), (260, 260)])
def test_each_number_stands_under_its_symbol(size):
    words = drawn(size)
    assert words["w"].centre[0] == pytest.approx(words["1,234.5"].centre[0], abs=1)
    assert words["w"].bottom <= words["1,234.5"].y


def test_lines_not_yet_reached_keep_their_numbers_back():
    words = drawn((800, 400), current=0).keys()
    assert {"2,469", "a", "n"} <= words and not {"2.469k", "1.2k"} & words
