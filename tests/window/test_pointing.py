"""The pen, the laser, the bar, the lists and the large chart."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest

from sandbox.core.words import number
from sandbox.frame.menu import ROWS, Item, Menu
from sandbox.frame.traces import Trace
from sandbox.player.frame import Gallery
from sandbox.window.state import HIDE_BAR_AFTER
from scenes import SCENES
from tests.support.decks import write_deck
from tests.support.desktop import needs_x
from tests.support.frames import blemishes, paint

LECTURE = Path(__file__).parents[1] / "stored/format-2/lecture.toml"


def still(lecturer):
    lecturer.press("s").app.captures.settle()
    path = max(lecturer.app.captures.folder.glob("*.png"), key=lambda path: path.stat().st_mtime_ns)
    return pygame.image.tobytes(pygame.image.load(path), "RGB")


def test_the_pen_edits_nothing_and_its_ink_is_in_a_still_as_the_bar_is_not(lecturer):
    plain = still(lecturer.open("walk"))
    assert "Laser" in lecturer.hover("timeline").hints and still(lecturer) == plain
    run = lecturer.session.recipe()
    lecturer.press("ctrl+p").drag("line", (2, 0), (7, 2))
    assert lecturer.session.recipe() == run and still(lecturer.press("escape")) != plain
    assert still(lecturer.press("delete")) == plain


def test_ink_stays_with_its_cue_and_undo_takes_back_a_stroke(lecturer):
    def strokes(*keys):
        return len(lecturer.press(*keys).player.frame().ink.strokes)

    lecturer.drop(LECTURE).press("ctrl+p").click("ink").drag("ink", (0.1, 0.1), (0.2, 0.2))
    assert [strokes(), strokes("pagedown"), strokes("pageup"), strokes("ctrl+z")] == [2, 0, 2, 1]


def test_the_laser_follows_the_pointer_and_leaves_nothing(lecturer):
    lecturer.open("walk").press("ctrl+l").drag("ink", (0.1, 0.1), (0.3, 0.6))
    ink = lecturer.player.frame().ink
    assert ink.spot == pytest.approx((0.3, 0.6)) and not ink.strokes
    assert lecturer.press("escape").player.frame().ink.spot is None


def test_the_bar_goes_when_the_pointer_rests_unless_it_rests_there(lecturer):
    assert "Pen" not in lecturer.open("walk").hover("line").frame(HIDE_BAR_AFTER).hints
    assert "Pen" in lecturer.hover("timeline").hover("button pagedown").frame(60).hints


@needs_x
def test_a_real_mouse_alone_gives_a_lecture(hands):
    hands.player.offer_lecture(LECTURE)
    presenter = hands.frame().click("lecture").frame().player.presenter
    place = hands.pixel("button pagedown")
    for _ in range(6):
        hands.stroke([place])
    assert (presenter.index, presenter.phase) == (4, "arrived")
    hands.click("button shift+m").click("item", index=10).click("button pagedown")
    assert (presenter.index, presenter.phase) == (7, "running")
    assert (
        hands.click("button ctrl+p").drag("ink", (0.2, 0.2), (0.4, 0.4)).player.frame().ink.strokes
    )
    hands.hover("ink", (0.5, 0.99)).click("button ctrl+p").click("button ctrl+k")
    labels = [item.label for item in hands.ui.widgets.menu.items]
    assert hands.click("item", index=labels.index("Light or dark")).player.look.theme == "dark"


def test_a_long_list_of_cues_has_pages(lecturer, tmp_path):
    lecturer.drop(write_deck(tmp_path / "deck.pdf", [(f"Page {n}",) for n in range(200)]))
    lecturer.press("shift+m").click("more").click("item", index=80)
    assert lecturer.player.presenter.index == 80
    assert lecturer.press("shift+m", "down", "right", "enter").player.presenter.index == 106


def test_presets_are_listed_with_what_they_show_and_a_seed_is_typed(lecturer):
    name, preset = next(iter(SCENES["cannon"].presets.items()))
    assert preset.help in lecturer.open("cannon").click("preset").hints
    lecturer.click("item", index=1).click("seed").send(pygame.TEXTINPUT, text="-4")
    assert "seed must be" in lecturer.press("enter").hints
    lecturer.send(pygame.TEXTINPUT, text="53")
    run = lecturer.press("enter").session.timeline.run
    assert (run.preset, run.seed) == (name, 53)


def test_the_panel_scrolls_by_its_bar_and_explains_on_hover(lecturer):
    specs = lecturer.open("cannon").moment.params.relevant()
    assert specs[0].help.rstrip(".") in lecturer.hover("row", index=0).frame(1).hints
    assert specs[-1].label not in lecturer.words
    assert specs[-1].label in lecturer.drag("scroll bar", (0.5, 1), (0.5, 0)).words


def test_the_large_chart_gives_each_twins_values_and_can_leave_out_the_start(lecturer):
    def reading(twin, step):
        steps, values = lecturer.session.moments()[twin].series("mean")
        return f"{'AB'[twin]} mean: {number(values[list(steps).index(step)])}"

    lecturer.open("walk").press("a").type("stride", "3").session.seek(1000)
    lecturer.press("shift+c")
    assert reading(0, 1000) in lecturer.words and reading(1, 1000) in lecturer.words
    assert reading(1, 333) in lecturer.hover("chart", (333, lecturer.moment.metrics["mean"])).words
    [chart] = [
        zone for zone in lecturer.click("first steps").ui.painted.zones if zone.name == "chart"
    ]
    assert chart.box.left == pytest.approx(200)


@pytest.mark.parametrize("name", SCENES)
def test_every_scenes_chart_list_and_help_are_legible(lecturer, name):
    lecturer.surface = pygame.Surface((1024, 768), depth=32)
    lecturer.open(name, step=2)
    for key in "shift+c", "shift+x", "shift+l", "ctrl+k", "h":
        lecturer.press(key)
        assert blemishes(lecturer.ui.painted) + blemishes(lecturer.ui.private) == []


def test_the_gallery_holds_any_number_of_scenes():
    scenes = tuple(SCENES.values()) * 4
    gallery = Gallery(scenes, (None,) * len(scenes), "cannon", (LECTURE,))
    for shown in gallery, replace(gallery, scenes=scenes[: len(SCENES)]):
        assert blemishes(paint(None, (1024, 768), gallery=shown)[1]) == []


def test_the_title_can_be_read_under_the_bar(lecturer):
    lecturer.open("cannon").hover("timeline")
    [title] = [label for label in lecturer.ui.private.labels if label.words == "Cannon"]
    [bar] = [zone for zone in lecturer.ui.private.zones if zone.name == "bar"]
    assert not title.cut and title.rect.centre[1] > bar.rect.bottom


def test_a_heading_never_ends_a_column():
    cue = Item("Cue", print)
    items = *[cue] * (ROWS - 1), Item("Section"), replace(cue, current=True)
    menu = Menu("Cues", items, "shift+m", columns=3).opened()
    assert menu.items[ROWS].label == "Section" and menu.items[menu.chosen].current
    assert menu.moved(-1).chosen == ROWS - 2


@pytest.mark.parametrize(
    ("value", "doubt", "figure"),
    [(0.7875, 0.12, "0.79"), (7542.4, 500, "7,500"), (1, 0, "1")],
)
def test_a_mean_says_so_in_the_digits_that_are_known(value, doubt, figure):
    trace = Trace(np.zeros(1), np.array([value]), "blue", doubt=np.array([doubt]))
    assert trace.figure(0) == f"{figure} on average"
