"""All 256 rules at a glance, sixteen to a line."""

from functools import partial

import numpy as np
from numpy.random import default_rng

from sandbox.core.arrays import Bools, Ints
from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import Pointer, View
from sandbox.kernels import elementary
from sandbox.kernels.elementary import Params, State

LINE = 16  # rules
WIDTH, HEIGHT = 25, 13  # cells in a thumbnail
MARGIN = 1  # cells around it
SHARPNESS = 4  # cells are enlarged so much, then smoothed down, to come out even


def rule_at(pointer: Pointer) -> int:
    column, line = (min(max(int(place), 0), LINE - 1) for place in (pointer.x, LINE - pointer.y))
    return LINE * line + column


def draw_gallery(canvas: Canvas, moment: Moment[Params, State], view: View) -> None:
    params = moment.params
    sheet = canvas.world(Box(0, 0, LINE, LINE), canvas.box.trim(58, 4, 4, 30), stretch=True)
    key = "elementary gallery", params.start, params.edges, moment.seed
    sheet.backdrop(key, partial(_draw_thumbnails, sheet, moment))
    for place in range(LINE):
        above, beside = (place + 0.5, LINE), (0, LINE - place - 0.5)
        sheet.text(f"+{place}", above, SMALL, "muted", anchor="bottom", offset=(0, 2))
        sheet.text(str(LINE * place), beside, SMALL, "muted", anchor="right", offset=(-8, 0))
    sheet.rect(_place(params.rule), None, outline="red", width=4, radius=4)
    sheet.zone("rules")
    if view.hover and view.hover.zone == "rules":
        _draw_close_up(sheet, moment, rule_at(view.hover))


def _place(rule: int) -> Box:
    line, column = divmod(rule, LINE)
    return Box(column, LINE - line - 1, column + 1, LINE - line)


def _patterns(moment: Moment[Params, State], rules: Ints, width: int, height: int) -> Bools:
    """By rule, row and cell."""
    small = moment.params.changed({"width": width})
    first = np.tile(elementary.init(small, default_rng(moment.seed)).rows[0], (len(rules), 1))
    return np.stack(elementary.grow(first, rules[:, None], small.edges, height - 1), axis=1)


def _draw_thumbnails(sheet: Canvas, moment: Moment[Params, State]) -> None:
    patterns = 0.5 + 0.5 * _patterns(moment, np.arange(LINE**2), WIDTH, HEIGHT).astype(np.float32)
    framed = np.pad(patterns, [(0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN)])
    lines = framed.reshape(LINE, LINE, *framed.shape[1:])[::-1].swapaxes(1, 2)
    whole = lines.reshape(LINE * framed.shape[1], -1)
    sharp = whole.repeat(SHARPNESS, axis=0).repeat(SHARPNESS, axis=1)
    sheet.heat(sharp, sheet.box, ["paper", "bag", "blue"])


def _draw_close_up(sheet: Canvas, moment: Moment[Params, State], rule: int) -> None:
    """Beside the rule under the mouse, on the side that has room."""
    place, (wide, high) = _place(rule), (404 * sheet.point[0], 256 * sheet.point[1])
    x, y = place.centre
    x += (wide / 2 + 0.7) * (1 if x < LINE / 2 else -1)
    box = Box.centred((x, min(max(y, high / 2), LINE - high / 2)), wide, high)
    sheet.rect(place, None, outline="ink", width=3, radius=4)
    card = sheet.region(box)
    card.rect(card.box, "card", outline="ink", width=3, radius=12)
    head, body = card.box.inset(12).cut_top(34, gap=6)
    card.text(f"Rule {rule}", head.centre, BODY, bold=True, on="card")
    card.cells(_patterns(moment, np.array([rule]), 63, 32)[0], body, ["bag", "blue"])
