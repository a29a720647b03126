"""The scene of a file that has `genome` and `fitness`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas, Colour
from sandbox.core.chart import Chart, Line
from sandbox.core.moment import Moment
from sandbox.core.scene import Control
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.evolution import Params, State
from sandbox.kernels.evolution.search import GA, as_search_state
from sandbox.user_scenes import settings
from sandbox.user_scenes.canvas import paint
from sandbox.user_scenes.params import build_params
from sandbox.user_scenes.problem import RANDOM, Problem
from sandbox.user_scenes.script import Script
from scenes.common.breeding.explanation import Stage
from scenes.common.breeding.family import Family
from scenes.common.evolving import Evolving, Genes

Now = Moment[Params, State]
USUAL_METRICS = ("best", "mean", "diversity", "champion", "evaluations")
LINES: tuple[Colour, ...] = ("orange", "purple", "red", "sky")
SHARED = "Selection goes by shared fitness, which is lower in a crowd. The bars show plain fitness."


class ProblemGenes(Genes[Params]):
    """Figures are shown as the file gave them, with their sign and their infinities."""

    kernel: Problem

    def value(self, fitness: Floats, moment: Now) -> Floats:
        values = self.kernel.options(moment.params).sign * fitness
        for state in map(as_search_state, (moment.before, moment.state)):
            infinite = np.isinf(state.values)
            for placed, value in set(
                zip(state.fitness[infinite], state.values[infinite], strict=True)
            ):
                values = np.where(fitness == placed, value, values)
        return values

    def story(self) -> dict[str, Stage[Params, State]]:
        story = super().story()
        select = story["Select"]

        def narrate(family: Family[Params, State]) -> str:
            shared = self.kernel.options(family.moment.params).sharing
            return SHARED if shared else select.narrate(family)

        return story | {"Select": replace(select, narrate=narrate)}


class ProblemScene(Evolving[Params]):
    """Each file has a subclass of its own, which holds its name and its words."""

    kernel: Problem

    def __init__(self, script: Script) -> None:
        self.script = script
        self.kernel = Problem(script)
        usual = self.kernel.usual()
        known: dict[str, Any] = {**Params.specs(), **usual}
        stated = settings.stated_settings(script, known)
        self.params = build_params(script, Params, usual, stated)  # type: ignore[assignment]
        self.params.LAST = tuple(self.kernel.optional)
        self._remarks = settings.remarks(script, known, self.kernel.taken) + self.kernel.remarks()
        self._draw = script.function("draw", "canvas", "genes", "params")
        self.explanation = ProblemGenes(self.kernel)
        # What the file meant in format 2, when none of these was obeyed.
        self.format_2 = {name: known[name].default for name in stated}
        self.format_2 |= {
            name: value
            for name, value in {"start": RANDOM, "minimise": False}.items()
            if name in usual
        }

    @property
    def has_users_metrics(self) -> bool:
        return self.script.get("metrics") is not None

    def prepare(self, params: Params) -> Params:
        self.kernel.check(params)
        return params

    def remarks(self, params: Params) -> Sequence[str]:
        return self._remarks

    def pace(self, params: Params) -> float:
        """Every method spends its evaluations at the same rate."""
        generations = self.kernel.budget(params) / params.population
        return super().pace(params) * max(1, round(self.length(params) / generations))

    def length(self, params: Params) -> int:
        return self.kernel.length(params)

    def control(self, params: Params) -> Control | None:
        method = self.kernel.options(params).method
        control = super().control(params)
        if method != GA:
            chance = Control("random search", {"method": RANDOM}, "best", "higher")
            control = None if method == RANDOM else chance
        if control and self.kernel.options(params).minimise:
            return replace(control, better="lower")
        return control

    def chart(self, moment: Now) -> Chart:
        chart = super().chart(moment)
        names = [name for name in moment.metrics if name not in USUAL_METRICS]
        own = (
            Line(name, colour, name.replace("_", " "))
            for name, colour in zip(names, LINES, strict=False)
        )
        lower = self.kernel.options(moment.params).minimise
        title = "Fitness (lower is better)" if lower else chart.title
        return replace(chart, title=title, lines=(*chart.lines, *own))

    def champion_fitness(self, moment: Now) -> float:
        return as_search_state(moment.state).best.fitness

    def narrate(self, moment: Now, view: View) -> str:
        best = self.kernel.best(moment.state, moment.params)
        was = self.kernel.best(moment.before, moment.params)
        if moment.state.reaches(self.kernel.goal(moment.params)):
            return f"The champion reaches the goal, with a fitness of {number(best, 4)}."
        if not moment.step:
            return f"The fittest of the first generation scores {number(best, 4)}."
        mean = moment.metrics["mean"]
        rest = "" if mean is None else f" The mean is {number(mean, 4)}."
        if number(best, 4) == number(was, 4):
            return f"The best fitness stays at {number(best, 4)}.{rest}"
        way = "rises" if best > was else "falls"
        return f"The best fitness {way} from {number(was, 4)} to {number(best, 4)}.{rest}"

    def draw_champion(self, canvas: Canvas, moment: Now, view: View) -> None:
        if not (draw := self._draw):
            super().draw_champion(canvas, moment, view)
            return
        state = as_search_state(moment.state)
        self.script.variables.restore(state.variables)
        with self.script.showing("draw"):
            paint(canvas, lambda on: draw(on, state.champion.copy(), moment.params))
