"""The gallery: a column for each topic, and in it a thumbnail drawn by each scene."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import groupby

from sandbox.core.canvas import BODY, SMALL
from sandbox.core.geometry import Box
from sandbox.core.moment import AnyMoment
from sandbox.core.scene import AnyScene
from sandbox.core.view import Pointer, View
from sandbox.frame.controls import Desk
from sandbox.frame.stage import guarded
from sandbox.paint.ledger import Ledger
from sandbox.paint.page import Page
from sandbox.player.frame import Gallery


def topics(scenes: Iterable[AnyScene]) -> list[list[AnyScene]]:
    return [list(group) for _, group in groupby(scenes, lambda scene: scene.topic)]


def draw_gallery(canvas: Page, box: Box, gallery: Gallery) -> None:
    columns = topics(gallery.scenes)
    foot, box = box.cut_bottom(48, gap=10)
    for scenes, column in zip(columns, box.columns(*[1] * len(columns), gap=22), strict=True):
        head, column = column.cut_top(40, gap=4)
        canvas.text(
            scenes[0].topic,
            head.at(0, 0.5),
            BODY,
            "muted",
            anchor="left",
            bold=True,
            fit=head.width,
        )
        tiles = column.rows(*[1] * max(map(len, columns)), gap=16)
        for scene, tile in zip(scenes, tiles, strict=False):
            index = gallery.scenes.index(scene)
            lit = scene.name == gallery.highlighted
            _draw_tile(canvas, tile, scene, gallery.posters[index], lit)
            canvas.control("scene", tile, partial(_on_tile, scene), index)
    keys = "Enter opens · H help"
    hint, foot = foot.cut_right(canvas.measure(keys, SMALL), gap=30)
    canvas.text(keys, hint.at(1, 0.5), SMALL, "muted", anchor="right")
    if chosen := next((s for s in gallery.scenes if s.name == gallery.highlighted), None):
        canvas.text(
            f"{chosen.title}: {chosen.idea}", foot.at(0, 0.5), 28, anchor="left", fit=foot.width
        )


def _on_tile(scene: AnyScene, desk: Desk, pointer: Pointer) -> None:
    desk.player.highlighted = scene.name
    if pointer.kind == "press":
        desk.player.switch(scene)


def _draw_tile(
    canvas: Page, tile: Box, scene: AnyScene, poster: AnyMoment | None, lit: bool
) -> None:
    canvas.rect(tile, "card", radius=14)
    label, picture = tile.cut_bottom(44)
    canvas.rect(picture.inset(6).trim(bottom=-6), "paper", radius=9)
    picture = picture.inset(10).trim(bottom=-6)
    with guarded(canvas, picture):
        if poster:
            thumbnail = replace(canvas.stage(picture), ledger=Ledger())
            thumbnail.backdrop(scene, partial(scene.draw, thumbnail, poster, View()))
    canvas.rect(tile, None, outline="blue" if lit else "rule", width=4 if lit else 1.4, radius=14)
    key, label = label.inset(16, 0).cut_right(28 if scene.digit else 0)
    canvas.text(scene.title, label.at(0, 0.52), BODY, anchor="left", bold=True, fit=label.width)
    canvas.text(scene.digit, key.at(1, 0.52), SMALL, "muted", anchor="right")
