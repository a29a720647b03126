"""What is kept between frames must look, and respond, as if it had been drawn again."""

import numpy as np
import pygame
import pytest

from sandbox.core.geometry import Box
from sandbox.devices.pixels import Pixels
from sandbox.frame import ink
from sandbox.paint.page import STEADY, Page
from sandbox.paint.theme import THEMES
from sandbox.player.frame import Ink


def blank_page():
    page = Page.on(Pixels.blank((400, 300)), THEMES["light"], 1)
    page.wash((90, 120, 200))
    return page


def pixels_of(page):
    return pygame.surfarray.array3d(page.device.surface).astype(int)


def test_a_cached_part_keeps_its_pixels_words_and_zones_until_its_key_changes():
    calls = []

    def frame(words):
        def paint(part):
            calls.append(words)
            part.text(words, (100, 100))
            part.widget("button", Box(50, 50, 150, 150), print)

        page = blank_page()
        page.clipped(Box(0, 0, 200, 200)).cached("test", words, paint)
        return pixels_of(page).tobytes(), page.painted

    first, *later = [frame("one") for _ in range(STEADY + 2)]
    assert later == [first] * len(later) and first[1].zones and len(calls) == STEADY
    assert frame("two")[1].labels[0].words == "two"


def test_ink_is_the_same_from_its_layer_as_strokes_come_and_go(monkeypatch):
    strokes = tuple(
        tuple(map(tuple, stroke))
        for stroke in np.random.default_rng(0).uniform(-0.1, 1, (12, 3, 2))
    )

    def picture(count):
        ink.draw_ink(page := blank_page(), Ink(strokes[:count], 0, None, None), None)
        return pixels_of(page)

    counts = 6, 7, 8, 12, 9, 10
    layered = [picture(count) for count in counts]
    monkeypatch.setattr(ink, "FEW", 100)
    for count, kept in zip(counts, layered, strict=True):
        assert np.mean(np.abs(kept - picture(count)).max(axis=2) > 40) < 0.001


def test_a_new_stroke_does_not_draw_the_old_ones_again(monkeypatch):
    strokes = tuple(((0.1, row / 50), (0.9, row / 50)) for row in range(40))
    ink.draw_ink(blank_page(), Ink(strokes[:-1], 0, None, None), None)
    drawn = []
    monkeypatch.setattr(Page, "line", lambda page, stroke, *style: drawn.append(stroke))
    ink.draw_ink(blank_page(), Ink(strokes, 0, None, None), None)
    assert set(drawn) == set(strokes[-2:])


@pytest.mark.parametrize("hole", [0.5, np.nan])
def test_heat_has_its_ramps_colours_and_is_clear_where_it_has_no_value(hole):
    page = blank_page()
    page.heat(np.repeat([[0, hole, 1]], 10, axis=1), Box(50, 50, 350, 250), ["#000000", "#fe0000"])
    left, middle, right = pixels_of(page)[[80, 200, 320], 150]
    expected = (127, 0, 0) if hole == 0.5 else (90, 120, 200)
    assert np.allclose([left, middle, right], [(0, 0, 0), expected, (254, 0, 0)], atol=3)
