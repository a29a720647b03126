"""The hive's latest step of foraging and its latest dance, worked with their own numbers."""

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Symbol
from sandbox.core.view import View
from sandbox.kernels.bees import SCOUT, WORKER, Params, State
from scenes.bees.dancing import Agreeing, Pairing
from scenes.bees.figures import FLOWER, LOOKS
from scenes.bees.flight import Now
from scenes.bees.foraging import Scouting, Working
from scenes.common.panes import picture_and_working
from scenes.common.stepping import OneOfMany
from scenes.common.working import draw_working

Part = Scouting | Working | Pairing | Agreeing


class OneRound(OneOfMany[Params, State]):
    idea = "Explain: the latest flight and the latest dance, with their real numbers"

    def stages(self, moment: Now) -> tuple[str, ...]:
        return tuple(parts(moment.state, None))

    def followed(self, moment: Now, view: View) -> tuple[int, int]:
        part = _part(moment, view)
        return part.one, part.many

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        roles = [Symbol(name, colour, figure) for name, colour, figure in LOOKS]
        return [*roles, Symbol("food", "purple", FLOWER)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        part = _part(moment, view)
        picture, sums = picture_and_working(canvas.box, 0.46, least=500)
        if part.many > 1:
            picture = self.draw_stepper(canvas, picture, part.title)
        part.draw(canvas, picture)
        draw_working(canvas, sums, part.working())

    def narrate(self, moment: Now, view: View) -> str:
        return _part(moment, view).narration()


def parts(state: State, selected: int | None) -> dict[str, Part]:
    """By stage, leaving out any that this hive has not done."""
    found: dict[str, Part] = {}
    if state.outing and SCOUT in state.roles:
        found["Scout"] = Scouting(state.outing, selected)
    if state.outing and WORKER in state.roles:
        found["Work"] = Working(state.outing, selected)
    if state.dance:
        found["Dance"] = Pairing(state.dance, selected)
        found["Decide"] = Agreeing(state.dance)
    return found


def _part(moment: Now, view: View) -> Part:
    return list(parts(moment.state, view.selected).values())[view.stage or 0]
