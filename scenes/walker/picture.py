"""The stage: the walker close up, its gait diagram, and the race."""

from sandbox.core.canvas import BODY, SMALL, Canvas, draw_card
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.kernels.walker.gaits import TEXTBOOK
from scenes.common.evolving import is_still
from scenes.common.widgets import button
from scenes.walker.cast import Held, Now, clock, field, on_show, racers
from scenes.walker.diagram import draw_diagram
from scenes.walker.ground import draw_close_up
from scenes.walker.race import draw_race

GAP = 14


def draw_stage(canvas: Canvas, moment: Now, view: View) -> None:
    close_up, card, race = _layout(canvas.box)
    shown = on_show(moment, view)
    time = clock(moment, view)
    load = moment.params.load
    still = is_still(view) and Held.of(view).tick < 0
    if still:
        time = shown.stride.mid_stride
    draw_close_up(canvas.region(close_up), shown, time, load)
    draw_race(canvas.region(race), racers(moment, view), shown, None if still else time, load)

    draw_card(canvas, card)
    title, card = card.inset(16, 12).cut_top(38, gap=4)
    name = shown.stride.name.capitalize()
    canvas.text(name, title.at(0, 0.5), BODY + 2, anchor="left", bold=True, fit=title.width)
    if title.width > canvas.measure(f"{name} gait diagram", BODY + 2, bold=True):
        canvas.text("gait diagram", title.at(1, 0.5), SMALL, "muted", anchor="right")
    if canvas.buttons:
        buttons, card = card.cut_bottom(40, gap=12)
        _draw_buttons(canvas, buttons, own=shown != field(moment)[0])
    draw_diagram(canvas.region(card), shown.stride, time)


def _layout(box: Box) -> list[Box]:
    if box.width < box.height:  # as a twin is
        return box.rows(0.42, 0.38, 0.2, gap=GAP)
    if box.width > 2.2 * box.height:  # as a poster is
        close_up, rest = box.columns(0.56, 0.44, gap=GAP)
        return [close_up, *rest.rows(0.62, 0.38, gap=GAP)]
    top, race = box.rows(0.7, 0.3, gap=GAP)
    return [*top.columns(0.63, 0.37, gap=GAP), race]


def _draw_buttons(canvas: Canvas, box: Box, own: bool) -> None:
    if own:
        enter, back = box.columns(1, 1, gap=8)
        button(canvas, enter, "let it breed", "enter")
        button(canvas, back, "champion", "lane", 0)
        return
    places = box.columns(*[len(name) + 2 for name in TEXTBOOK], gap=8)
    for index, (name, place) in enumerate(zip(TEXTBOOK, places, strict=True)):
        button(canvas, place, name, "textbook", index)
