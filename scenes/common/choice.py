"""An ant's choice, worked as a table: pheromone and lure, their product, and the chance it buys."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sandbox.core.axes import number
from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.moment import Moment
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import Pointer, View
from scenes.common.widgets import button, tile

STAGES = ("Look", "Weigh", "Spin", "Lay")
LOOK, WEIGH, SPIN, LAY = range(4)
TAKEN = Tint("green", 0.85, "ink")
ROW = 66  # points, at most
COLUMNS = (0.2, 0.33, 0.45, 0.57, 0.7, 0.9)  # shares of the width: τ, ×, lure, =, weight, chance


class Way(NamedTuple):
    """One row. A remark stands in place of the pheromone and the lure."""

    name: str
    scent: float
    lure: str
    weight: float
    chance: float
    taken: bool = False
    remark: str = ""

    def colour(self, stage: int) -> Colour:
        return TAKEN if self.taken and stage >= SPIN else "ghost" if self.remark else "blue"


class Following(Explanation[P, S]):
    """Follows one move of one ant, which keys and buttons choose."""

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
        return replace(view, selected=ant + by) if key in "jk" else view.choosing(move=made + by)


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 < chance < 1 else f"{chance:.0%}"


def draw_choice(
    canvas: Canvas,
    box: Box,
    ways: Sequence[Way],
    lure: str,
    powers: tuple[float, float],
    stage: int,
) -> None:
    """`lure` is what else draws an ant, ending in its symbol; `powers` are α and β."""
    strip, box = box.cut_bottom(84, gap=4)
    head, box = box.cut_top(44)
    weighed = stage >= WEIGH
    if weighed:
        _draw_factors(canvas, head, ("τ", lure.split()[-1]), ("α", "β"), "muted")
    else:
        _draw_factors(canvas, head, ("pheromone τ", lure), None, "muted")
    for words, column, due in ("weight", 4, WEIGH), ("chance", 5, SPIN):
        if stage >= due:
            canvas.text(words, head.at(COLUMNS[column], 0.5), SMALL, "muted")
    rows = box.cut_top(min(box.height, ROW * len(ways)))[0].rows(*[1] * len(ways), gap=5)
    for way, row in zip(ways, rows, strict=True):
        lit = way.taken and stage >= SPIN
        fill = Tint("green", 0.16 * lit, "card")
        canvas.rect(row, fill, outline="green" if lit else "rule", width=1.4 + 1.6 * lit, radius=10)
        tile(canvas, row.inset(5).cut_left(50)[0], way.name, way.colour(stage), 26)
        if way.remark:
            canvas.text(way.remark, row.at(0.14, 0.5), SMALL, "muted", anchor="left")
        else:
            raised = (f"{powers[0]:.3g}", f"{powers[1]:.3g}") if weighed else None
            _draw_factors(canvas, row, (number(way.scent), way.lure), raised, "ink")
        if weighed and (way.chance or not way.remark):
            at, room = row.at(COLUMNS[4], 0.5), row.width * 0.22
            canvas.text(number(way.weight), at, bold=True, fit=room)
            if stage >= SPIN:
                canvas.text(percent(way.chance), row.at(COLUMNS[5], 0.5), bold=True)
    if stage >= SPIN:
        _draw_wheel(canvas, strip, ways)


def _draw_factors(
    canvas: Canvas, row: Box, bases: tuple[str, str], powers: tuple[str, str] | None, ink: Colour
) -> None:
    for factor, base in enumerate(bases):
        x, y = row.at(COLUMNS[2 * factor] if powers else (0.3, 0.7)[factor], 0.5)
        size = BODY if len(base) < 7 or not powers else 18
        canvas.text(base, (x, y), size, ink)
        if powers:
            corner = x + canvas.measure(base, size) / 2 + 1, y + 11
            canvas.text(powers[factor], corner, 20, "red", anchor="left", bold=True)
            canvas.text("×="[factor], row.at(COLUMNS[2 * factor + 1], 0.5), BODY, "muted")


def _draw_wheel(canvas: Canvas, box: Box, ways: Sequence[Way]) -> None:
    """The roulette wheel, unrolled."""
    strip, above = box.cut_bottom(52)
    slices = strip.columns(*(way.chance for way in ways))
    for way, part in zip(ways, slices, strict=True):
        if part.width > 4:
            tile(canvas, part.inset(1.5, 0), way.name, way.colour(SPIN), 26)
        if way.taken:
            canvas.arrow((part.centre[0], above.top), (part.centre[0], above.bottom), "ink", 5)
