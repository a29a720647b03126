"""The pen's ink and the laser's spot, over whatever is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sandbox.core.canvas import Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.frame.widgets import WindowState
from sandbox.paint.device import LayerDevice
from sandbox.paint.page import Page
from sandbox.player.frame import Ink, Stroke

Strokes = tuple[Stroke, ...]

INK = Tint("purple", 0.85, "ink")
EDGE: Colour = "card"  # so that it shows on any colour
NIB = 7
BATCH = 8  # strokes that are added to a layer at a time
EVERYWHERE = Box(-10, -10, 11, 11)


def draw_ink(page: Page, ink: Ink, deck_page: Box | None) -> None:
    """Ink on a deck's page is measured from that page, so that it stays on its word."""
    area = page.world(Box(0, 0, 1, 1), deck_page, stretch=True)
    _draw_in_layer(area, ink.strokes, EDGE, _draw_edges)
    _draw_in_layer(area, ink.strokes, INK, _draw_strokes)
    if ink.spot and ink.tool == "laser":
        x, y = (deck_page or page.box).at(*ink.spot)
        page.rect(Box.centred((x, y), 56, 56), "red", radius=28, alpha=0.3)
        page.marks([(x, y)], "red", 24, halo="card")
    if ink.tool:
        aspect = 0 if deck_page else page.box.width / page.box.height
        area.widget("ink", EVERYWHERE, partial(_on_sheet, aspect))


def _draw_edges(area: Page, strokes: Strokes) -> None:
    area.lines(strokes, EDGE, NIB + 5)


def _draw_strokes(area: Page, strokes: Strokes) -> None:
    for stroke in strokes:
        area.line(stroke, INK, NIB)
        area.marks([stroke[0], stroke[-1]], INK, NIB)


def _draw_in_layer(
    area: Page, strokes: Strokes, colour: Colour, draw: Callable[[Page, Strokes], None]
) -> None:
    """Only the latest few are drawn in each frame. The last may still be growing."""
    count = max(0, len(strokes) - 1) // BATCH * BATCH
    if count and isinstance(area.device, LayerDevice):
        earlier, strokes = strokes[:count], strokes[count:]
        rgb = area.theme.rgb(colour)
        key = earlier, rgb, draw, area.scale, area.mapping, tuple(area.clip)
        area.device.layer(key, rgb, lambda device: draw(replace(area, device=device), earlier))
    draw(area, strokes)


def _on_sheet(aspect: float, ui: WindowState, pointer: Pointer) -> None:
    player = ui.player
    place = pointer.x, pointer.y
    if player.pen.tool == "pen" and pointer.kind == "press":
        player.pen.touch(player.ink_area, place, aspect)
    elif player.pen.tool == "pen" and pointer.kind == "drag":
        player.pen.drag(player.ink_area, place)
