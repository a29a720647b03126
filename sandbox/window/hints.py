"""What the pointer calls up: the bar of buttons, and a parameter's help."""

from typing import TYPE_CHECKING

from sandbox.frame.buttons import HEIGHT
from sandbox.frame.layout import points_to_pixels
from sandbox.frame.notices import Tip

if TYPE_CHECKING:
    from sandbox.window.desk import Desk

BAR_STAYS = 2  # seconds after the pointer last moved
TIP_FROM, TIP_UNTIL = 0.4, 8  # seconds of its resting on a parameter


def wants_bar(desk: "Desk") -> bool:
    """Under a hand that is drawing or pointing, only when it comes to the top."""
    mouse = desk.mouse
    paging = desk.app.remote == "clicks" and desk.player.presenter and not desk.player.pen.tool
    if not mouse.pixel or paging or desk.controls.menu or desk.controls.typing:
        return False
    if any(
        zone.rect.collidepoint(mouse.pixel) for zone in desk.private.zones if zone.name == "bar"
    ):
        return True
    if mouse.holding or mouse.rested >= BAR_STAYS:
        return False
    top = HEIGHT * points_to_pixels(desk.size, desk.player.look.text_size)
    return not desk.player.pen.tool or mouse.pixel[1] < top


def tip_at(desk: "Desk") -> Tip | None:
    mouse = desk.mouse
    session = desk.player.session
    if not (session and mouse.pixel and TIP_FROM <= mouse.rested < TIP_UNTIL):
        return None
    if mouse.holding or desk.controls.menu or desk.controls.typing or desk.player.pen.tool:
        return None
    rows = (zone for zone in desk.ledger.zones if zone.name == "row" and zone.twin is None)
    row = next((zone for zone in rows if zone.rect.collidepoint(mouse.pixel)), None)
    specs = session.timeline.params.relevant()
    if not row or row.number >= len(specs):
        return None
    spec = specs[row.number]
    restarts = "" if spec.live else " Changing it restarts the run."
    return Tip(f"{spec.help.rstrip('.')}.{restarts}", row.rect.midleft)
