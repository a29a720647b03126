"""The gallery: a column for each topic, and in it a thumbnail drawn by each scene."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sandbox.core.canvas import BODY, SMALL
from sandbox.core.geometry import Box
from sandbox.core.moment import AnyMoment
from sandbox.core.scene import AnyScene
from sandbox.core.view import Pointer, View
from sandbox.frame.viewport import catch_draw_errors
from sandbox.frame.widgets import WindowState, clicking, pressing
from sandbox.paint.page import Page
from sandbox.paint.result import PaintResult
from sandbox.player.frame import Gallery

MOST_ROWS = 6
SQUAT = 2.6  # a tile this many times as wide as high has its name beside its picture
MOST_COLUMNS = 6  # on show at once


def topics(scenes: Iterable[AnyScene]) -> list[list[AnyScene]]:
    """A column for each, or several of equal length for one that has too many scenes."""
    groups: dict[str, list[AnyScene]] = {}
    for scene in scenes:
        groups.setdefault(scene.topic, []).append(scene)
    columns = []
    for group in groups.values():
        rows = math.ceil(len(group) / math.ceil(len(group) / MOST_ROWS))
        columns += [group[first : first + rows] for first in range(0, len(group), rows)]
    return columns


def lecture_name(path: Path) -> str:
    words = path.stem.replace("-", " ").replace("_", " ").replace("pareto", "Pareto")
    return words[:1].upper() + words[1:]


def draw_gallery(canvas: Page, box: Box, gallery: Gallery) -> None:
    foot, box = box.cut_bottom(44, gap=6)
    own, box = box.cut_bottom(46, gap=8)
    shelf, box = box.cut_bottom(46, gap=14)
    columns = topics(gallery.scenes)
    at = next((x for x, c in enumerate(columns) if gallery.highlighted in (s.name for s in c)), 0)
    first = at - at % MOST_COLUMNS
    if len(columns) > MOST_COLUMNS:
        button, own = own.cut_right(230, gap=12)
        following = columns[first + MOST_COLUMNS :] or columns
        _draw_pill(canvas, button, "More scenes ›")
        canvas.widget("more", button, clicking(partial(_highlight, following[0][0])))
    _draw_lectures(canvas, _draw_shelf_name(canvas, shelf, "Lectures"), gallery.lectures)
    _draw_own_work(canvas, own, gallery)
    places = box.columns(*[1] * min(len(columns), MOST_COLUMNS), gap=22)
    topic = ""
    for scenes, column in zip(columns[first:], places, strict=False):
        head, column = column.cut_top(40, gap=4)
        name = "" if scenes[0].topic == topic else scenes[0].topic
        topic = scenes[0].topic
        canvas.text(name, head.at(0, 0.5), BODY, "muted", anchor="left", bold=True, fit=head.width)
        tiles = column.rows(*[1] * max(map(len, columns)), gap=12)
        for scene, tile in zip(scenes, tiles, strict=False):
            index = gallery.scenes.index(scene)
            digit = scene.digit if gallery.has_digits else ""
            lit = scene.name == gallery.highlighted
            _draw_tile(canvas, tile, scene, gallery.thumbnails[index], lit, digit)
            canvas.widget("scene", tile, partial(_on_tile, scene), index)
    keys = "Enter opens · H help"
    hint, foot = foot.cut_right(canvas.measure(keys, SMALL), gap=30)
    canvas.text(keys, hint.at(1, 0.5), SMALL, "muted", anchor="right")
    if chosen := next((s for s in gallery.scenes if s.name == gallery.highlighted), None):
        canvas.text(
            f"{chosen.title}: {chosen.idea}", foot.at(0, 0.5), 28, anchor="left", fit=foot.width
        )


def _draw_own_work(canvas: Page, box: Box, gallery: Gallery) -> None:
    box = _draw_shelf_name(canvas, box, "Your slides")
    labels = {"open": "Open a PDF… (Ctrl+O)"}
    if gallery.has_drafts:
        labels["drafts"] = "Unsaved work"
    for name, label in labels.items():
        pill, box = box.cut_left(canvas.measure(label, BODY, bold=True) + 40, gap=12)
        _draw_pill(canvas, pill, label)
        canvas.widget(name, pill, pressing("ctrl+o"))
    _draw_lectures(canvas, box, gallery.own_lectures, len(gallery.lectures))


def _draw_shelf_name(canvas: Page, box: Box, name: str) -> Box:
    """Returns the room that is left."""
    head, box = box.cut_left(canvas.measure("Your slides", BODY, bold=True), gap=24)
    canvas.text(name, head.at(0, 0.5), BODY, "muted", anchor="left", bold=True)
    return box


def _draw_lectures(canvas: Page, box: Box, lectures: Sequence[Path], first: int = 0) -> None:
    """Their zones are numbered from `first`."""
    if not lectures:
        return
    names = [lecture_name(path) for path in lectures]
    widths = [min(canvas.measure(name, BODY, bold=True) + 40, 420) for name in names]
    pills = box.cut_left(min(box.width, sum(widths) + 12 * len(widths)))[0].columns(*widths, gap=12)
    for index, pill in enumerate(pills):
        _draw_pill(canvas, pill, names[index])
        canvas.widget("lecture", pill, clicking(partial(_give, lectures[index])), first + index)


def _draw_pill(canvas: Page, box: Box, words: str) -> None:
    canvas.rect(box, "card", outline="rule", width=1.4, radius=14)
    canvas.text(words, box.centre, BODY, "blue", bold=True, fit=box.width - 16)


def _give(path: Path, ui: WindowState) -> None:
    """A lecture that is already open continues where it was."""
    presenter = ui.player.presenter
    if presenter and path in map(Path.resolve, presenter.lecture.files):
        presenter.go_to(presenter.index)
    else:
        ui.player.open(path)


def _highlight(scene: AnyScene, ui: WindowState) -> None:
    ui.player.highlight(scene.name)


def _on_tile(scene: AnyScene, ui: WindowState, pointer: Pointer) -> None:
    ui.player.highlight(scene.name)
    if pointer.kind == "press":
        ui.player.switch(scene)


def _draw_tile(
    canvas: Page, tile: Box, scene: AnyScene, thumbnail: AnyMoment | None, lit: bool, digit: str
) -> None:
    canvas.rect(tile, "card", radius=14)
    beside = tile.width > SQUAT * tile.height
    if beside:
        picture, label = tile.inset(6).cut_left(tile.width * 0.53, gap=12)
    else:
        label, picture = tile.inset(6, 0).trim(top=6).cut_bottom(min(44, max(34, tile.height / 4)))
    canvas.rect(picture, "paper", radius=9)
    picture = picture.inset(4)
    with catch_draw_errors(canvas, picture):
        if thumbnail:
            viewport = replace(canvas.viewport(picture), painted=PaintResult())
            viewport.backdrop(scene, partial(scene.draw, viewport, thumbnail, View(compact=True)))
    canvas.rect(tile, None, outline="blue" if lit else "rule", width=4 if lit else 1.4, radius=14)
    if beside:
        key, label = label.trim(right=6).cut_bottom(26)
        lines = textwrap.wrap(
            scene.title, max(11, len(scene.title) * 2 // 3), break_long_words=False
        )
    else:
        key, label = label.inset(10, 0).cut_right(28 if digit else 0)
        lines = [scene.title]
    for row, line in enumerate(lines):
        offset = 0, 27 * ((len(lines) - 1) / 2 - row)
        at = label.at(0, 0.52)
        canvas.text(line, at, BODY, anchor="left", bold=True, offset=offset, fit=label.width)
    canvas.text(digit, key.at(1, 0.52), SMALL, "muted", anchor="right")
