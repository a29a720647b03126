"""The pen's ink and the laser's spot, over whatever is shown."""

from sandbox.core.canvas import Tint
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.frame.controls import Desk
from sandbox.paint.page import Page
from sandbox.player.frame import Ink

INK = Tint("purple", 0.85, "ink")
NIB = 7


def draw_ink(page: Page, ink: Ink) -> None:
    sheet = page.world(Box(0, 0, 1, 1), stretch=True)
    sheet.lines(ink.strokes, "card", NIB + 5)  # an edge, so that it shows on any colour
    for stroke in ink.strokes:
        sheet.line(stroke, INK, NIB)
        sheet.marks([stroke[0], stroke[-1]], INK, NIB)
    if ink.spot and ink.tool == "laser":
        x, y = page.box.at(*ink.spot)
        page.rect(Box.centred((x, y), 56, 56), "red", radius=28, alpha=0.3)
        page.marks([(x, y)], "red", 24, halo="card")
    if ink.tool:
        sheet.control("ink", sheet.box, _on_sheet)


def _on_sheet(desk: Desk, pointer: Pointer) -> None:
    player = desk.player
    place = min(max(pointer.x, 0), 1), min(max(pointer.y, 0), 1)
    if player.pen.tool == "pen" and pointer.kind == "press":
        player.pen.touch(player.sheet, place)
    elif player.pen.tool == "pen" and pointer.kind == "drag":
        player.pen.drag(player.sheet, place)
