"""A finger or the mouse on the site's viewport."""

from time import monotonic

from sandbox.frame.mouse import Mouse
from sandbox.paint.result import PaintResult
from sandbox.player.player import Player


class Touch:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.painted = PaintResult()
        self.private = PaintResult()  # the page's own controls are HTML, so this stays empty
        self.mouse = Mouse(self, monotonic)

    def handle(
        self, kind: str, x: float, y: float, other: bool = False, notches: float = 0
    ) -> None:
        mouse = self.mouse
        match kind:
            case "press":
                mouse.press((x, y), other)
            case "move":
                mouse.move((x, y))
            case "release":
                mouse.release((x, y))
            case "scroll":
                mouse.move((x, y))
                mouse.scroll(notches)
            case "leave":
                mouse.cancel()
                mouse.leave()
        mouse.hover()
