"""Dragging out the place of a demonstration on a deck's page."""

from sandbox.core.canvas import BODY
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.formats.page_cues import LEAST_INSET
from sandbox.frame.widgets import WidgetState, WindowState, pressing
from sandbox.paint.page import Page

PUT_ON_SLIDE = "ctrl+enter"
LEAST_DRAG = 0.03  # of the page; anything shorter is a click
AROUND_THE_PAGE = Box(-10, -10, 11, 11)


def dragged_place(widgets: WidgetState) -> Box | None:
    """In shares of the page. It is kept on the page, and large enough to be seen."""
    if not widgets.drag:
        return None
    box = Box.around(widgets.drag)
    if max(box.width, box.height) < LEAST_DRAG:
        return None
    left, right = _span(box.left, box.right)
    bottom, top = _span(box.bottom, box.top)
    return Box(left, bottom, right, top)


def _span(low: float, high: float) -> tuple[float, float]:
    low = min(max(low, 0), 1 - LEAST_INSET)
    return round(low, 3), round(min(max(high, low + LEAST_INSET), 1), 3)


def draw_placing(page: Page, deck_page: Box, widgets: WidgetState) -> None:
    area = page.world(Box(0, 0, 1, 1), deck_page, stretch=True)
    area.widget("place", AROUND_THE_PAGE, _on_page)
    if place := dragged_place(widgets):
        area.rect(place, "blue", alpha=0.25)
        area.rect(place, None, outline="blue", width=4)
        return
    plate = Box.centred((page.box.centre[0], page.box.bottom + 70), 1180, 84)
    page.rect(plate, "card", outline="ink", radius=14)
    button, words = plate.inset(20, 14).cut_right(440, gap=20)
    advice = "Drag out a place for the demonstration, or press Esc."
    page.text(advice, words.at(0, 0.5), BODY, anchor="left", fit=words.width)
    page.rect(button, "card", outline="blue", radius=12)
    page.text("Use the whole screen (Enter)", button.centre, BODY, "blue", bold=True)
    page.widget("whole screen", button, pressing(PUT_ON_SLIDE))


def _on_page(ui: WindowState, pointer: Pointer) -> None:
    point = pointer.x, pointer.y
    if pointer.kind == "press":
        ui.set_widgets(drag=(point, point))
    elif pointer.kind in ("drag", "release") and ui.widgets.drag:
        ui.set_widgets(drag=(ui.widgets.drag[0], point))
    if pointer.kind == "release" and dragged_place(ui.widgets):
        ui.perform(PUT_ON_SLIDE)
    if pointer.kind in ("release", "move"):
        ui.set_widgets(drag=None)
