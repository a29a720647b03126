"""The scene of a file that has `init` and `step`."""

import math
from itertools import cycle
from typing import Any

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas, Colour
from sandbox.core.chart import Chart, Line
from sandbox.core.geometry import Box
from sandbox.core.moment import AnyMoment
from sandbox.core.params import Parameters
from sandbox.core.scene import Response, Scene
from sandbox.core.states import unpacked
from sandbox.core.view import Pointer, View
from sandbox.core.words import number
from sandbox.user_scenes.canvas import paint
from sandbox.user_scenes.guess import draw_anything
from sandbox.user_scenes.kernel import FileKernel
from sandbox.user_scenes.params import build_params
from sandbox.user_scenes.script import Script
from sandbox.user_scenes.settings import refuse_unread

LINES: tuple[Colour, ...] = ("blue", "orange", "green", "purple", "red", "sky")


class FileScene(Scene[Parameters, Any]):
    """Each file has a subclass of its own, which holds its name and its words."""

    poster = "default", 0, 10
    kernel: FileKernel

    def __init__(self, script: Script) -> None:
        self.script = script
        self.params = build_params(script, Parameters, {}, {})
        self.kernel = kernel = FileKernel(script)
        refuse_unread(script)
        self._draw = script.function("draw", "canvas", "state", "params") or draw_anything
        self._narrate = script.function("narrate", "state", "params")
        self._starts: dict[tuple[int, Parameters], Box | None] = {}
        if script.get("click"):
            type(self).edits = {"click": kernel.click}
            type(self).mouse = "Click on the picture to change it."

    def pace(self, params: Parameters) -> float:
        return 10

    def ends(self, params: Parameters) -> bool:
        return self.script.get("done") is not None

    def chart(self, moment: AnyMoment) -> Chart:
        names = list(moment.metrics)[: len(LINES)]
        lines = tuple(Line(n, colour, _words(n)) for n, colour in zip(names, cycle(LINES)))
        return Chart(_words(names[0]).capitalize() if len(names) == 1 else "Metrics", lines)

    def draw(self, canvas: Canvas, moment: AnyMoment, view: View) -> None:
        def start() -> Box | None:
            key = moment.seed, moment.params
            if key not in self._starts:
                nowhere = canvas.clipped(Box(0, 0, 0, 0))
                first = unpacked(moment.at(0))
                self._starts[key] = paint(nowhere, lambda on: self._draw(on, first, moment.params))
            return self._starts[key]

        with self.script.showing("draw"):
            state = self.kernel.copy_of(moment.state)
            paint(canvas, lambda on: self._draw(on, state, moment.params), start)

    def narrate(self, moment: AnyMoment, view: View) -> str:
        if self._narrate:
            with self.script.showing("narrate"):
                state = self.kernel.copy_of(moment.state)
                return str(self._narrate(state, moment.params) or "")
        known = [(name, value) for name, value in moment.metrics.items() if value is not None]
        facts = ", ".join(f"{_words(name)} {number(value)}" for name, value in known[:4])
        return (
            f"{'Done at step' if moment.done else 'Step'} {moment.step:,}: {facts}".strip(": ")
            + "."
        )

    def pointer(self, pointer: Pointer, moment: AnyMoment, view: View) -> Response:
        if pointer.kind != "press" or pointer.zone == "margin" or not self.edits:
            return None
        if pointer.zone != "grid":
            return Edit("click", {"x": pointer.x, "y": pointer.y})
        column = min(max(math.floor(pointer.x), 0), round(pointer.box.width) - 1)
        row = min(max(math.floor(-pointer.y), 0), round(pointer.box.height) - 1)
        return Edit("click", {"x": column, "y": row})


def _words(name: str) -> str:
    return name.replace("_", " ")
