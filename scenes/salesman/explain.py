"""Each method has an explanation of its own."""

from collections.abc import Sequence

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import Pointer, View
from sandbox.kernels.salesman import Params, State
from scenes.salesman.breeding import Tours
from scenes.salesman.choosing import NextCity
from scenes.salesman.problem import Now
from scenes.salesman.trying import OneReversal

BY_METHOD: dict[str, Explanation[Params, State]] = {
    "ants": NextCity(),
    "annealing": OneReversal(),
    "genetic": Tours(),
}


class OneStep(Explanation[Params, State]):
    idea = "Explain: one real decision from this step"
    choices = NextCity.choices + Tours.choices
    mouse = "Click to follow another ant, move or child."

    def stages(self, moment: Now) -> Sequence[str]:
        """None where the cities have changed since the step was taken."""
        return _part(moment).stages(moment) if moment.state.age else ()

    def legend(self, moment: Now, view: View) -> Sequence[Symbol]:
        return _part(moment).legend(moment, view)

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        _part(moment).draw(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return _part(moment).narrate(moment, view)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        return _part(moment).pointer(pointer, moment, view)

    @key("[", "The move or child before", passed="[")
    @key("]", "The next move or child", passed="]")
    @key("j", "Next ant", passed="j")
    @key("k", "Previous ant", passed="k")
    def pass_on(self, moment: Now, view: View, passed: str) -> Response:
        return _part(moment).press(passed, moment, view)


def _part(moment: Now) -> Explanation[Params, State]:
    return BY_METHOD[moment.params.method]
