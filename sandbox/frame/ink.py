"""The pen's ink and the laser's spot, over whatever is shown."""

from functools import partial

from sandbox.core.canvas import Tint
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.frame.widgets import WindowState
from sandbox.paint.page import Page
from sandbox.player.frame import Ink

INK = Tint("purple", 0.85, "ink")
NIB = 7
EVERYWHERE = Box(-10, -10, 11, 11)


def draw_ink(page: Page, ink: Ink, deck_page: Box | None) -> None:
    """Ink on a deck's page is measured from that page, so that it stays on its word."""
    area = page.world(Box(0, 0, 1, 1), deck_page, stretch=True)
    area.lines(ink.strokes, "card", NIB + 5)  # an edge, so that it shows on any colour
    for stroke in ink.strokes:
        area.line(stroke, INK, NIB)
        area.marks([stroke[0], stroke[-1]], INK, NIB)
    if ink.spot and ink.tool == "laser":
        x, y = (deck_page or page.box).at(*ink.spot)
        page.rect(Box.centred((x, y), 56, 56), "red", radius=28, alpha=0.3)
        page.marks([(x, y)], "red", 24, halo="card")
    if ink.tool:
        aspect = 0 if deck_page else page.box.width / page.box.height
        area.widget("ink", EVERYWHERE, partial(_on_sheet, aspect))


def _on_sheet(aspect: float, ui: WindowState, pointer: Pointer) -> None:
    player = ui.player
    place = pointer.x, pointer.y
    if player.pen.tool == "pen" and pointer.kind == "press":
        player.pen.touch(player.ink_area, place, aspect)
    elif player.pen.tool == "pen" and pointer.kind == "drag":
        player.pen.drag(player.ink_area, place)
