"""The choice of which ant, and which of its moves, to explain."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from sandbox.core.canvas import SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.moment import Moment
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import Pointer, View
from scenes.common.widgets import button


class Following(Explanation[P, S]):
    keys = {"[": "The move before", "]": "The next move", "j": "Next ant", "k": "Previous ant"}
    mouse = "Click the arrows to follow another ant or another move."

    @abstractmethod
    def moves(self, moment: Moment[P, S]) -> Sequence[int]:
        """How many each ant made."""

    def followed(self, moment: Moment[P, S], view: View) -> tuple[int, int]:
        """The ant, and how many moves it has made."""
        moves = self.moves(moment)
        ant = (view.selected or 0) % len(moves)
        return ant, max(0, min(view.option("move", 2), moves[ant] - 1))

    def draw_steppers(self, canvas: Canvas, moment: Moment[P, S], view: View) -> tuple[Box, Box]:
        """Returns the room for a map, over the buttons, and for a table beside both."""
        left, right = canvas.box.inset(2).columns(1, 1, gap=28)
        strip, left = left.cut_bottom(48, gap=10)
        (ant, made), moves = self.followed(moment, view), self.moves(moment)
        labels = f"ant {ant + 1}/{len(moves)}", f"move {made + 1}/{moves[ant]}"
        boxes = strip.columns(5, 6, gap=16)
        for zone, words, box in zip(("ant", "move"), labels, boxes, strict=True):
            back, rest = box.cut_left(44)
            on, middle = rest.cut_right(44)
            button(canvas, back, "‹", zone, -1)
            button(canvas, on, "›", zone, 1)
            canvas.text(words, middle.centre, SMALL, fit=middle.width - 6)
        return left, right

    def pointer(self, pointer: Pointer, moment: Moment[P, S], view: View) -> Response:
        keys = "kj" if pointer.zone == "ant" else "[]"
        return (
            self.press(keys[pointer.index > 0], moment, view) if pointer.kind == "press" else None
        )

    def press(self, key: str, moment: Moment[P, S], view: View) -> Response:
        (ant, made), by = self.followed(moment, view), 1 if key in "]j" else -1
        if key in "jk":
            return replace(view, selected=(ant + by) % len(self.moves(moment)))
        return view.choosing(move=made + by)
